"""`audit`: gathering every undo, retcon, discarded roll, entered die, ruling and player's request."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import compress, count
from operator import attrgetter, itemgetter

from msgspec import Struct

from longbox.engine.analysis.dice_audit import DiceRecord, judged
from longbox.engine.campaign import Campaign
from longbox.engine.core.command import nonces_in
from longbox.engine.core.dice import pattern
from longbox.engine.history.versions import keyed_rolls
from longbox.engine.verbs.parameters import At, Session
from longbox.engine.verbs.verb import reads
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import NARRATOR, Event, Moved, Retconned, Rolled, Ruled
from longbox.projections.cast import Cast
from longbox.projections.timeline.actions import Action, action_of, moves, redecided
from longbox.projections.timeline.sessions import placed
from longbox.projections.view import NARRATORS, View, Viewer

LoggedFaces = tuple[str, str, str, tuple[int, ...]]  # the roller, the dice, their source and their faces
Distinct = tuple[Hashable, Action, Rolled]  # what a roll is known by in every version, and where it first appeared
AUDITED = frozenset((Rolled, Ruled, Retconned))
MOST_HELD = 1000  # actions; the versions that a retcon has set far apart are read again
_throw: Callable[[Rolled], LoggedFaces] = attrgetter("who", "dice", "source", "faces")
_roller: Callable[[LoggedFaces], str] = itemgetter(0)


class Finding(Struct, frozen=True, gc=False):
    kind: str  # "undo", "redo", "branch", "switch", "retcon", "discarded", "entered" or "ruling"
    action: int
    time: str
    command: str  # for an undo or redo, the command that it concerns
    event: Event
    standing: str = ""  # what became of a discarded roll, or of an action that no longer counts


class SeatRequest(Struct, frozen=True, gc=False):
    """An action, or a spend on one, that a player asked for. The Narrator asked for all others."""

    action: int
    time: str
    command: str
    asked_by: str
    has_nonce: bool  # whether random text from a phone went into its dice
    standing: str


class Audit(Struct, frozen=True):
    session: int | None
    head: str  # the hash of the newest row
    findings: list[Finding]
    rollers: list[DiceRecord]
    requests: list[SeatRequest]


@reads("Reports", "audit", example_options=["session=3"])
def audit(campaign: Campaign, *, session: Session = None, at: At = None, viewer: Viewer = NARRATORS) -> Audit:
    """List every undo, retcon, discarded roll, entered die, ruling and seat's request, and test the dice."""
    with campaign.journal.log.held_still():
        return _audit(campaign.view(viewer, at), session)


def _audit(view: View, session: int | None) -> Audit:
    log, cast = view.log, view.cast
    if session is not None and not log.tagged(f"session:{session}"):
        raise Refusal("reports.no-session", session=session)
    standings, several = view.standings, redecided(log)
    findings: list[Finding] = []
    thrown, uncounted = Counter[LoggedFaces](), list[LoggedFaces]()  # many at once are quicker to count
    rows = placed(log, view.head, standings=standings, session=session) if session else None
    covered = range(standings.last_seq + 1) if rows is None else {action.number for action in rows}
    requests: dict[Hashable, SeatRequest] = {}  # each once, however often its action was decided again
    recent: dict[int, Action] = {}  # versions of the actions that were decided again, by number
    waiting = bytearray(len(several))  # by origin, whether its last version is still to come
    undone: dict[int, str] = {}  # the words of the undone actions that have been read, by number

    def read(seq: int) -> Action:
        row = log.row(seq)
        return action_of(row, standings.of(row))

    def read_versions(numbers: Sequence[int]) -> list[Action]:
        return [recent.pop(seq, None) or read(seq) for seq in numbers if seq <= standings.last_seq]

    def examine(true_versions: Sequence[Action]) -> None:
        alike = [known for each in true_versions if (known := view.part_of(each, AUDITED))]
        if any(each.number in covered and not AUDITED.isdisjoint(map(type, each.events)) for each in alike):
            undone.update((each.number, each.words) for each in alike if each.standing == "undone")
            rolls = list(_distinct_rolls(alike))
            findings.extend(_findings(alike, rolls))
            thrown.update(_throw(roll) for _, _, roll in rolls)

    def words_of(seq: int) -> str:
        if seq in undone:
            return undone[seq]
        return found.words if (found := view.action(read(seq), felt=True)) else ""

    for action in view.audited(tuple(AUDITED), session):
        if action.askers and (asked := _request(view, action)):
            requests.setdefault((action.origin, action.words), asked)
        versions = None
        if several[action.origin]:
            if len(recent) > MOST_HELD:
                recent.clear()
            recent[action.number] = action
            numbers = log.versions(action.origin)
            waiting[action.origin] = numbers[-1] != action.number
            if waiting[action.origin]:
                continue
            versions = read_versions(numbers)
        # Most actions stand, with every die that they ever threw, and have nothing to list.
        stands = not action.standing and (not versions or _keeps_its_dice(versions))
        usual = _usual_throws(action.events) if stands else None
        if usual is not None and view.sees_dice(action, map(_roller, usual)):
            uncounted += usual
            if len(uncounted) > MOST_HELD:
                thrown.update(uncounted)
                uncounted.clear()
        elif action.standing != "move":
            examine(versions or [action])
    # A last version may have no dice, or a retcon may have carried it to another game session.
    for origin in compress(count(), waiting):
        examine(read_versions(log.versions(origin)))
    for action in filter(None, map(view.action, moves(log, covered))):
        if isinstance(move := action.events[0], Moved):
            concerns = move.action if move.how in ("undo", "redo") else action.number
            if action.number in covered or concerns in covered:
                findings.append(Finding(move.how, action.number, action.time, words_of(concerns), move))
        elif action.number in covered:
            findings.append(Finding("discarded", action.number, action.time, action.words, move, "abandoned"))
    thrown.update(uncounted)
    findings.sort(key=lambda each: each.action)
    return Audit(session, log.last().hash, findings, judged(_tallies(thrown, cast)), list(requests.values()))


def _request(view: View, action: Action) -> SeatRequest | None:
    known = view.action(action)
    if not (known and known.askers and known.askers[-1] != NARRATOR):
        return None
    who, has_nonce = view.cast.name(known.askers[-1]), bool(nonces_in(action.command))
    return SeatRequest(action.number, action.time, known.words, who, has_nonce, known.standing)


def _usual_throws(events: Sequence[Event]) -> list[LoggedFaces] | None:
    """None if an event is a finding even in an action that stands as it was first played."""
    throws: list[LoggedFaces] = []
    for event in events:
        if type(event) in AUDITED:
            if type(event) is not Rolled or event.source != "generated":
                return None
            throws.append((event.who, event.dice, "generated", event.faces))
    return throws


def _keeps_its_dice(versions: Sequence[Action]) -> bool:
    """Whether the last version of an action has every roll of the others, and they have nothing else to list."""
    *earlier, last = (
        {(key, roll.dice, roll.faces, roll.kept) for key, roll in keyed_rolls(each.events)} for each in versions
    )
    return all(map(last.issuperset, earlier)) and all(_usual_throws(each.events) is not None for each in versions[:-1])


def _tallies(thrown: Mapping[LoggedFaces, int], cast: Cast) -> dict[tuple[str, str, str], Counter[int]]:
    tallies = defaultdict[tuple[str, str, str], Counter[int]](Counter)
    for (who, text, source, faces), times in thrown.items():
        roller, dice = cast[who], pattern(text)
        if dice.deck:  # the test is for faces that are equally likely
            continue
        die = "dF" if dice.lowest < 0 else f"d{dice.sides}"
        # Whether an exploding die is thrown depends on the others, so only the first dice are a fair sample.
        tally = tallies[roller.group_name, die, source]
        for face in faces[: dice.count]:
            tally[face] += times
    return tallies


def _findings(versions: Sequence[Action], rolls: Sequence[Distinct]) -> Iterator[Finding]:
    live = next((version for version in versions if not version.standing), None)
    fate = "" if live else next((each.standing for each in versions if each.standing != "replaced"), "replaced")

    def finding(kind: str, action: Action, event: Event, standing: str) -> Finding:
        return Finding(kind, action.number, action.time, action.words, event, standing)

    noted = {
        event: version
        for version in reversed(versions)
        for event in version.events
        if type(event) in (Ruled, Retconned)
    }
    for event, version in noted.items():
        yield finding("ruling" if isinstance(event, Ruled) else "retcon", version, event, fate)
    counting = {identity for identity, roll in _identified(live.events) if roll.kept} if live else set[Hashable]()
    for identity, version, roll in rolls:
        if roll.source == "entered":
            yield finding("entered", version, roll, fate)
        if roll.kept and identity not in counting:  # the lesser of two throws that a rule calls for was never kept
            yield finding(
                "discarded", version, roll, fate or ("undone" if version.standing == "undone" else "replaced")
            )


def _distinct_rolls(versions: Sequence[Action]) -> Iterator[Distinct]:
    """Each throw once, as it first appeared, however often its action was decided again."""
    seen: set[Hashable] = set()
    for version in versions:
        for identity, roll in _identified(version.events):
            if identity not in seen:
                seen.add(identity)
                yield identity, version, roll


def _identified(events: Sequence[Event]) -> Iterator[tuple[Hashable, Rolled]]:
    """Real dice are known by their faces, since a retcon can hand them to another roller."""
    repeats = defaultdict[Hashable, int](int)
    for key, roll in keyed_rolls(events):
        if roll.source == "entered":
            repeats[roll.label, roll.faces] += 1
            yield (roll.label, roll.faces, repeats[roll.label, roll.faces]), roll
        else:
            yield (key, pattern(roll.dice).sides), roll
