"""Every event class and its fields, such as `Rolled`, `Damaged` and `EffectBegan`.

Each is a fact that carries its own outcome, so replay runs no rule and rolls no die.

A character appears only as an id, in a field named in `ID_FIELDS`, and never by name inside a text.
That is how renaming works, and how secret characters stay secret.

A `rule` is the key of the rule or effect that caused something, and is empty where a game's own procedure did.
Rolls are numbered from 1 within their action, and 0 names none. Format 1 has neither.
"""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from longbox.events.message import Wording
from longbox.events.places import Cell, Position, Wall, Zone
from longbox.events.sheet import Effect, Record, Sheet, Span

NARRATOR = "narrator"  # the id that holds the Narrator's pools and the scene's effects
ID_FIELDS = ("who", "target", "by")


class Event(Record, frozen=True, tag_field="type"):
    pass


# The campaign


class CampaignBegan(Event, frozen=True, tag="campaign_began"):
    name: str
    system: str
    scale: int
    now: datetime
    seed_hash: str


class RuleSwitched(Event, frozen=True, tag="rule_switched"):
    rule: str
    on: bool
    value: str = ""


class TableReplaced(Event, frozen=True, tag="table_replaced"):
    name: str
    values: dict[str, Any] | None  # None brings the built-in table back


class SessionStarted(Event, frozen=True, tag="session_started"):
    number: int
    title: str = ""


class SessionEnded(Event, frozen=True, tag="session_ended"):
    number: int


class SpanEnded(Event, frozen=True, tag="span_ended"):
    """A scene, day, game session or story arc is over, and so are the tallies kept for it."""

    span: Span


class TimePassed(Event, frozen=True, tag="time_passed"):
    minutes: int
    now: datetime


class Noted(Event, frozen=True, tag="noted"):
    text: str
    about: tuple[str, ...] = ()  # ids
    lore: tuple[str, ...] = ()  # names


class Marked(Event, frozen=True, tag="marked"):
    name: str


class Ruled(Event, frozen=True, tag="ruled"):
    """The Narrator overrode a rule's refusal."""

    who: str
    refusal: Wording


# Characters


class Added(Event, frozen=True, tag="added"):
    who: str
    sheet: Sheet
    group: str = ""  # the name that copies share
    number: int = 0
    by: str = ""  # the summoner, original or owner
    secret: bool = False


class Rewritten(Event, frozen=True, tag="rewritten"):
    who: str
    sheet: Sheet
    hits: int
    change: Wording


SheetPart = Literal["sheet", "weakness", "notes", "identity"]


class Revealed(Event, frozen=True, tag="revealed"):
    """A secret character or, with a `part` or the name of a `power`, one thing about a known one."""

    who: str
    part: Literal[""] | SheetPart = ""
    power: str = ""


class Removed(Event, frozen=True, tag="removed"):
    who: str


class Aged(Event, frozen=True, tag="aged"):
    who: str
    age: int | None
    stats: dict[str, int] = {}  # today's values, where they are not the sheet's
    birthday: datetime | None = None


class Gained(Event, frozen=True, tag="gained"):
    who: str
    pool: str
    amount: int
    reason: Wording = ""


class Spent(Event, frozen=True, tag="spent"):
    who: str
    pool: str
    amount: int
    reason: Wording = ""
    target: str = ""  # whose roll it went on
    label: str = ""
    expired: bool = False
    roll: int = 0


class EffectBegan(Event, frozen=True, tag="effect_began"):
    """Replaces any effect with the same key."""

    who: str
    effect: Effect
    rule: str = ""


class EffectEnded(Event, frozen=True, tag="effect_ended"):
    who: str
    key: str
    reason: Wording = ""
    quiet: bool = False
    secret: bool = False


class Tallied(Event, frozen=True, tag="tallied"):
    """A count kept until its span ends: charges used this scene, attacks made this panel."""

    who: str
    name: str
    value: int
    span: Span = "ever"


# Dice

DiceSource = Literal["generated", "entered"]
Joining = Literal["", "bought", "further"]  # dice that add to another roll, by a spend or by that roll's own rule


class Part(Struct, frozen=True, array_like=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One contribution to a roll, with where it came from."""

    source: Wording
    multiplier: int = 0
    dice: int = 0
    result: int = 0
    shift: int = 0  # columns on a table of results
    rule: str = ""


class Rolled(Event, frozen=True, tag="rolled"):
    who: str
    label: str
    faces: tuple[int, ...]
    result: int
    multiplier: int = 1
    dice_bonus: int = 0
    result_bonus: int = 0
    why: tuple[Part, ...] = ()
    source: DiceSource = "generated"
    dice: str = "2d6!"
    slot: int = 0  # which of the command's targets it concerns
    of: Wording = ""  # the skill, table or free dice rolled
    kept: bool = True
    reads: Wording = ""  # what the result means on a table: "yellow on Good"
    quiet: bool = False  # one of many, which a later line sums up
    id: int = 0
    joins: Joining = ""  # read it with `format_1.joining`


class Stood(Event, frozen=True, tag="static"):
    """A fixed figure took the place of a roll."""

    who: str
    label: str
    average: int
    result: int
    multiplier: int = 1
    dice_bonus: int = 0
    result_bonus: int = 0
    why: tuple[Part, ...] = ()
    id: int = 0


class Judged(Event, frozen=True, tag="judged"):
    """A result met a difficulty or, with `target`, another character's result."""

    who: str
    result: int
    against: int
    won: bool
    short: int = 0  # what the loser's roll lacked; 0 when no points could turn it
    target: str = ""
    what: Wording = ""
    roll: int = 0  # the roll or fixed figure that gave `result`
    opposed: int = 0  # and the one that gave `against`


# Fights


class FightStarted(Event, frozen=True, tag="fight_started"):
    number: int


class FightEnded(Event, frozen=True, tag="fight_ended"):
    number: int


class Joined(Event, frozen=True, tag="joined"):
    """Also gives a new priority to someone who is already in the fight."""

    who: str
    priority: tuple[int, ...]  # highest first; later figures break ties
    waits: bool = False  # their place in this page has gone by


class Left(Event, frozen=True, tag="left"):
    who: str


class PageBegan(Event, frozen=True, tag="page_began"):
    page: int


class PanelBegan(Event, frozen=True, tag="panel_began"):
    who: str
    copies: tuple[str, ...] = ()  # the others who share it


class Held(Event, frozen=True, tag="held"):
    who: str
    spent: bool = False  # the panel is used up out of turn, as by teamwork


class Attacked(Judged, frozen=True, tag="attacked"):
    unarmed: bool = False  # read it with `format_1.is_unarmed`


class Damaged(Event, frozen=True, tag="damaged"):
    who: str
    lost: int
    hits: int  # what is left
    damage: int = 0  # before protection
    soak: int = 0
    by: str = ""
    lethal: bool = False
    why: tuple[Wording, ...] = ()
    rule: str = ""


class Healed(Event, frozen=True, tag="healed"):
    who: str
    gained: int
    hits: int
    lethal: int = 0  # how much of it was Lethal damage
    reason: Wording = ""
    rule: str = ""


class KnockedBack(Event, frozen=True, tag="knocked_back"):
    who: str
    feet: int


class Injured(Event, frozen=True, tag="injured"):
    who: str
    injury: str


class Mended(Event, frozen=True, tag="mended"):
    who: str
    injury: str


class Happened(Event, frozen=True, tag="happened"):
    """An outcome that changes no state. `text` follows the character's name, and may hold "{target}"."""

    who: str
    what: str  # a short key to search and test by
    text: Wording
    target: str = ""
    figures: dict[str, int] = {}  # in format 1, whose `text` has no values
    rule: str = ""


# The map

Motion = Literal[
    "placed", "moved", "teleported", "carried", "thrown", "breached", "overshot", "dodged", "fell", "resized"
]


class Placed(Event, frozen=True, tag="placed"):
    """Where a character now is, however they got there."""

    who: str
    position: Position | None  # None is off the map
    how: Motion = "placed"
    way: Wording = ""  # of moving, as a verb that follows the name
    squares: int = 0
    path: tuple[Cell, ...] = ()  # its start, its turns and its end


class MapDrawn(Event, frozen=True, tag="map_drawn"):
    """Replaces every wall and spot. A wall's number is its place in `walls`, counting from 0."""

    name: str = ""
    walls: tuple[Wall, ...] = ()
    opened: tuple[int, ...] = ()  # the doors that are open
    spots: dict[str, tuple[int, ...]] = {}
    extent: tuple[int, int] = (0, 0)  # how much of it to draw, from square 0,0
    cleared: bool = False  # there is no map any longer


class WallBuilt(Event, frozen=True, tag="wall_built"):
    wall: Wall


class WallDamaged(Event, frozen=True, tag="wall_damaged"):
    wall: int
    section: int
    hits: int  # what is left; 0 is a hole


class DoorSet(Event, frozen=True, tag="door_set"):
    wall: int
    open: bool
    near: Cell


class SpotNamed(Event, frozen=True, tag="spot_named"):
    name: str
    square: tuple[int, ...]  # empty when the name is forgotten


class ZoneMade(Event, frozen=True, tag="zone_made"):
    """Replaces any zone of theirs with the same key."""

    who: str
    zone: Zone


class ZoneEnded(Event, frozen=True, tag="zone_ended"):
    who: str
    key: str


# Preparing and remembering. None of this is in the state, which would grow without bound.

LoreKind = Literal["place", "person", "clue", "group", "item"]
Fate = Literal["jailed", "escaped", "dead", "at-large"]


class Foe(Record, frozen=True):
    """One character, or a group of copies. With `who`, one of the campaign's own comes as themselves."""

    sheet: Sheet  # as it was when the encounter was prepared
    who: str = ""
    count: int | None = None
    dice: str = ""  # rolled for the count as the encounter starts
    surprised: bool = False
    square: str = ""  # where they start, as it was typed


class Encounter(Record, frozen=True):
    name: str
    foes: tuple[Foe, ...]
    notes: str = ""
    surprised: tuple[str, ...] = ()  # on the Heroes' side: ids, or "heroes" for all of them
    plan: MapDrawn | None = None
    square: str = ""  # where the Heroes start


class EncounterPrepared(Event, frozen=True, tag="encounter_prepared"):
    name: str
    encounter: Encounter | None  # None discards it


class EncounterStarted(Event, frozen=True, tag="encounter_started"):
    name: str
    notes: str = ""


class Fated(Event, frozen=True, tag="fated"):
    """What became of someone, who may have been removed already."""

    who: str
    fate: Fate
    text: str = ""


class LoreWritten(Event, frozen=True, tag="lore_written"):
    """Begins an entry, or adds to the one of that name."""

    name: str
    text: str = ""
    kind: Literal[""] | LoreKind = ""  # empty leaves it as it is


class LoreRevealed(Event, frozen=True, tag="lore_revealed"):
    """It repeats what was secret, so that the players' view needs no secret action."""

    name: str
    texts: tuple[str, ...] = ()
    kind: str = ""


class LoreClosed(Event, frozen=True, tag="lore_closed"):
    name: str
    closed: bool = True


class Carried(Event, frozen=True, tag="carried"):
    item: str
    who: str = ""  # empty for nobody


# History

RetconKind = Literal["drop", "to", "insert", "refund"]


class Moved(Event, frozen=True, tag="moved"):
    how: Literal["undo", "redo", "branch", "switch"]
    action: int  # the action undone, redone or now at the head
    branch: str


class Retconned(Event, frozen=True, tag="retconned"):
    action: int
    how: RetconKind
    skipped: tuple[int, ...] = ()


class Abandoned(Event, frozen=True, tag="abandoned"):
    """A script or transaction threw dice and was rolled back. Later actions get other dice than it saw."""

    actions: int  # how many of its actions threw dice in the open
    secret: int = 0  # and how many did so only in secret


AnyEvent = (
    CampaignBegan | RuleSwitched | TableReplaced | SessionStarted | SessionEnded | SpanEnded | TimePassed
    | Noted | Marked | Ruled | Added | Rewritten | Revealed | Removed | Aged | Gained | Spent
    | EffectBegan | EffectEnded | Tallied | Rolled | Stood | Judged | FightStarted | FightEnded | Joined | Left
    | PageBegan | PanelBegan | Held | Attacked | Damaged | Healed | KnockedBack | Injured | Mended | Happened
    | Placed | MapDrawn | WallBuilt | WallDamaged | DoorSet | SpotNamed | ZoneMade | ZoneEnded
    | EncounterPrepared | EncounterStarted | Fated | LoreWritten | LoreRevealed | LoreClosed | Carried
    | Moved | Retconned | Abandoned
)  # fmt: skip
