"""Prepare fights that the players know nothing of, and start them."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, ClassVar

from msgspec.structs import replace

from longbox.engine.campaign import Campaign
from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.names import (
    FOES,
    HEROES,
    candidates,
    check_is_unshared,
    did_you_mean,
    everyone,
    ids,
    matching_by_word,
    squash,
)
from longbox.engine.core.play import Play
from longbox.engine.encounters import EncounterStart, encounter_named, prepared, written_in
from longbox.engine.mechanics import amounts, roster
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.narration.encounters import encounter_lines, encounter_list_lines
from longbox.engine.reports.encounters import encounter_data
from longbox.engine.verbs.call import Call, Plan
from longbox.engine.verbs.parameters import Argument, At, Option
from longbox.engine.verbs.verb import reads, writes
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.sheet import HERO_ROLES, Sheet
from longbox.events.vocabulary import Encounter, EncounterPrepared, Foe
from longbox.projections.memory.recall import Memory
from longbox.projections.state import Character, GameState, Map
from longbox.projections.view import NARRATORS, Viewer

NOBODY = "nobody"
_WHO = "A character or a catalogue entry. thug:4 and thug:1d6 are groups, and Tony=thug names one."
Which = Annotated[str, Argument("encounter", "An encounter's name, or a word of it.", "NAME", joined=True)]
Notes = Annotated[str | None, Option("text", "What to be reminded of as it starts.")]
Surprised = Annotated[
    Sequence[str], Option("character", "Who loses their first panel: heroes, foes, a name or nobody.", "WHO")
]
MapFile = Annotated[str | Path | None, Option("file", "A plan to lay as it starts; an empty name for none.")]
Places = Annotated[Sequence[str], Option("text", "Where heroes, foes or one foe starts: thug=C7.", "WHO=SQUARE")]


class EncounterPrepare(Command, frozen=True, tag="encounter_prepare"):
    aside: ClassVar[bool] = True
    name: str
    encounter: Encounter | None

    def decide(self, play: Play) -> None:
        play.emit(EncounterPrepared(self.name, self.encounter))


@writes("Setting up", "encounter new Docks Undertow thug:4", logs_words=False, shared_screen="closed")
def encounter_new(
    call: Call,
    name: Annotated[str, Argument("name", shown_as="NAME")],
    *who: Annotated[str, Argument("catalogue", _WHO, "WHO[:COUNT]", optional=True)],
    notes: Notes = None,
    surprised: Surprised = (),
    map: MapFile = None,
    place: Places = (),
) -> Plan:
    """Prepare an encounter. One with no foes, such as a trap, needs notes or a map."""
    name = limits.name(name, say("encounters.name"))

    def draft(state: GameState) -> Command:
        if taken := [each for each in prepared(Memory(call.view(state))) if squash(each) == squash(name)]:
            raise Refusal("encounters.name-taken", name=taken[0])
        return _prepare(_mapped(state, _changed(state, Encounter(name, ()), who, notes, surprised), map, place))

    return call.plan(draft)


@writes(
    "Setting up", "encounter edit Docks", example_options=["add=thug:1d6"], logs_words=False, shared_screen="closed"
)
def encounter_edit(
    call: Call,
    name: Which,
    *,
    add: Annotated[Sequence[str], Option("catalogue", "A foe to add, or a new count for one.", "WHO[:COUNT]")] = (),
    drop: Annotated[Sequence[str], Option("text", "A foe to take out.", "WHO")] = (),
    notes: Notes = None,
    surprised: Surprised = (),
    map: MapFile = None,
    place: Places = (),
) -> Plan:
    """Change an encounter's foes, notes or map, or who is surprised."""
    if not (add or drop or surprised or place) and notes is None and map is None:
        raise Refusal("encounters.no-change")

    def draft(state: GameState) -> Command:
        old = encounter_named(call.view(state), name)
        dropped = [foe for text in drop for foe in _foes_named(old, text) or _no_such_foe(old, text)]
        kept = replace(old, foes=tuple(foe for foe in old.foes if foe not in dropped))
        return _prepare(_mapped(state, _changed(state, kept, add, notes, surprised), map, place))

    return call.plan(draft)


@reads("Setting up", "encounter list", lines=encounter_list_lines)
def encounter_list(campaign: Campaign, *, at: At = None, viewer: Viewer = NARRATORS) -> list[dict[str, Any]]:
    """List the prepared encounters, and say which have been played."""
    memory = Memory(campaign.view(viewer, at))
    return [encounter_data(memory, written_in(memory, number)) for number in prepared(memory).values()]


@reads("Setting up", "encounter show Docks", lines=encounter_lines)
def encounter_show(campaign: Campaign, name: Which, *, at: At = None, viewer: Viewer = NARRATORS) -> dict[str, Any]:
    """Show an encounter's foes and notes."""
    view = campaign.view(viewer, at)
    return encounter_data(Memory(view), encounter_named(view, name))


@writes(
    "Setting up",
    "encounter start Docks",
    extras=("dice", "mods", "force"),
    logs_words=False,
    shared_screen="finds-secrets",
)
def encounter_start(call: Call, name: Which, *, surprised: Surprised = ()) -> Plan:
    """Start a fight between the Heroes on stage and an encounter's foes."""
    return call.plan(
        lambda state: EncounterStart(_changed(state, encounter_named(call.view(state), name), (), None, surprised))
    )


@writes("Setting up", "encounter remove Docks", logs_words=False, shared_screen="closed")
def encounter_remove(call: Call, name: Which) -> Plan:
    """Discard an encounter. Foes who have already come stay."""
    return call.plan(lambda state: EncounterPrepare(encounter_named(call.view(state), name).name, None, secret=True))


def _prepare(encounter: Encounter) -> Command:
    if not (encounter.foes or encounter.notes or encounter.plan):
        raise Refusal("encounters.no-foes")
    return EncounterPrepare(encounter.name, encounter, secret=True)


def _changed(
    state: GameState, encounter: Encounter, added: Sequence[str], notes: str | None, surprised: Sequence[str]
) -> Encounter:
    limits.number(len(added), say("encounters.how-many"), 0, limits.COPIES)
    foes = {squash(foe.sheet.name): foe for foe in encounter.foes}
    new: dict[str, Foe] = {}
    for foe in (foe for text in added for foe in _foes(state, text)):
        if (key := squash(foe.sheet.name)) in new:
            raise Refusal("encounters.twice", who=foe.sheet.name)
        new[key] = replace(foe, surprised=foes[key].surprised, square=foes[key].square) if key in foes else foe
    foes |= new
    limits.number(sum(foe.count or 1 for foe in foes.values()), say("encounters.how-many"), 0, limits.COPIES)
    notes = encounter.notes if notes is None else limits.text(notes, say("notes.note"))
    encounter = replace(encounter, foes=tuple(foes.values()), notes=notes)
    return _with_surprise(state, encounter, surprised) if surprised else encounter


def _mapped(state: GameState, encounter: Encounter, file: str | Path | None, places: Sequence[str]) -> Encounter:
    if file is None and not places:
        return encounter
    from longbox.engine.maps.placing import check_map, material_named
    from longbox.engine.maps.plans import read_plan
    from longbox.engine.maps.squares import square_named

    if file or places:
        check_map(state)
    if file is not None:
        plan = read_plan(Path(file), partial(material_named, state)) if file else None
        encounter = replace(encounter, plan=plan)
    if file == "":
        encounter = replace(encounter, square="", foes=tuple(replace(foe, square="") for foe in encounter.foes))
    for who, equals, square in (text.rpartition("=") for text in places):
        if not equals:
            raise Refusal("encounters.not-a-place", text=square[:200])
        if squash(who) == HEROES:
            encounter = replace(encounter, square=square)
            continue
        named = encounter.foes if squash(who) == FOES else _foes_named(encounter, who) or _no_such_foe(encounter, who)
        foes = tuple(replace(foe, square=square) if foe in named else foe for foe in encounter.foes)
        encounter = replace(encounter, foes=foes)
    scene = GameState(map=Map(spots=encounter.plan.spots)) if encounter.plan else state
    for square in filter(None, (encounter.square, *(foe.square for foe in encounter.foes))):
        square_named(scene, square)
    return encounter


def _foes(state: GameState, text: str) -> Iterator[Foe]:
    """From [NAME=]WHO[:COUNT]."""
    name, count, dice = "", None, ""
    if not roster.is_taken(state, text):
        name, _, text = limits.text(text, say("encounters.foe"), 500).rpartition("=")
        if ":" in text:
            text, _, typed = text.rpartition(":")
            fixed, dice = amounts.quantity(typed, say("sheets.copy-count"), 1, limits.COPIES)
            count = fixed or None
    if not (name or count or dice) and (own := _themselves(state, text)):
        yield from (Foe(who.sheet, who.id) for who in own)
        return
    sheet = _template(state, text, name)
    roster.check_name_is_free(GameState(), sheet.name)
    yield Foe(sheet, count=count, dice=dice)


def _themselves(state: GameState, text: str) -> list[Character]:
    """Copies who are left from an earlier fight are not what a catalogue entry's name means."""
    from longbox.engine.sheets.own_templates import is_catalogued

    found = candidates(state, text)
    if not found or (len(found) == 1 and squash(found[0].name) == squash(text) and not found[0].group):
        return found
    if is_catalogued(state, text):
        return [who for who in found if who.secret and squash(who.group) == squash(text)]
    named = everyone(state, text)
    return named if len(named) == 1 else list(filter(standing, named))


def _template(state: GameState, text: str, name: str) -> Sheet:
    """A copy of a Hero is a villain."""
    from longbox.engine.sheets.own_templates import own_template, written_copy
    from longbox.engine.sheets.reading import read_characters

    exact = (who for who in state.characters.values() if squash(who.name) == squash(text))
    own = next(exact, None) or own_template(state, text)

    def read(role: str) -> Sheet:
        source, entry = (written_copy(own), "") if own else (None, text)
        reading = read_characters(source, entry=entry, name=name, role=role, system=state.system, rules=state.rules)
        return replace(reading.characters[0].sheet, side="")

    try:
        sheet = read("")
    except Refusal as refusal:
        if refusal.code != "names.unknown":
            raise
        hint = did_you_mean(text, (who.name for who in state.characters.values()), refusal.advice)
        raise Refusal("encounters.unknown-foe", hint, text=text[:200]) from None
    return read("villain") if sheet.role in HERO_ROLES else sheet


def _foes_named(encounter: Encounter, text: str) -> list[Foe]:
    by_name = {foe.sheet.name: foe for foe in encounter.foes}
    check_is_unshared(text, by_name)
    return list(matching_by_word(text, by_name).values())


def _no_such_foe(encounter: Encounter, text: str) -> list[Foe]:
    raise Refusal("encounters.no-such-foe", text=text[:200], names=tuple(foe.sheet.name for foe in encounter.foes))


def _with_surprise(state: GameState, encounter: Encounter, texts: Sequence[str]) -> Encounter:
    foes: list[Foe] = []
    heroes: list[str] = []
    for text in texts:
        if squash(text) == HEROES:
            heroes.append(HEROES)
        elif named := encounter.foes if squash(text) == FOES else _foes_named(encounter, text):
            foes += named
        elif squash(text) != NOBODY:
            if not (friends := ids(filter(with_the_heroes, everyone(state, text)))):
                _no_such_foe(encounter, text)
            heroes += friends
    marked = tuple(replace(foe, surprised=foe in foes) for foe in encounter.foes)
    return replace(encounter, foes=marked, surprised=tuple(dict.fromkeys(heroes)))
