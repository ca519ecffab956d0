"""The Tab key in `play`: passing completion suggestions to prompt_toolkit."""

from collections.abc import Iterator
from glob import escape, iglob
from pathlib import Path

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from longbox.cli.completion.suggestions import FILES, Suggestion, suggestions
from longbox.cli.context import Context, with_home
from longbox.cli.parsing.help import first_sentence
from longbox.cli.parsing.words import completed, split_unfinished
from longbox.cli.shell.implied_actor import acting
from longbox.cli.shell.orders import NOT_HERE
from longbox.cli.shell.shorthand import with_its_command
from longbox.engine.core.names import mentions
from longbox.engine.narration.spans import plain
from longbox.engine.reports.completions import own_names
from longbox.events.refusal import Refusal


class Words(Completer):
    def __init__(self, context: Context) -> None:
        self._context = context

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        words, begun = split_unfinished(line)
        for each in self._suggestions(words, begun.text):
            value, start = plain(each.value), begun.start - len(line)
            yield Completion(completed(value), start, display=value, display_meta=first_sentence(each.help))

    def _suggestions(self, words: list[str], begun: str) -> list[Suggestion]:
        try:
            campaign, viewer = self._context.campaign, self._context.request.viewer
            state = campaign.view(viewer).playable_state
            actor = next(iter(acting(state)), None)
            words = with_its_command(state, words) if words else words
            found = suggestions(campaign, words, begun, actor, viewer)
        except Refusal:
            return []
        if not words:
            found += [Suggestion("quit", "Leave the shell.")] * "quit".startswith(begun.lower())
            own = own_names(state, actor, ["weapon"]) + own_names(state, actor, ["power"]) if actor and begun else []
            found += [Suggestion(name) for name in dict.fromkeys(own) if mentions(begun, name) and not found]
            return [each for each in found if each.value not in NOT_HERE]
        if Suggestion(FILES) in found:
            found.remove(Suggestion(FILES))
            names = sorted(iglob(f"{escape(with_home(begun))}*"))  # noqa: PTH207
            found += [Suggestion(name + "/" * Path(name).is_dir()) for name in names]
        return found
