"""Rolling with a partner's better stat, as in teamwork.

The roll has the partner's modifiers, and none of the roller's.
"""

from itertools import chain

from msgspec.structs import replace

from longbox.engine.games.bash import STATS
from longbox.engine.games.bash.part_rules import MUSCLE, part
from longbox.engine.games.bash.rolls.roll import muscle_parts, own_parts, stat_part
from longbox.engine.games.bash.rolls.standard_dice import AVERAGE, RollTerms
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.games.bash.traits.hooks import PARTNERS, ROLL
from longbox.engine.games.bash.traits.questions import Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.toolkit import Character, Part


def best_of_team(test: Test, own: list[Part]) -> list[Part]:
    """The parts with the best average. The roller's own win a tie."""
    state = test.state
    team = chain(*PARTNERS.ask(traits_of(state, test.who), Subject(state, test.who)))
    lent = (parts for partner in team if (parts := _lent(test, partner)))
    return max((own, *lent), key=lambda parts: RollTerms.of(state, test.label, parts).result(AVERAGE))


def _resting_on(test: Test, stat: Part) -> tuple[Part, ...]:
    """The roll's base with another stat, against which any capped bonus is measured afresh."""
    capped = [each for each in test.means.capped if each.label == test.label] if test.means else []
    rest = (each for each in test.base[1:] if all(each.source != bonus.source for bonus in capped))
    return (stat, *rest, *chain(*(bonus.parts(stat.multiplier) for bonus in capped)))


def _lent(test: Test, partner: Character) -> list[Part]:
    """None if the roll rests on no stat. The power that is used keeps its own modifiers."""
    if test.base and test.base[0].rule in STATS:
        base = _resting_on(test, stat_part(test.state, partner, test.base[0].rule))
    elif test.label == "damage" and test.tags >= {Tag.WEAPON, Tag.MUSCLE}:
        base = (*(each for each in test.base if each.rule != MUSCLE), *muscle_parts(test.state, partner))
    else:
        return []
    theirs = replace(test, who=partner, base=base)
    return [*own_parts(theirs), *(ROLL.ask(test.means.traits, theirs) if test.means else ()), part("teamwork")]
