"""`log`: listing the actions that were played, and its filters."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Annotated, Any, cast, get_args

from msgspec import Struct
from msgspec.structs import asdict

from longbox.engine.campaign import Campaign
from longbox.engine.core import limits
from longbox.engine.core.names import matching, pick
from longbox.engine.reports.name_lookup import holders_named
from longbox.engine.verbs.parameters import AllBranches, At, Option, Session
from longbox.engine.verbs.verb import SeatMay, reads
from longbox.events import vocabulary as v
from longbox.events.message import say
from longbox.projections.cast import Cast
from longbox.projections.timeline.actions import Action, action_of, rows_back_from
from longbox.projections.view import NARRATORS, Viewer

KINDS: dict[str, type[v.Event]] = {str(kind.__struct_config__.tag): kind for kind in get_args(v.AnyEvent)}
COMMAND_KINDS: dict[str, tuple[type[v.Event], ...]] = {
    "spend": (v.Spent,),
    "award": (v.Gained,),
    "ruling": (v.Ruled,),
    "undo": (v.Moved,),
    "effect": (v.EffectBegan, v.EffectEnded),
    "fight": (v.FightStarted, v.FightEnded),
    "session": (v.SessionStarted, v.SessionEnded),
}


@reads(
    "History",
    "log",
    example_options=["who=Ember", "kind=damage", "last=5"],
    seat=SeatMay("any-time", ("last", "who", "session", "fight")),
)
def log(
    campaign: Campaign,
    *,
    all: AllBranches = False,
    last: Annotated[int | None, Option("number", "Only the last N actions.", aliases=("n",))] = None,
    who: Annotated[Sequence[str], Option("character", "Only what involves them.", aliases=("character",))] = (),
    kinds: Annotated[
        Sequence[str],
        Option(
            "text", "Only with such an event: roll, damage, spend...", "KIND", (*COMMAND_KINDS, *KINDS), word="kind"
        ),
    ] = (),
    session: Session = None,
    fight: Annotated[int | None, Option("number", "Only this fight.")] = None,
    text: Annotated[str, Option("text", "Only what holds this text, in any case.")] = "",
    at: At = None,
    viewer: Viewer = NARRATORS,
) -> Iterable[Action]:
    """Show what was played, oldest first. An action must pass every filter given."""
    view = campaign.view(viewer, at)
    ids = {each for name in who for each in holders_named(view, name)}
    wanted = tuple(kind for name in kinds for kind in _kinds_named(name))
    tests: list[Callable[[Action], bool]] = []
    if ids:
        tests.append(lambda action: not ids.isdisjoint(_involved(action.events)))
    if wanted:
        tests.append(lambda action: any(type(event) in wanted for event in action.events))
    if text:
        names, sought = view.cast, text.casefold()
        tests.append(lambda action: any(sought in each.casefold() for each in _texts(action, names)))

    def passing(actions: Iterable[Action]) -> Iterable[Action]:
        """They are the viewer's already, so that no filter can find out a secret."""
        for test in tests:
            actions = filter(test, actions)
        return actions

    if last is not None:
        limits.number(last, say("reports.actions"), 1)
    # A page that opens in secret is seen to turn at a later action, which no text in its row marks.
    if last and not all and session is None and fight is None and not (viewer.players and v.PageBegan in wanted):
        newest = map(action_of, rows_back_from(view.log, view.head, kinds=view.kinds_behind(wanted)))
        return list(islice(passing(filter(None, map(view.action, newest))), last))[::-1]
    found = passing(view.timeline(all=all, kinds=wanted, session=session, fight=fight))
    return deque(found, last) if last else found


def _kinds_named(name: str) -> tuple[type[v.Event], ...]:
    options = COMMAND_KINDS | {tag: (kind,) for tag, kind in KINDS.items()}
    singular = name if matching(name, options) else name.removesuffix("s")
    return pick(singular, options, say("reports.event-kind"), say("reports.event-kinds"))


def _involved(events: Sequence[v.Event]) -> Iterator[str]:
    for event in events:
        yield from filter(None, (getattr(event, field, "") for field in v.ID_FIELDS))
        yield from getattr(event, "copies", ())


def _texts(action: Action, names: Cast) -> Iterator[str]:
    yield action.words
    yield from map(names.name, _involved(action.events))
    yield from _strings(action.events)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Struct):
        yield from _strings([each for key, each in asdict(value).items() if key not in (*v.ID_FIELDS, "seed_hash")])
    elif isinstance(value, list | tuple):
        for each in cast(Sequence[Any], value):
            yield from _strings(each)
