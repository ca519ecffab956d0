"""Looking up a prepared encounter by name, and the stored command that starts it: adding and placing its foes."""

import re
from typing import ClassVar

from msgspec.structs import replace

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.names import FOES, HEROES, former_names, pick_by_word, squash
from longbox.engine.core.play import Play
from longbox.engine.mechanics import amounts, fights, roster
from longbox.engine.mechanics.effects import DEAD, standing
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.sheet import HERO_ROLES
from longbox.events.vocabulary import Encounter, EncounterPrepared, EncounterStarted, Foe, Revealed
from longbox.projections.memory.recall import Memory
from longbox.projections.state import Character, GameState
from longbox.projections.view import View


def prepared(memory: Memory) -> dict[str, int]:
    """Each encounter's name, oldest first, with the action that last wrote it."""
    found: dict[str, int] = {}
    for entry in memory.entries("encounter"):
        if entry.label:
            found[entry.subject] = entry.seq
        else:
            found.pop(entry.subject, None)
    return found


def written_in(memory: Memory, number: int) -> Encounter:
    action = memory.action(number)
    events = action.events if action else ()
    written = next(each.encounter for each in events if isinstance(each, EncounterPrepared) and each.encounter)
    return replace(written, foes=tuple(_as_named_now(memory.view.state, foe) for foe in written.foes))


def _as_named_now(state: GameState, foe: Foe) -> Foe:
    who = _themselves(state, foe) if state.former_names else None
    if who is None or who.name == foe.sheet.name:
        return foe
    return replace(foe, sheet=replace(foe.sheet, name=who.name), who=who.id)


def encounter_named(view: View, name: str) -> Encounter:
    memory = Memory(view)
    names = prepared(memory)
    if name.isdecimal() and name not in names:  # the 7 of "Area 7"
        numbered = [each for each in names if name in re.findall(r"\d+", each)]
        name = numbered[0] if len(numbered) == 1 else name
    number = pick_by_word(name, names, say("encounters.encounter"), say("encounters.see-list"))
    return written_in(memory, number)


class EncounterStart(Command, frozen=True, tag="encounter_start"):
    adds_characters: ClassVar[bool] = True

    encounter: Encounter

    def decide(self, play: Play) -> None:
        state, encounter = play.state, self.encounter
        if state.fight:
            raise Refusal("joining.already-on")
        play.emit(EncounterStarted(encounter.name, encounter.notes))
        arrivals = [(foe, who) for foe in encounter.foes for who in _arrive(play, foe)]
        foes = {who.id: who for _, who in arrivals}
        heroes = [who for who in fights.ready(state) if with_the_heroes(who) and who.id not in foes]
        if not heroes:
            raise Refusal("encounters.no-heroes")
        if encounter.foes and not foes:
            raise Refusal("encounters.no-foes-come")
        groups = {who.group for who in foes.values() if who.group}
        for who in list(state.characters.values()):  # so that a group's name means only these
            is_earlier = who.group in groups or (who.sheet.role == "minion" and not standing(who))
            if is_earlier and who.id not in foes and not with_the_heroes(who):
                fights.send_off(play, who)
        if encounter.plan or encounter.square or any(foe.square for foe in encounter.foes):
            _lay_out(play, encounter, heroes, arrivals)
        if not foes:  # a trap or a puzzle
            return
        surprised = [who for who in heroes if not {HEROES, who.id}.isdisjoint(encounter.surprised)]
        fights.start(play, [*heroes, *foes.values()], [*surprised, *(who for foe, who in arrivals if foe.surprised)])


def _lay_out(play: Play, encounter: Encounter, heroes: list[Character], arrivals: list[tuple[Foe, Character]]) -> None:
    """Those who are given no square start on any spot that has their name."""
    from longbox.engine.maps.building import ClearMap, DrawMap
    from longbox.engine.maps.placing import place
    from longbox.engine.maps.squares import square_named

    if encounter.plan:
        if play.state.map:
            ClearMap().decide(play)
        DrawMap(encounter.plan).decide(play)
    spots = {squash(name): name for name in encounter.plan.spots} if encounter.plan else {}
    starts = {encounter.square or spots.get(HEROES, ""): list(heroes)}
    for foe, who in arrivals:
        names = (squash(foe.sheet.name), *former_names(play.state, who), FOES)
        starts.setdefault(foe.square or next((spots[name] for name in names if name in spots), ""), []).append(who)
    for square, group in starts.items():
        if square:
            place(play, group, square_named(play.state, square))


def _arrive(play: Play, foe: Foe) -> list[Character]:
    count = amounts.rolled(play, foe.dice, most=limits.COPIES) if foe.dice else foe.count
    if count == 0:
        return []
    who = _themselves(play.state, foe)
    if who is None and foe.who:
        raise Refusal("encounters.foe-has-left", who=foe.sheet.name)
    if who is None:
        return roster.enter(play, foe.sheet, count=count)
    if DEAD in who.effects:
        play.forbid(who, "encounters.dead")
    elif not standing(who):
        play.note("encounters.still-down", who=who.name)
    if who.secret:
        play.emit(Revealed(who.id))
    return [who]


def _themselves(state: GameState, foe: Foe) -> Character | None:
    """A named foe from the catalogue is new the first time, and the same person after that."""
    if foe.who or foe.count is not None or foe.dice:
        return state.characters.get(foe.who)
    wanted, cast = squash(foe.sheet.name), state.characters.values()
    namesakes = (who for who in cast if wanted == squash(who.name) or wanted in former_names(state, who))
    return next((who for who in namesakes if who.sheet.role not in ("minion", *HERO_ROLES)), None)
