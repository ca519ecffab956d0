"""Everything that a suspicious player would want to see."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from itertools import compress, count
from operator import attrgetter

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
MOST_HELD = 1000  # actions; the versions that a retcon has set far apart are read again
_throw: Callable[[Rolled], LoggedFaces] = attrgetter("who", "dice", "source", "faces")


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
    thrown = defaultdict[LoggedFaces, int](int)
    rows = placed(log, view.head, standings=standings, session=session) if session else None
    covered = range(standings.last_seq + 1) if rows is None else {action.number for action in rows}
    recent: dict[int, Action] = {}  # versions of the actions that were decided again, by number
    waiting = bytearray(len(several))  # by origin, whether its last version is still to come
    undone: dict[int, str] = {}  # the words of the undone actions that have been read, by number

    def examine(alike: Sequence[Action]) -> None:
        rolls = list(_distinct_rolls(alike))
        findings.extend(_findings(alike, rolls))
        for _, _, roll in rolls:
            thrown[_throw(roll)] += 1

    def read(seq: int, *, felt: bool = False) -> Action | None:
        row = log.row(seq)
        return view.action(action_of(row, standings.of(row)), felt=felt) if seq <= standings.last_seq else None

    def words_of(seq: int) -> str:
        if seq in undone:
            return undone[seq]
        return found.words if (found := read(seq, felt=True)) else ""

    def examine_versions(numbers: Sequence[int]) -> None:
        examine([found for seq in numbers if (found := recent.pop(seq, None) or read(seq))])

    for action in view.timeline(kinds=(Rolled, Ruled, Retconned), session=session, all=True):
        if action.standing == "undone":
            undone[action.number] = action.words
        if several[action.origin]:
            if len(recent) > MOST_HELD:
                recent.clear()
            recent[action.number] = action
            numbers = log.versions(action.origin)
            waiting[action.origin] = numbers[-1] != action.number
            if not waiting[action.origin]:
                examine_versions(numbers)
        elif not action.standing and (usual := _usual_throws(action.events)) is not None:
            for throw in usual:
                thrown[throw] += 1
        elif action.standing != "move":
            examine([action])
    # A last version may have no dice, or a retcon may have carried it to another game session.
    for origin in compress(count(), waiting):
        examine_versions(log.versions(origin))
    for action in filter(None, map(view.action, moves(log, covered))):
        if isinstance(move := action.events[0], Moved):
            concerns = move.action if move.how in ("undo", "redo") else action.number
            if action.number in covered or concerns in covered:
                findings.append(Finding(move.how, action.number, action.time, words_of(concerns), move))
        elif action.number in covered:
            findings.append(Finding("discarded", action.number, action.time, action.words, move, "abandoned"))
    requests = [each for each in _requests(view, covered) if each.action in covered]
    findings.sort(key=lambda each: each.action)
    return Audit(session, log.last().hash, findings, judged(_tallies(thrown, cast)), requests)


def _requests(view: View, covered: Collection[int]) -> Iterator[SeatRequest]:
    """Each once, however often its action was decided again."""
    seen: set[Hashable] = set()
    for row in map(view.log.row, view.log.from_seats(min(covered, default=0), max(covered, default=0))):
        known = view.action(action_of(row, view.standings.of(row)))
        if known and known.askers and known.askers[-1] != NARRATOR and (key := (row.origin, row.words)) not in seen:
            seen.add(key)
            who, has_nonce = view.cast.name(known.askers[-1]), bool(nonces_in(row.command))
            yield SeatRequest(row.seq, row.time, known.words, who, has_nonce, known.standing)


def _usual_throws(events: Sequence[Event]) -> list[LoggedFaces] | None:
    """None if an event is a finding even in an action that stands as it was first played."""
    throws: list[LoggedFaces] = []
    for event in events:
        if type(event) is Rolled and event.source == "generated":
            throws.append(_throw(event))
        elif type(event) in (Rolled, Ruled, Retconned):
            return None
    return throws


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
