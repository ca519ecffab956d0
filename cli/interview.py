"""The terminal's prompts for building a character by questions: asking, listing choices and going back."""

import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import TextIO, TypeVar

from longbox.cli.output.readings import summary_lines
from longbox.cli.output.streams import has_colour
from longbox.cli.output.terminal import rendered, width_of
from longbox.engine.core import limits
from longbox.engine.core.names import listing, matching, nearest
from longbox.engine.forms.faults import Rules
from longbox.engine.narration.notices import notice_lines
from longbox.engine.narration.spans import Line, Styled, plain
from longbox.engine.sheets.questions import Options
from longbox.events.message import Message, Wording
from longbox.events.refusal import Refusal
from longbox.events.sheet import Sheet

T = TypeVar("T")
BACK, LIST = ("back", "<"), ("?", "list", "help")
A_TYPO = 0.7
BRIEF_ABOVE = 30  # a longer list of options shows only their names


class _Back(Exception):
    pass


class TerminalAsker:
    """Going back drops the last answer, and gives the others again without a word."""

    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._answers: list[str] = []
        self._place = 0

    def conduct(self, interview: Callable[[], T]) -> T:
        while True:
            self._place = 0
            try:
                return interview()
            except _Back:
                del self._answers[-1:]

    @property
    def _repeating(self) -> bool:
        return self._place < len(self._answers)

    def say(self, lines: Iterable[Line]) -> None:
        for line in () if self._repeating else lines:
            print(rendered(line, has_colour(self._out), width_of(self._out)), file=self._out)

    def tell(self, message: Message, *, is_result: bool = False) -> None:
        self.say([Styled(str(message), "strong") if is_result else str(message)])

    def review(self, sheet: Sheet, rules: Rules, notices: Sequence[Wording]) -> None:
        self.say(["", *summary_lines(sheet, rules), *notice_lines(notices)])

    def ask(self, question: Message, take: Callable[[str], T], options: Options | None = None) -> T:
        if self._repeating:
            try:
                result = take(self._answers[self._place])
            except Refusal:  # another terminal has taken the name meanwhile
                del self._answers[self._place :]
            else:
                self._place += 1
                return result
        while True:
            answer = self._read(str(question))
            if answer.lower() in BACK:
                raise _Back
            try:
                if answer.lower() in LIST or (options and answer.startswith("?")):
                    self._list(options, answer[1:].strip() if answer.startswith("?") else "")
                    continue
                result = take(answer)
            except Refusal as refusal:
                self.say([Styled(f"  {refusal.cause} {refusal.hint}".rstrip(), "danger")])
                continue
            self._answers.append(answer)
            self._place += 1
            return result

    def chosen(self, text: str, options: Options) -> str:
        names = {name: name for name in options.about}
        names |= {spelling: name for spelling, name in options.spellings.items() if name in names}
        found = list(matching(text, names).values())
        if len(found) > 1:
            raise Refusal(f'"{text}" could be {listing(found, "or")}.')
        if found:
            return found[0]
        if any(map(str.isalpha, text)) and (close := nearest(text, names, A_TYPO)):
            self.say([Styled(f"  Taking that for {names[close]}; `back` if not.", "notice")])
            return names[close]
        few = len(options.about) <= 8
        hint = f"Choose from {listing(options.about, 'or')}." if few else "? lists the choices."
        raise Refusal(f'"{text[:80]}" is not one of the choices.' if text else "This needs an answer.", hint)

    def _read(self, question: str) -> str:
        print(plain(question), end=" ", file=self._out, flush=True)
        try:
            line = sys.stdin.readline(limits.TEXT_LENGTH)
        except UnicodeDecodeError:
            raise Refusal("The answers are not UTF-8 text.", "Nothing was written.") from None
        if not (line and sys.stdin.isatty()):  # nothing has echoed the answer
            print(plain(line.strip()), file=self._out)
        if not line:
            raise Refusal("The answers ended before the character was finished.", "Nothing was written.")
        return line.strip()

    def _list(self, options: Options | None, one: str) -> None:
        if not options:
            self.say(["  Answer in your own words. `back` goes back a question, and Ctrl-C gives up."])
        elif one:
            name = self.chosen(one, options)
            self.say([f"  {name}: {options.about[name]}"])
        elif len(options.about) > BRIEF_ABOVE or not any(options.about.values()):
            whole = ", ".join(name.replace(" ", "\xa0") for name in options.about)  # so that no name is split
            lines = textwrap.wrap(whole, 78, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
            self.say(line.replace("\xa0", " ") for line in lines)
            self.say(["  ? and a name tells more."] * any(options.about.values()))
        else:
            self.say([Styled(f"  {name}", "strong"), f": {about}"] for name, about in options.about.items())
