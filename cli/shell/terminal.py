"""The prompt of `play` on a real terminal (prompt_toolkit): its text, key bindings and line editing.

Starting and ending a prompt_toolkit prompt takes several times as long as playing a command. So one prompt lasts all
evening, and its event loop runs only while a line is being waited for.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import ExitStack, suppress
from time import sleep

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.document import Document
from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import History as Recall
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from longbox.cli.context import Context
from longbox.cli.output.terminal import rendered
from longbox.cli.output.widths import cropped
from longbox.cli.shell.bar import Bar
from longbox.cli.shell.completer import Words
from longbox.cli.shell.history import History
from longbox.cli.shell.news import News
from longbox.cli.shell.readers import Reader
from longbox.engine.narration.spans import Styled
from longbox.events.refusal import Refusal

WATCH_SECONDS = 0.5
BREATH_SECONDS = 0.0005  # lets the terminal take the answer before the processor goes to drawing the next prompt
MENU_ROWS = 6


class Terminal(Reader):
    def __init__(self, context: Context, history: History, news: News, current_bar: Callable[[bool], Bar]) -> None:
        """`current_bar` is told whether the table may be looked at again, which it may not be at a dice question."""
        super().__init__()
        self._context, self._news, self._current_bar = context, news, current_bar
        self._bar, self._question = current_bar(True), ""
        self._is_command = True
        self._ending: type[BaseException] | None = None  # how the line ended, if not by Enter
        self._typed_ahead: list[KeyPress] = []
        self._between_lines = ExitStack()
        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # nothing here needs the cursor's row, and asking for it is a wait
        self._session = PromptSession[str](
            self._message,
            history=_Recalled(history),
            completer=Words(context),
            complete_while_typing=False,
            reserve_space_for_menu=MENU_ROWS,
            key_bindings=self._bindings(),
            enable_suspend=True,
            erase_when_done=True,
            output=output,
        )
        self._app, self._loop = self._session.app, asyncio.new_event_loop()
        self._process_keys = self._app.key_processor.process_keys
        self._app.key_processor.process_keys = self._take_keys
        self._prompting = self._loop.create_task(self._session.prompt_async(pre_run=self._begin, handle_sigint=False))
        self._prompting.add_done_callback(lambda _: self._loop.stop())

    def read(self, question: str, *, is_command: bool) -> str:
        self._question = question
        sleep(BREATH_SECONDS)
        self._is_command, self._bar = is_command, self._current_bar(is_command)
        if self._app.context is not None:
            self._between_lines.close()
            self._app.context.run(self._clear_line)
            self._loop.call_soon(self._take_typed_ahead, context=self._app.context)
        self._loop.run_forever()
        if self._prompting.done():  # the terminal has gone
            self._prompting.result()
            raise EOFError
        self._between_lines.enter_context(self._app.input.cooked_mode())
        text = self._session.default_buffer.text
        self._echo(text)
        if self._ending is KeyboardInterrupt and not (question or text):
            self._context.say([Styled("Type quit, or press Ctrl-D, to leave.", "aside")])
        if self._ending:
            raise self._ending
        return text

    def close(self) -> None:
        self._between_lines.close()
        if self._app.is_running:
            self._question, self._bar = "", Bar("", "", [])
            self._session.default_buffer.reset()
            self._app.exit()
            self._loop.run_forever()
        self._loop.close()

    @property
    def _prompt(self) -> str:
        return self._question or self._bar.prompt

    def _message(self) -> StyleAndTextTuples:
        self._context.width = self._app.output.get_size().columns
        width = self._context.width - 2
        message: StyleAndTextTuples = []
        for row in filter(None, self._bar.rows(width)):
            message += [("reverse", f" {row:{width}}"), ("", "\n")]
        if hint := self.hint if self._question else self._bar.hint:
            message += [("italic", f" {cropped(hint, width)}"), ("", "\n")]
        return [*message, ("bold", self._prompt)]

    def _echo(self, text: str) -> None:
        """The line stays and the bar goes, so that it never clutters what has scrolled by."""
        self._app.renderer.erase()
        first, *pasted = text.split("\n")
        lines = [[Styled(self._prompt, "strong"), first], *pasted]
        self._context.out.write("".join(rendered(line, self._context.colour) + "\n" for line in lines))

    def _bindings(self) -> KeyBindings:
        keys, editing = KeyBindings(), has_focus(DEFAULT_BUFFER)
        empty = Condition(lambda: not self._session.default_buffer.text)

        def ending_in(ending: type[BaseException] | None) -> Callable[[KeyPressEvent], None]:
            return lambda _: self._end_line(ending)

        keys.add("enter", filter=editing)(ending_in(None))
        keys.add("c-c", filter=editing)(ending_in(KeyboardInterrupt))
        keys.add("c-d", filter=editing & empty)(ending_in(EOFError))
        keys.add("escape", "enter", filter=editing)(ending_in(None))
        keys.add("c-o", filter=editing)(ending_in(None))
        keys.add("escape", "#", filter=editing)(ending_in(KeyboardInterrupt))
        return keys

    def _take_keys(self) -> None:
        """Looking up a key's binding takes as long as a roll, so a plain Enter goes round it."""
        keys = self._app.key_processor
        entered = keys.input_queue and keys.input_queue[0].key == Keys.Enter and not keys.key_buffer
        if entered and not self._app.quoted_insert and self._app.current_buffer is self._session.default_buffer:
            keys.input_queue.popleft()
            self._end_line(None)
        else:
            self._process_keys()

    def _end_line(self, ending: type[BaseException] | None) -> None:
        self._ending, self._typed_ahead = ending, self._app.key_processor.empty_queue()
        self._loop.stop()

    def _clear_line(self) -> None:
        draft = ""
        if not self._question:
            draft, self.draft = self.draft, ""
        self._session.default_buffer.reset(Document(draft))
        self._session.default_buffer.load_history_if_not_yet_loaded()

    def _take_typed_ahead(self) -> None:
        keys, self._typed_ahead = self._typed_ahead, []
        self._app.key_processor.feed_multiple(keys)
        self._app.key_processor.process_keys()
        self._app.invalidate()

    def _begin(self) -> None:
        self._app.create_background_task(self._watch())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if self._news.is_waiting():
                await run_in_terminal(self._catch_up)

    def _catch_up(self) -> None:
        with suppress(Refusal):  # the next command will meet it too, and say so
            self._news.tell()
            self._bar = self._current_bar(self._is_command)


class _Recalled(Recall):
    """prompt_toolkit would keep every line as it is entered, before it is known to be no secret."""

    def __init__(self, history: History) -> None:
        super().__init__()
        self._history = history

    async def load(self) -> AsyncGenerator[str, None]:
        for line in self.load_history_strings():
            yield line

    def load_history_strings(self) -> Iterable[str]:
        return self._history.lines[::-1]

    def append_string(self, string: str) -> None:
        self.store_string(string)

    def store_string(self, string: str) -> None:
        """The shell does that."""
