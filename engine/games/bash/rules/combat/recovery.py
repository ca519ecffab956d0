"""Healing rates, first aid and surgery figures, convalescence, mortal wounds, death and radiation sickness."""

from datetime import datetime

from longbox.engine.core.calendar import DAY, MINUTE, WEEK
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.damage import is_harmless
from longbox.engine.games.bash.combat.wounds import MORTAL_WOUND, change_most_hits, die, end_quietly
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure
from longbox.engine.games.bash.traits.gather import has_flag
from longbox.engine.games.bash.traits.questions import Blow, Stretch, Subject, Test
from longbox.engine.games.bash.traits.timers import at_its_end
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Character, Effect, GameState, Part, Play, Step, say
from longbox.events.vocabulary import EffectEnded

RATES = ("rest", "rest-unconscious", "rest-lethal")
RADIATION, EXPOSURE = "radiation-sickness", Tally("minutes of radiation sickness")


@hooks.FIGURE("sickbay", on=RATES)
@hooks.FIGURE("first-aid", on="rest")
@hooks.FIGURE("surgery", on="rest-unconscious")
def speeds_rest(trait: Trait, subject: Subject) -> Figure:
    return Figure(times=value_of(trait, subject, "times"))


@hooks.DUE("surgery", on="woke")
@hooks.DUE("first-aid", on="hurt")
def ends_care(trait: Trait, subject: Subject) -> EffectEnded | None:
    return EffectEnded(subject.who.id, trait.rule, quiet=True) if trait.rule in subject.who.effects else None


@hooks.FIGURE("first-aid", on="rest-unconscious")
def aids_the_unconscious(trait: Trait, subject: Subject) -> Figure | None:
    return None if "surgery" in subject.who.effects else speeds_rest(trait, subject)


@hooks.FIGURE("first-aid", on="rest-lethal")
def aids_lethal_wounds(trait: Trait, subject: Subject) -> Figure | None:
    return None if "convalescing" in subject.who.effects else speeds_rest(trait, subject)


@hooks.DUE("first-aid", on="healed")
def ends_at_full_hits(trait: Trait, subject: Subject) -> EffectEnded | None:
    return ends_care(trait, subject) if subject.who.hits >= subject.who.sheet.hits else None


@hooks.FIGURE("convalescing", on="rest-lethal-minutes")
def sets_lethal_period(trait: Trait, subject: Subject) -> Figure:
    return Figure(instead=RULEBOOK.values(subject.state, "convalescing")["days"] * DAY)


@hooks.DUE("convalescing", on="healed")
def ends_once_mended(trait: Trait, subject: Subject) -> EffectEnded | None:
    return None if subject.who.lethal else ends_care(trait, subject)


def die_of_wounds(play: Play, who: Character, wound: Effect) -> None:
    die(play, who, say("bash.wounds.of-wounds"))


at_its_end(MORTAL_WOUND, die_of_wounds)


@hooks.ROLL(RADIATION)
def saps_brawn(trait: Trait, test: Test) -> Part | None:
    if "brawn" not in test.tags or not _sickens(test.state, test.who):
        return None
    return Part(say("bash.parts.radiation"), dice=RULEBOOK.values(test.state, RADIATION)["brawn_dice"])


@hooks.BEFORE(RADIATION)
def spares_the_immune(trait: Trait, stretch: Stretch) -> Step | None:
    if _sickens(stretch.state, stretch.who) and DEAD not in stretch.who.effects:
        return None
    return lambda play: effects.end(play, stretch.who, RADIATION, say("bash.wounds.immune"))


@hooks.DEADLINE(RADIATION)
def next_weakening(trait: Trait, stretch: Stretch) -> datetime:
    """While they are hurt, each week may change when they fall or wake. Otherwise only the last one matters."""
    who, a_week = stretch.who, RULEBOOK.values(stretch.state, RADIATION)["hits_a_week"]
    weeks = 1 if who.hits < who.sheet.hits else -(-who.sheet.hits // a_week)
    minutes = weeks * WEEK - EXPOSURE.get(stretch.state, who)
    return stretch.start + min(minutes * MINUTE, stretch.end - stretch.start)


@hooks.TIME(RADIATION)
def worsens_weekly(trait: Trait, stretch: Stretch) -> Step | None:
    who, a_week = stretch.who, RULEBOOK.values(stretch.state, RADIATION)["hits_a_week"]
    before = EXPOSURE.get(stretch.state, who)
    weeks, minutes = divmod(before + (stretch.end - stretch.start) // MINUTE, WEEK)

    def worsen(play: Play) -> None:
        EXPOSURE.set(play, who, minutes)
        fatal = weeks * a_week >= who.sheet.hits
        if lost := min(weeks * a_week, who.sheet.hits - 1):  # a sheet keeps at least one Hit
            change_most_hits(play, who, -lost, say("bash.wounds.from-radiation"))
        if fatal:
            die(play, who, say("bash.wounds.of-radiation"))
            end_quietly(play, who, RADIATION)

    return worsen if DEAD not in who.effects and _sickens(stretch.state, who) else None


def _sickens(state: GameState, who: Character) -> bool:
    proof = is_harmless(Blow(state, who, frozenset(["radiation"])))
    return not proof and not has_flag(state, who, hooks.NEVER_SICKENS)
