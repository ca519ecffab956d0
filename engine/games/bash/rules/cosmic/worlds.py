"""Planets and beings measured in grids: their size, mass, Hits and soak, and attacks that annihilate."""

from collections.abc import Collection

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.extras import SheetExtra
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.rules.holdings import grids_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment, Figure, Guard, Remark, Scale, Section, stays
from longbox.engine.games.bash.traits.gather import figure, qualities_of
from longbox.engine.games.bash.traits.occupants import CELESTIAL_BODY, is_thing
from longbox.engine.games.bash.traits.questions import Act, Blow, Shove, Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.games.bash.vehicles.collisions import drift_of, set_drift
from longbox.engine.rulebook.hooks import Trait, power_of
from longbox.engine.toolkit import Character, GameState, Part, Play, Sheet, Step, say

LARGE, MASSIVE = ("size", "growing"), ("size", "growing", "density-increase")
MIGHTY = ("cosmic-might", *MASSIVE)


def mass_of(state: GameState, who: Character) -> int:
    """The grids across that it counts as, for moving it."""
    return figure(state, who, "mass", 0)


def _grown(trait: Trait, state: GameState) -> int:
    figures = RULEBOOK.values(state, "grid-size")
    return max(0, trait.level) // figures["levels" if trait.rule in LARGE else "dense_levels"]


def _might(trait: Trait, state: GameState) -> int:
    """In levels of Cosmic Might."""
    if trait.rule not in MASSIVE:
        return trait.level
    return _grown(trait, state) * RULEBOOK.values(state, "grid-size")["might"]


# Size and mass


@hooks.FIGURE(*LARGE, on="grids", steady=True)
@hooks.FIGURE(*MASSIVE, on="mass")
def adds_growth(trait: Trait, subject: Subject) -> Figure:
    return Figure(add=_grown(trait, subject.state))


@hooks.FIGURE(*MIGHTY, on="might")
def adds_might(trait: Trait, subject: Subject) -> Figure:
    return Figure(add=_might(trait, subject.state))


def weighed(grids: int, nature: Collection[str]) -> int:
    """The grids across that a body of this nature counts as."""
    if "dense" in nature:
        return 2 * grids
    return (grids + 1) // 2 if "light" in nature else grids


@hooks.GUARD(*LARGE)
def too_big_to_miss(trait: Trait, blow: Blow) -> Guard | None:
    if (
        not _grown(trait, blow.state)
        or Tag.MENTAL in blow.tags
        or (blow.attacker and grids_of(blow.state, blow.attacker))
    ):
        return None
    return Guard(helpless=True, why=say("bash.cosmic.too-big"))


@hooks.ROLL(*MASSIVE, steady=True)
def adds_to_brawn_rolls(trait: Trait, test: Test) -> Part | None:
    steps = _grown(trait, test.state) if "brawn" in test.tags else 0
    return Part(say("bash.cosmic.mass"), steps) if steps else None


# Damage and knock-back


@hooks.HARM(CELESTIAL_BODY, *MASSIVE)
def resists_by_size(trait: Trait, blow: Blow) -> Scale | None:
    """Only an object takes collateral damage."""
    an_object = trait.rule == CELESTIAL_BODY
    if blow.attacker is None or Tag.MENTAL in blow.tags or not (an_object or _grown(trait, blow.state)):
        return None
    if Tag.ANNIHILATING not in blow.tags:
        return Scale(say("bash.cosmic.its-size"), add=-RULEBOOK.values(blow.state, CELESTIAL_BODY)["penalty"])
    return (
        Scale(RULEBOOK["annihilation"].name, again=RULEBOOK.values(blow.state, "annihilation")["times"])
        if an_object
        else None
    )


@hooks.ADJUST(*MIGHTY)
def annihilates_with_brawn(trait: Trait, act: Act) -> Adjustment | None:
    return Adjustment((Tag.ANNIHILATING,)) if act.means.damage_stat == "brawn" and _might(trait, act.state) else None


@hooks.REVIEW("annihilation")
def needs_an_attack(trait: Trait, _: Sheet) -> Remark | None:
    power = power_of(trait)
    fits = not power.rule or "attack" in qualities_of(power)
    return None if fits else Remark(say("bash.cosmic.not-an-attack", power=power.name))


@hooks.THROWN("annihilation", *MIGHTY, on="outward")
def hurls_by_grids(trait: Trait, shove: Shove) -> Step | None:
    """Short of a whole grid, it is ordinary knock-back."""
    if Tag.ANNIHILATING not in shove.tags:
        return None
    state, who = shove.state, shove.who
    grids = shove.force // RULEBOOK.values(state, "annihilation")["damage_a_grid"] - mass_of(state, who)

    def hurl(play: Play) -> None:
        play.tell(who, "bash.cosmic.hurled", grids=grids)
        if drift_of(who):
            play.note("bash.cosmic.already-drifting", who=who.name)
        else:
            set_drift(play, who, grids)

    return hurl if grids > 0 and (who.hits > 0 or not is_thing(who)) else None


@hooks.THROWN(*MASSIVE)
def ignores_knock_back(trait: Trait, shove: Shove) -> Step | None:
    return stays if _grown(trait, shove.state) else None


# Asteroids, moons and planets


@hooks.BUILD(CELESTIAL_BODY, on="hits")
def multiplies_hits(trait: Trait, sheet: Sheet) -> Figure:
    return Figure(times=SheetExtra.of(sheet).grids or 1)


@hooks.FIGURE(CELESTIAL_BODY, on="grids")
def has_grids(trait: Trait, subject: Subject) -> Figure:
    return Figure(add=SheetExtra.of(subject.who.sheet).grids)


@hooks.FIGURE(CELESTIAL_BODY, on="mass")
def has_mass(trait: Trait, subject: Subject) -> Figure:
    body = SheetExtra.of(subject.who.sheet)
    return Figure(add=weighed(body.grids, body.nature))


@hooks.FIGURE(CELESTIAL_BODY, on="fixed-soak")
def soaks_by_size(trait: Trait, subject: Subject) -> Figure:
    return Figure(instead=value_of(trait, subject, "soak") * grids_of(subject.state, subject.who))


@hooks.SHOWS(CELESTIAL_BODY)
def shows_body(trait: Trait, subject: Subject) -> Section:
    grids, soak = grids_of(subject.state, subject.who), figure(subject.state, subject.who, "fixed-soak", 0)
    return say("bash.cosmic.body"), [say("bash.cosmic.grids-across", grids=grids), say("bash.cosmic.soak", soak=soak)]
