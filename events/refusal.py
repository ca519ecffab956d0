"""`Refusal`, the one error that Longbox raises on purpose, with its kinds `FileFault` and `Forbidden`."""

from collections.abc import Sequence

from longbox.events.message import WORDING, Message, NextStep, Value, Wording


class Refusal(Exception):
    """Something was not done and nothing was written.

    `why` is a message, or the key of one whose `values` follow. `hint` takes the place of the message's own hint.
    """

    def __init__(self, why: Wording, /, hint: Wording = "", details: Sequence[Wording] = (), **values: Value) -> None:
        self.message = why if isinstance(why, Message) else Message(why, values)
        self.advice = hint
        self.faults = tuple(details)
        super().__init__(self.message, hint, self.faults)

    @property
    def code(self) -> str:
        """Says which refusal this is, however it is worded."""
        return self.message.key

    @property
    def cause(self) -> str:
        return str(self.message)

    @property
    def hint(self) -> str:
        """The next thing to try, in words."""
        return str(self.advice) or WORDING.load().hint(self.message)

    @property
    def steps(self) -> tuple[NextStep, ...]:
        """The commands and options that the cause and the hint name."""
        named = (each for each in (self.message, self.advice) if isinstance(each, Message))
        return tuple(step for each in named for step in WORDING.load().steps(each))

    @property
    def details(self) -> tuple[str, ...]:
        """Each fault, when a file has several."""
        return tuple(map(str, self.faults))

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.cause, *self.details, self.hint)))


class FileFault(Refusal):
    """A file cannot be used just now, as when it is busy or its disk is full. No rule and no damage is to blame."""


class Forbidden(Refusal):
    """A rule says no to one character, and the Narrator may overrule it. `why` follows the character's name."""

    def __init__(self, name: str, why: Message, hint: Wording = "") -> None:
        super().__init__("rules.forbidden", hint, who=name, why=why)
        self.args, self.why = (name, why, hint), why

    @property
    def code(self) -> str:
        return self.why.key

    @property
    def hint(self) -> str:
        templates = WORDING.load()
        return f"{self.advice or templates.hint(self.why)} {templates.hint(self.message)}".lstrip()

    @property
    def steps(self) -> tuple[NextStep, ...]:
        return (*WORDING.load().steps(self.why), *super().steps)
