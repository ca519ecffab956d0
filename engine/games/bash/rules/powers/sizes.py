"""Being larger, denser or smaller: the effect on rolls, reach, lifting, weight and knock-back."""

from fractions import Fraction

from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.distances import lift_by_brawn
from longbox.engine.games.bash.combat.materials import material_named
from longbox.engine.games.bash.rules.figures import at_level, value_of
from longbox.engine.games.bash.rules.holdings import details_of, grids_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, Scale, WhyNot
from longbox.engine.games.bash.traits.gather import held_by, traits_of
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.games.bash.traits.questions import Act, Blow, Subject, Test
from longbox.engine.games.bash.traits.switches import bestow, switch_on
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Character, Effect, GameState, Part, Play, Wording, say

SIZES = ("size", "growing", "density-increase", "shrinking")
FLOOR = "standing on"


def size_of(trait: Trait, state: GameState) -> int:
    """Below 0 for the small. The molecular are out of the scale altogether."""
    if trait.rule != "shrinking":
        return trait.level
    return 0 if trait.level >= RULEBOOK.values(state, trait.rule)["molecular"] else -trait.level


@hooks.ROLL(*SIZES, steady=True)
def adjusts_rolls(trait: Trait, test: Test) -> Part | None:
    size, tags = size_of(trait, test.state), test.tags
    if size > 0:
        if test.label == "defense" and "agility" in tags:
            return None if grids_of(test.state, test.who) else Part(trait.name, dice=-size)
        if "brawn" in tags or (test.label == "damage" and Tag.LEVELS_ALONE not in tags):
            return Part(trait.name, result=RULEBOOK.values(test.state, "size")["result"] * size)
    elif size and "agility" in tags:
        return Part(trait.name, dice=-size)
    elif size and "brawn" in tags:
        part = Part(
            trait.name, -size if "falling" in tags else 0, 0 if details_of(trait.power, "full-strength") else size
        )
        return part if part.multiplier or part.dice else None
    return None


@hooks.FIGURE(*SIZES, on="footing", steady=True)
def adds_to_footing(trait: Trait, subject: Subject) -> Figure:
    return Figure(add=max(0, size_of(trait, subject.state)))


@hooks.FIGURE("size", "shrinking", on="knock-back", steady=True)
def multiplies_knock_back(trait: Trait, subject: Subject) -> Figure | None:
    size = size_of(trait, subject.state)
    return Figure(times=-2 * size) if size < 0 and not details_of(trait.power, "full-strength") else None


@hooks.FIGURE("size", "shrinking", on="movement")
def slows_the_small(trait: Trait, subject: Subject) -> Figure | None:
    size = size_of(trait, subject.state)
    squares = RULEBOOK.values(subject.state, "shrinking")["squares"]
    return Figure(add=squares * size) if size < 0 and not details_of(trait.power, "full-speed") else None


@hooks.FIGURE(*SIZES, on="lift")
def changes_lift(trait: Trait, subject: Subject) -> Figure | None:
    """The large lift half their own weight, if that is more."""
    state, size = subject.state, size_of(trait, subject.state)
    if size < 0 and not details_of(trait.power, "full-strength"):
        return Figure(times=Fraction(1, -2 * size))
    half = at_level(RULEBOOK.values(state, "size")["pounds"], size) // 2 if size > 0 else 0
    return Figure(instead=half) if half > lift_by_brawn(state, subject.who) else None


@hooks.FIGURE(*SIZES, on="bulk")
def adds_to_bulk(trait: Trait, subject: Subject) -> Figure:
    return Figure(add=size_of(trait, subject.state))


@hooks.FIGURE("size", "growing", on="reach")
def extends_reach(trait: Trait, _: Subject) -> Figure | None:
    return Figure(instead=trait.level) if trait.level > 0 else None


@hooks.FIGURE("size", "growing", on="stride")
def lengthens_stride(trait: Trait, subject: Subject) -> Figure | None:
    return Figure(instead=trait.level) if trait.level > 0 and not is_thing(subject.who) else None


@hooks.DETAIL(*SIZES)
def shows_height(trait: Trait, subject: Subject) -> Wording | None:
    size, values = size_of(trait, subject.state), RULEBOOK.values(subject.state, "size")
    if size > len(values["heights"]):
        grids = grids_of(subject.state, subject.who)
        return say("bash.sizes.grids", grids=grids) if grids else None
    if size > 0 and not is_thing(subject.who):
        height, weight = at_level(values["heights"], size), at_level(values["weights"], size)
        if trait.rule == "density-increase":
            return say("bash.sizes.dense", weight=weight, damage=value_of(trait, subject, "floor") * size)
        return say("bash.sizes.tall", height=height, weight=weight)
    if size < 0:
        height = at_level(values["small"], -size)
        strong = details_of(trait.power, "full-strength")
        return height if strong else say("bash.sizes.small", height=height, divisor=-2 * size)
    return None


@hooks.DUE("density-increase", on="panel")
@step
def weighs_on_floor(play: Play, trait: Trait, subject: Subject) -> None:
    damage = value_of(trait, subject, "floor") * trait.level
    who = subject.who
    if (floor := next(iter(effects.named(who, FLOOR)), None)) is None:
        play.tell(who, "bash.sizes.floor", damage=damage)
        return
    from longbox.engine.games.bash.rules.combat.tactics import wreck

    if left := wreck(play, who, floor.detail, damage, material_named(play.state, floor.detail).hits - floor.level):
        effects.begin(play, who, replace(floor, level=left, quiet=True))
    else:
        effects.end(play, who, floor.key)
        play.tell(who, "bash.sizes.floor/gives-way")


@hooks.USE("density-increase")
@step
def stands_on_floor(play: Play, trait: Trait, act: Act) -> None:
    if "floor" in act.tactics:
        material = material_named(play.state, act.tactics["floor"])
        for who in act.recipients:
            for old in effects.named(who, FLOOR):
                effects.end(play, who, old.key)
            bestow(play, act.who, trait.power, who, Effect(FLOOR, material.name, material.hits))


def _is_molecular(state: GameState, who: Character | None) -> bool:
    level = RULEBOOK.values(state, "shrinking")["molecular"]
    return who is not None and traits_of(state, who).level("shrinking") >= level


@hooks.PROOF("shrinking")
def too_small_to_reach(trait: Trait, blow: Blow) -> WhyNot | None:
    apart = _is_molecular(blow.state, blow.who) and not _is_molecular(blow.state, blow.attacker)
    return say("bash.sizes.out-of-reach") if apart else None


@hooks.MAY("shrinking", on="attack")
def too_small_to_attack(trait: Trait, act: Act) -> WhyNot | None:
    apart = _is_molecular(act.state, act.who) and not all(_is_molecular(act.state, who) for who in act.targets)
    return say("bash.sizes.too-small") if apart else None


@hooks.HARM("shrinking")
def needs_no_air(trait: Trait, blow: Blow) -> Scale | None:
    spared = "suffocation" in blow.tags and _is_molecular(blow.state, blow.who)
    return Scale(say("bash.sizes.molecular"), share=0) if spared else None


def _reactive(state: GameState, who: Character) -> str:
    usable = (held for held in held_by(state, who).values() if not held.barred)
    return next((held.power.name for held in usable if "reactive" in held.qualities), "")


@hooks.MAY("react", on="own")
def needs_reactive_target(trait: Trait, act: Act) -> WhyNot | None:
    reactive = any(_reactive(act.state, who) for who in act.targets)
    return None if reactive else say("bash.sizes.no-reactive-target")


@hooks.COST("react", on="own")
@step
def shrinks_in_time(play: Play, trait: Trait, act: Act) -> None:
    """They shrink as far as they can while staying in the fight."""
    for who in act.targets:
        if (held := held_by(act.state, who).get(_reactive(act.state, who))) and not held.on:
            most = RULEBOOK.values(act.state, "shrinking")["molecular"] - 1
            switch_on(play, who, held, min(0, most - held.power.level))
