"""The conditions of falling, being on fire, being underwater and suffocating, and what they do each page.

They act as a victim's panel begins, or for the fallen, who take none, as the page does.
"""

from collections.abc import Callable

from longbox.engine.games.bash.combat.wounds import die, end_quietly
from longbox.engine.games.bash.downtime import hazards
from longbox.engine.games.bash.downtime.hazards import BREATH, DROWNED, FALLING, ON_FIRE
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.gather import figure, has_flag
from longbox.engine.games.bash.traits.questions import Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.games.bash.traits.timers import at_its_end
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, effect_of
from longbox.engine.toolkit import Character, Effect, Part, Play, Step, say

AIRLESS = ("underwater", "suffocating", "burning-room")
FIRES = ("burning-room", "in-fire")


Tick = Callable[[Play, Trait, Character], None]


def _each_page(*rules: str) -> Callable[[Tick], None]:
    def register(tick: Tick) -> None:
        @hooks.DUE(*rules, on="panel")
        def ticks(trait: Trait, subject: Subject) -> Step:
            who = subject.who
            return lambda play: tick(play, trait, who) if who.id in play.state.characters else None

        @hooks.DUE(*rules, on="page")
        def ticks_for_the_fallen(trait: Trait, subject: Subject) -> Step | None:
            return None if effects.standing(subject.who) else ticks(trait, subject)

    return register


@_each_page(*FIRES)
def burns(play: Play, trait: Trait, who: Character) -> None:
    hazards.burn(play, who, trait.rule)


@_each_page(ON_FIRE)
def keeps_burning(play: Play, trait: Trait, who: Character) -> None:
    hazards.keep_burning(play, who)


@_each_page(*AIRLESS)
def takes_their_air(play: Play, trait: Trait, who: Character) -> None:
    hazards.go_without_air(play, who)


@hooks.DUE(*AIRLESS, on="extra-panel")
def takes_more_air(trait: Trait, subject: Subject) -> Step:
    return lambda play: hazards.go_without_air(play, subject.who, extra_panel=True)


@hooks.DUE(ON_FIRE, on="extra-panel")
def burns_again(trait: Trait, subject: Subject) -> Step:
    return lambda play: hazards.keep_burning(play, subject.who)


@_each_page(FALLING)
def falls_further(play: Play, trait: Trait, who: Character) -> None:
    hazards.fall(play, who, who.effects[FALLING])


@_each_page(BREATH)
def breathes_again(play: Play, trait: Trait, who: Character) -> None:
    if not has_flag(play.state, who, hooks.CANNOT_BREATHE) and DROWNED not in who.effects:
        hazards.breathe(play, who)


@hooks.ROLL("underwater", steady=True)
def hinders_underwater(trait: Trait, test: Test) -> Part | None:
    if test.label not in ("attack", "defense", "check") or not test.tags.isdisjoint(("breath", Tag.MENTAL_DEFENSE)):
        return None
    penalty = figure(test.state, test.who, "underwater-penalty", value_of(trait, test, "penalty"))
    return Part(say("bash.dangers.underwater"), dice=-penalty) if penalty else None


# Pages are not counted once the scene is over or the clock moves, so whatever goes by them is settled first.


@hooks.DUE(FALLING, on=("scene-end", "pages-over"))
def lands(trait: Trait, subject: Subject) -> Step:
    return lambda play: hazards.fall(play, subject.who, effect_of(trait))


@hooks.DUE(BREATH, on=("scene-end", "pages-over"))
def catches_breath(trait: Trait, subject: Subject) -> Step | None:
    return None if DROWNED in subject.who.effects else lambda play: hazards.catch_breath(play, subject.who)


@hooks.DUE(ON_FIRE, "in-fire", *AIRLESS, on="pages-over")
def ends_as_time_passes(trait: Trait, subject: Subject) -> Step:
    return lambda play: effects.end(play, subject.who, trait.rule, say("bash.dangers.time-passes"))


def drown(play: Play, who: Character, effect: Effect) -> None:
    for key in (DROWNED, BREATH):
        end_quietly(play, who, key)
    die(play, who, say("bash.dangers.suffocated"))


at_its_end(DROWNED, drown)


@hooks.DUE(DROWNED, on="woke")
def revives_on_waking(trait: Trait, subject: Subject) -> Step:
    return lambda play: effects.end(play, subject.who, DROWNED, say("bash.medicine.revived"))
