"""Optional dice rules: static soak and defense, gritty combat, banking doubles, and the entries for variant dice."""

from longbox.engine.games.bash.rolls.roll import other_dice
from longbox.engine.games.bash.rolls.standard_dice import AVERAGE, SOAK_AVERAGE
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.sides import is_hero, is_minion
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, Section
from longbox.engine.games.bash.traits.questions import Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import say


@hooks.STANDS("static-soak", "gritty-combat", on="soak", steady=True)
def fixes_soak(trait: Trait, test: Test) -> int:
    return SOAK_AVERAGE


@hooks.STANDS("static-defense", on="defense", steady=True)
def fixes_defense(trait: Trait, test: Test) -> int | None:
    """Acrobatics against a Burst is a skill check, and is still rolled."""
    return None if Tag.SKILL in test.tags or (test.foe and is_minion(test.foe)) else AVERAGE


@hooks.DAMAGE_EXPLODES("gritty-combat")
def explodes_for_minions(trait: Trait, subject: Subject) -> bool:
    return is_minion(subject.who)


@hooks.BANKS_DOUBLES("banking-doubles")
def lets_heroes_bank(trait: Trait, subject: Subject) -> bool:
    return is_hero(subject.who)


@hooks.FIGURE("xp-for-hero-die", on="xp-a-die")
def prices_die_in_xp(trait: Trait, subject: Subject) -> Figure | None:
    return Figure(instead=value_of(trait, subject, "xp")) if is_hero(subject.who) else None


@hooks.SHOWS("fudge-dice")
def shows_fudge_hits(trait: Trait, subject: Subject) -> Section | None:
    who, mechanic = subject.who, other_dice(subject.state)
    if mechanic is None:
        return None
    hits, most = who.hits / mechanic.hits_a_point, who.sheet.hits / mechanic.hits_a_point
    return say("bash.options.fudge-hits"), [say("bash.options.hits-of", hits=hits, most=most)]
