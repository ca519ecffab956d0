"""`Verb`, the decorators that declare one (`plays`, `writes`, `reads`), and `SeatMay`, which opens it to players.

The command line, completion, the shell's phrases and the Python method all come from this.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Concatenate, Generic, Literal, NamedTuple, TypedDict, TypeVar, Unpack, cast

from msgspec.structs import replace

from longbox.engine.core import index
from longbox.engine.core.registry import Registry
from longbox.engine.core.request import Request
from longbox.engine.verbs.call import Call, Plan
from longbox.engine.verbs.parameters import Dice, Force, Mods, Secret, TodaysRules
from longbox.engine.verbs.signature import Signature
from longbox.engine.verbs.words import with_options, words_for
from longbox.events.refusal import Refusal
from longbox.projections.view import Viewer

if TYPE_CHECKING:
    from longbox.engine.campaign import Campaign
    from longbox.engine.core.command import Command
    from longbox.engine.core.outcome import Outcome
    from longbox.engine.core.roll_options import Extras
    from longbox.engine.narration.spans import Line
    from longbox.projections.state import GameState

R = TypeVar("R", covariant=True)
T = TypeVar("T")
Group = Literal["Setting up", "Playing", "After a roll", "Between fights", "History", "Reports", "Scripts and files"]
Mode = Literal["plays", "writes", "reads", "standalone", "terminal"]
# How a writing verb keeps from confirming a secret name on a screen that players watch.
SharedScreen = Literal[
    "closed",  # it is refused there
    "no-secrets",  # it is refused with `secret`, since the name may be another secret's
    "known",  # it is drafted on what the players know
    "finds-secrets",  # on purpose, and so none of its refusals gives a reason
]
ExtraOption = Literal["dice", "mods", "force", "secret", "todays_rules"]
_EXTRAS: dict[ExtraOption, tuple[Any, Any]] = {
    "dice": (Dice, ()),
    "mods": (Mods, ()),
    "force": (Force, False),
    "secret": (Secret, False),
    "todays_rules": (TodaysRules, False),
}


class SeatMay(NamedTuple):
    """When a player may ask for a verb from their seat, and with which options. A verb without it is the Narrator's.

    "in-turn" is for a verb that plays a command whose `who` acts, and "with-the-panel" for one that acts on whoever's
    panel it is. "after-a-roll" changes the last roll on behalf of its first argument. "any-time" is for a report.
    """

    when: Literal["in-turn", "with-the-panel", "after-a-roll", "any-time"]
    options: tuple[str, ...] = ()  # by parameter


class Settings(TypedDict, total=False):
    command: str  # its words as a command, where they are not its name
    example_options: Sequence[str]  # each WORD or WORD=VALUE, to follow the example
    rolls: bool  # it takes dice, mods, force and secret
    extras: Sequence[ExtraOption]  # or only these of them
    redecides: bool  # it decides earlier actions again, and so takes todays_rules
    needs_rule: str  # it is listed only while this optional rule is on
    lent_by_rule: str  # it is also listed in other games' campaigns while this rule is on
    needs_part: str  # it is listed only where a game in play has this part
    lines: Callable[[Any], Iterable[Line]]  # words its result, where it has no presenter
    follows_play: bool  # what it does depends on whose panel it is, or on the last action
    runs_long: bool  # it would hold up a live table, so it is not run over HTTP
    seat: SeatMay
    shared_screen: SharedScreen
    logs_words: bool  # False if its values must not be repeated in the action's words


class Verb(Generic[R]):
    """A function, and what front ends need to know of it. With no `group` it is a Python method and no command.

    The function's name is the method's. Its first underscore sets off a subcommand: `fight_start` is `fight start`.
    """

    def __init__(
        self, function: Callable[..., Any], mode: Mode, group: Group | None, example: str, settings: Settings
    ) -> None:
        self.function, self._example = function, example
        self.mode: Mode = mode
        self.group: Group | None = group
        self.name, self.__module__ = function.__name__, function.__module__
        self.command = settings.get("command") or self.name.replace("_", " ", 1)
        self.rolls = settings.get("rolls", False)
        self.extras: list[ExtraOption] = (
            ["dice", "mods", "force", "secret"] if self.rolls else [*settings.get("extras", ())]
        )
        if settings.get("redecides"):
            self.extras.append("todays_rules")
        self.needs_rule, self.lent_by_rule = settings.get("needs_rule", ""), settings.get("lent_by_rule", "")
        self.settings = settings

    @property
    def description(self) -> str:
        return inspect.getdoc(self.function) or ""

    @property
    def example(self) -> str:
        return with_options(self._example, self.settings.get("example_options", ()))

    @property
    def writes(self) -> bool:
        """Whether it can append to an open campaign's log."""
        return self.mode in ("plays", "writes")

    @property
    def takes_path(self) -> bool:
        return any(each.kind == "file" for each in (*self.signature.arguments, *self.signature.options))

    @property
    def amends(self) -> bool:
        """Whether it changes a roll that has been made."""
        return self.group == "After a roll"

    @property
    def follows_play(self) -> bool:
        return self.settings.get("follows_play", self.amends)

    @cached_property
    def signature(self) -> Signature:
        keyword = partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
        extras = [keyword(name, annotation=_EXTRAS[name][0], default=_EXTRAS[name][1]) for name in self.extras]
        return Signature(self.function, int(self.mode != "standalone"), extras)

    def call(self, campaign: Campaign, values: Mapping[str, Any], request: Request) -> Any:
        """What a reading verb returns; for a writing one, a `Plan` to play or else what it has done."""
        if not self.writes:
            return self.signature.apply(self._with_viewer(campaign, values, request), campaign)
        words = request.words or words_for(self, values) if self.settings.get("logs_words", True) else self.command
        own = dict(values)
        request = replace(request, words=words, todays_rules=own.pop("todays_rules", request.todays_rules))
        extras = cast("Extras", {name: own.pop(name) for name in self.extras if name in own})
        call = Call(campaign, request, extras)
        on_screen = self.settings.get("shared_screen") if request.viewer.players else None
        if on_screen == "closed" or (on_screen == "no-secrets" and extras.get("secret")):
            raise Refusal("viewers.not-on-this-screen", command=self.command, secret=on_screen != "closed")
        if on_screen == "known":
            return call.plan(lambda state: self.signature.apply(own, call.shown_view(state).state))
        if self.mode == "plays":
            return call.plan(partial(self.signature.apply, own))
        return self.signature.apply(own, call)

    def _with_viewer(self, campaign: Campaign, values: Mapping[str, Any], request: Request) -> Mapping[str, Any]:
        signature, viewer = self.signature, viewer_in(values, request)
        if not signature.has_viewer:
            if viewer.players:
                raise Refusal("viewers.narrators-own", command=self.command)
            return values
        for each in (*signature.arguments, *signature.options) if viewer.players else ():
            if each.kind == "reference" and values.get(each.name) is not None:
                campaign.head(values[each.name], viewer)  # which refuses a place that they may not know of
        return {name: value for name, value in values.items() if name not in viewer.keywords} | {"viewer": viewer}


def viewer_in(values: Mapping[str, Any], request: Request) -> Viewer:
    """Whom a report is for. One who asks as a player gets no other seat's view, and never the Narrator's."""
    named, asking = Viewer.of(values.get("players", False), values.get("seat", "")), request.viewer
    if asking.players and named.seat not in ("", asking.seat):
        raise Refusal("viewers.other-seat")
    return named if named.players or not asking.players else asking


def plays(
    group: Group | None = None, example: str = "", **settings: Unpack[Settings]
) -> Callable[[Callable[Concatenate[GameState, ...], Command]], Verb[Outcome]]:
    """Declare a function that makes one stored command from the state and its values. Calling the verb plays it."""
    return lambda function: Verb(function, "plays", group, example, settings)


def writes(
    group: Group | None = None, example: str = "", **settings: Unpack[Settings]
) -> Callable[[Callable[Concatenate[Call, ...], T | Plan]], Verb[T | Outcome]]:
    """Declare a function that needs the log too. It writes inside `call.transaction()`, or returns a `Plan`."""
    return lambda function: Verb(function, "writes", group, example, settings)


def reads(
    group: Group | None = None, example: str = "", **settings: Unpack[Settings]
) -> Callable[[Callable[Concatenate[Campaign, ...], T]], Verb[T]]:
    """Declare a function of a campaign that appends nothing to its log."""
    return lambda function: Verb(function, "reads", group, example, settings)


def standalone(function: Callable[..., T]) -> Verb[T]:
    """Declare a static method of `Campaign`, such as one that makes or opens a file."""
    return Verb(function, "standalone", None, "", {})


def creates(group: Group, example: str, **settings: Unpack[Settings]) -> Callable[[Callable[..., T]], Verb[T]]:
    """Declare a static method that is also a command. Its presenter works out which file to make."""
    return lambda function: Verb(function, "standalone", group, example, settings)


def _name_of(value: Any) -> str | None:
    return value.name if isinstance(value, Verb) else None


VERBS = Registry[Verb[Any]](index.VERBS, _name_of)
