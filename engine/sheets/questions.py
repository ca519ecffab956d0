"""The `Asker` interface, through which a game's character builder puts its questions to a front end."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from longbox.engine.forms.faults import Rules
from longbox.events.message import Message, Wording
from longbox.events.sheet import Sheet

T = TypeVar("T")


class Options(NamedTuple):
    """What may be chosen: each name with a few words about it, and other spellings of those names."""

    about: Mapping[str, Wording]
    spellings: Mapping[str, str] = {}


class Asker(Protocol):
    def conduct(self, interview: Callable[[], T]) -> T:
        """Run `interview`. To go back, it is run again with the earlier answers, so it must keep no state."""
        ...

    def ask(self, question: Message, take: Callable[[str], T], options: Options | None = None) -> T:
        """`take` turns an answer into its result, or refuses it, and then the question is put again."""
        ...

    def chosen(self, text: str, options: Options) -> str:
        """The option that `text` names, starts or nearly spells."""
        ...

    def tell(self, message: Message, *, is_result: bool = False) -> None: ...

    def review(self, sheet: Sheet, rules: Rules, notices: Sequence[Wording]) -> None:
        """Show the finished character."""
        ...


class Destination(NamedTuple):
    """Where the finished sheet goes."""

    check: Callable[[Sheet], None]  # refuses a sheet that could not go there
    describe: Callable[[Sheet], Wording]  # what will be done, such as "Add Ember"
