"""Headquarters: their rooms (gym, laboratory, sickbay), their drawbacks, and breaking in."""

from datetime import datetime

from longbox.engine.core.calendar import DAY, MINUTE, midnight
from longbox.engine.core.names import pick
from longbox.engine.games.bash import RULEBOOK, STATS
from longbox.engine.games.bash.combat.checks import passes
from longbox.engine.games.bash.downtime.medicine import PLACE_OF_CARE
from longbox.engine.games.bash.rules.combat.recovery import RATES
from longbox.engine.games.bash.sheets.pricing import POINTS_A_STAT
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, Section, WhyNot
from longbox.engine.games.bash.traits.gather import category_of, powers_of, qualities_of
from longbox.engine.games.bash.traits.occupants import ABOARD, AT_BASE, BASE, inside, is_thing, tied_to
from longbox.engine.games.bash.traits.questions import Act, Invoking, Stretch, Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.games.bash.vehicles.driving import BREAK_IN
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Character, Effect, GameState, Part, Play, Power, Refusal, Sheet, say

OUT_OF_ORDER = "out-of-order"


@hooks.BUILD(BASE, on="cost")
def stats_are_free(trait: Trait, sheet: Sheet) -> Figure:
    return Figure(add=-POINTS_A_STAT * sum(sheet.stats[name] for name in STATS))


def _rooms(state: GameState, who: Character) -> list[str]:
    """The rules of the working rooms in the base that they are in."""
    base = tied_to(state, who, AT_BASE)
    if base is None or not effects.standing(base):
        return []
    features = (*base.sheet.advantages, *base.sheet.disadvantages)
    return [each.rule for each in features if each.rule and f"{OUT_OF_ORDER}:{each.name}" not in base.effects]


def _kinds_of(power: Power) -> set[str]:
    return {*qualities_of(power), *power.type.split(), category_of(power)}


@hooks.ROLL(AT_BASE)
def room_helps_roll(trait: Trait, test: Test) -> Part | None:
    """A roll is made in one room, so two never add up."""
    if any(part.rule == PLACE_OF_CARE for part in test.base):
        return None
    power = test.means.power if test.means and Tag.POWER in test.tags else None
    for room in _rooms(test.state, test.who):
        values = RULEBOOK.values(test.state, room)
        for_skill = test.label == "check" and not test.tags.isdisjoint(values.get("helps", ()))
        if for_skill or (power and not _kinds_of(power).isdisjoint(values.get("powers", ()))):
            return Part(RULEBOOK[room].name, dice=values["dice"])
    return None


@hooks.JOINS_TEAM_POOL(AT_BASE)
def trains_in_gym(trait: Trait, subject: Subject) -> bool:
    return "battle-gym" in _rooms(subject.state, subject.who)


def _is_nursed(subject: Subject) -> bool:
    return "base-sickbay" in _rooms(subject.state, subject.who) and "sickbay" not in subject.who.effects


@hooks.FIGURE(AT_BASE, on=RATES)
def heals_faster(trait: Trait, subject: Subject) -> Figure | None:
    return Figure(times=RULEBOOK.values(subject.state, "sickbay")["times"]) if _is_nursed(subject) else None


@hooks.FIGURE(AT_BASE, on="medicine-dice")
def helps_medicine(trait: Trait, subject: Subject) -> Figure | None:
    return Figure(instead=RULEBOOK.values(subject.state, "base-sickbay")["dice"]) if _is_nursed(subject) else None


@hooks.DEADLINE(AT_BASE)
def closing_time(trait: Trait, stretch: Stretch) -> datetime | None:
    closes = "no-quarters" in _rooms(stretch.state, stretch.who) and not is_thing(stretch.who)
    return midnight(stretch.start.date()) + DAY * MINUTE if closes else None


@hooks.TIME(AT_BASE)
@step
def sends_home(play: Play, trait: Trait, stretch: Stretch) -> None:
    if (closes := closing_time(trait, stretch)) and closes <= stretch.end:
        play.tell(stretch.who, "bash.bases.went-home", tied_to(play.state, stretch.who, AT_BASE))
        effects.end(play, stretch.who, AT_BASE)


@hooks.MAY("remote-location", on="board")
def needs_way_to_reach(trait: Trait, act: Act) -> WhyNot | None:
    theirs = map(category_of, powers_of(act.state, act.who))
    fetched = any(power.rule in ("teleportation", "gateway") for power in powers_of(act.state, act.targets[0]))
    if fetched or "movement" in theirs or is_thing(act.who) or tied_to(act.state, act.who, ABOARD):
        return None
    return say("bash.bases.too-remote")


@hooks.COST(BASE, on="board")
@step
def resists_break_in(play: Play, trait: Trait, act: Act) -> None:
    if BREAK_IN not in act.tactics:
        return
    base, room = act.targets[0], RULEBOOK["heavily-defended"]
    defended = any(each.rule == "heavily-defended" for each in base.sheet.advantages)
    if not defended or f"{OUT_OF_ORDER}:{room.name}" in base.effects:
        play.tell(act.who, "bash.bases.broke-in/undefended")
        return
    values = RULEBOOK.values(play.state, "heavily-defended")
    if all(passes(play, act.who, "Security", values["security"]) for _ in range(values["checks"])):
        play.tell(act.who, "bash.bases.broke-in/defended")
    else:
        play.tell(act.who, "bash.bases.alarm", base)
        play.note("bash.bases.spring-defense", base=base.name, who=act.who.name)


@hooks.INVOKE("fixer-upper")
@step
def breaks_down(play: Play, trait: Trait, call: Invoking) -> None:
    rooms = {
        spelling: each.name
        for each in call.who.sheet.advantages
        for spelling in (each.name, *(RULEBOOK[each.rule].aliases if each.rule else ()))
    }
    if not call.words:
        raise Refusal("bash.bases.which-advantage", advantages=tuple(dict.fromkeys(rooms.values())))
    room = pick(" ".join(call.words), rooms, say("bash.bases.advantage", who=call.who.name))
    effects.begin(play, call.who, Effect(OUT_OF_ORDER, room, until="session"))


@hooks.SHOWS(BASE)
def shows_occupants(trait: Trait, subject: Subject) -> Section:
    return (say("bash.bases.inside"), [who.name for who in inside(subject.state, subject.who)])
