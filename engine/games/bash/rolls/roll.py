"""Making any roll: gathering its multiplier and bonuses, throwing the dice, and judging success, failure and ties."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from longbox.engine.games.bash import BEYOND, RULEBOOK, UNARMED_NAME, part_rules
from longbox.engine.games.bash.part_rules import part
from longbox.engine.games.bash.rolls.standard_dice import (
    HALVED,
    ONE_DIE,
    TWO_DICE,
    TWO_PLAIN_DICE,
    Formula,
    RollTerms,
    Thrown,
    formula_from,
)
from longbox.engine.games.bash.sides import half, heroism
from longbox.engine.games.bash.traits.answers import NOTHING, Means, Result
from longbox.engine.games.bash.traits.gather import has_flag, stat, traits_of
from longbox.engine.games.bash.traits.hooks import BANKS_DOUBLES, DAMAGE_EXPLODES, PARTNERS, ROLL, STANDS, WORKS
from longbox.engine.games.bash.traits.occupants import helm
from longbox.engine.games.bash.traits.questions import Act, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics.difficulties import judge
from longbox.engine.toolkit import Character, GameState, Part, Play, Wording
from longbox.events.vocabulary import Attacked, Judged, Stood

if TYPE_CHECKING:
    from longbox.engine.games.bash.rolls.variant_dice import Mechanic


COMBAT_ROLLS = ("attack", "defense", "damage", "soak")
FORMULAS_KEPT = 128  # with one character's traits: four rolls for each foe, state of that foe and means
Foe = TypeVar("Foe", bound=Character | None)
_DICE = "dice"  # the category of the options that replace 2d6


def other_dice(state: GameState) -> Mechanic | None:
    """What takes the place of 2d6 in this campaign, if anything does."""
    if not state.rules:
        return None
    if _DICE not in state.memos:
        state.memos[_DICE] = None
        for rule in state.rules:
            if rule in RULEBOOK and RULEBOOK[rule].category == _DICE:
                from longbox.engine.games.bash.rolls.variant_dice import mechanic_for

                state.memos[_DICE] = mechanic_for(state, rule)
    return state.memos[_DICE]


def stat_part(state: GameState, who: Character, name: str) -> Part:
    return _stat_part(name, stat(state, who, name))


@lru_cache(maxsize=256)
def _stat_part(name: str, level: int) -> Part:
    return Part(name.title(), level, rule=name)


def muscle_parts(state: GameState, who: Character) -> tuple[Part, ...]:
    """What their Brawn adds to the damage of a hand weapon."""
    arms = RULEBOOK.values(state, "arms")
    bonus = min(arms["a_brawn"] * stat(state, who, "brawn"), arms["most_from_brawn"])
    return (Part("Brawn", result=bonus, rule=part_rules.MUSCLE),) if bonus else ()


def parts_of(test: Test) -> list[Part]:
    """Every contribution to a roll: all the roller's, or all a partner's whose figure is better."""
    if test.complete:
        return list(test.base)
    parts = own_parts(test)
    if test.label in ("attack", "damage") and PARTNERS in traits_of(test.state, test.who).answers:
        from longbox.engine.games.bash.rolls.partner_stat import best_of_team

        return best_of_team(test, parts)
    return parts


def own_parts(test: Test) -> list[Part]:
    traits = traits_of(test.state, test.who)
    if ROLL not in traits.answers:
        return [*test.base]
    return [*test.base, *ROLL.ask(traits, test, test.label), *ROLL.ask(traits, test)]


def terms_of(test: Test) -> RollTerms:
    return RollTerms.of(test.state, test.label, parts_of(test))


def fixed_average(test: Test) -> int:
    """What a rule has them take in place of the dice; 0 if they roll."""
    traits = traits_of(test.state, test.who)
    return averages[0] if STANDS in traits.answers and (averages := STANDS.ask(traits, test, test.label)) else 0


def static_figure(test: Test, average: int) -> int:
    terms = terms_of(test)
    result, mechanic = terms.result(terms.average(average)), other_dice(test.state)
    return mechanic.static(test.label, result).shown if mechanic else result


def formula_of(test: Test) -> Formula:
    return formula_from(test.state, test.who, test.label, parts_of(test), test.tags, fixed_average(test))


def recalled(
    work_out: Callable[[GameState, Character, Foe, Means], Formula],
    state: GameState,
    who: Character,
    foe: Foe,
    means: Means,
) -> Formula:
    """What `work_out` gives. It is kept while both have the same traits, unless one of those is not steady."""
    own = traits_of(state, who)
    theirs = NOTHING.traits if foe is None else traits_of(state, foe)
    key = work_out, theirs.token, means.name
    if (known := own.memo.get(key)) and known[0] == means:
        return known[1]
    formula = work_out(state, who, foe, means)
    for traits in own, theirs, means.traits:
        if "" in traits.unsteady or formula.label in traits.unsteady:
            return formula
    own.memo[key] = means, formula
    if not known:
        kept: list[object] = own.memo.setdefault(Formula, [])
        kept.append(key)
        if len(kept) > FORMULAS_KEPT:
            del own.memo[kept.pop(0)]
    return formula


def stand(play: Play, test: Test, average: int) -> Result:
    """Take a fixed figure in place of the dice."""
    return stand_on(play, test.who, formula_of(test), average)


def stand_on(play: Play, who: Character, formula: Formula, average: int) -> Result:
    formula = _modified(play, who, formula)
    label, terms = formula.label, formula.terms
    if terms.bonus >= BEYOND:
        return _beyond(play, who, label)
    average = terms.average(average)
    shown = terms.result(average)
    result = Result(shown, hopeless=average + terms.dice <= 0)
    if mechanic := other_dice(play.state):
        result = mechanic.static(label, shown)
        shown = result.shown
    play.emit(Stood(who.id, label, average, shown, terms.multiplier, terms.dice, terms.bonus, formula.parts))
    return result


def roll(play: Play, test: Test, *, slot: int = 0, of: Wording = "", twice: bool = False) -> Result:
    """With `twice`, the better of two throws is kept."""
    return roll_by(play, test.who, formula_of(test), slot, of, twice)


def roll_parts(
    play: Play,
    who: Character,
    label: str,
    parts: Sequence[Part],
    *,
    slot: int = 0,
    of: Wording = "",
    typed: bool = False,
) -> Result:
    """A roll to which their traits add nothing. Dice that were `typed` are 2d6 whatever the campaign uses."""
    return roll_by(play, who, formula_from(play.state, who, label, parts, typed=typed), slot, of)


def roll_by(
    play: Play, who: Character, formula: Formula, slot: int = 0, of: Wording = "", twice: bool = False
) -> Result:
    if formula.average:
        return stand_on(play, who, formula, formula.average)
    if play.command.mods:
        formula = _modified(play, who, formula)
    label = formula.label
    if formula.terms.bonus >= BEYOND:
        return _beyond(play, who, label)
    thrown = Thrown(who, label, of, formula.tags, formula.dice, formula.parts, formula.terms)
    if play.state.rules and not formula.typed:
        thrown = _under_options(play, thrown, twice)
    thrown.faces, source = play.dice.throw(who.id, label, slot, thrown.dice)
    # Throws are logged in the order thrown, which `verify` follows.
    unkept = None
    if twice:
        faces, again = play.dice.throw(who.id, label, slot, thrown.dice)
        unkept = thrown.discarded(faces, again, slot)
        if thrown.worth(faces) > thrown.worth(thrown.faces):
            play.emit(thrown.discarded(thrown.faces, source, slot))
            thrown.faces, source, unkept = faces, again, None
    if play.unapplied and (spent := play.amendments(who, label, slot)):
        from longbox.engine.games.bash.rolls import apply_spends

        source, slot = apply_spends.reroll(play, thrown, spent, source, slot)
        apply_spends.apply(play, thrown, spent)
    if label == "check" and HALVED in formula.parts:
        _halve(thrown)
    result = thrown.outcome()
    play.emit(thrown.event(result, source, slot))
    if unkept:
        play.emit(unkept)
    if Tag.POWER in formula.tags and WORKS.answers(traits := traits_of(play.state, who), "rolled"):
        for works in WORKS.ask(traits, Act(play.state, who, faces=result.faces), "rolled"):
            if not works(play):
                return Result(0, result.faces, hopeless=True)
    return result


def situation(play: Play, who: Character, label: str) -> Part:
    """The Narrator's modifiers on one roll."""
    theirs = (mod for mod in play.command.mods if mod.bears_on(who.id, label))
    return part("situation", sum(mod.multiplier for mod in theirs), play.modifier(who, label))


def meets(play: Play, who: Character, result: Result, tiers: Sequence[int], what: Wording = "") -> bool:
    """Judge a roll by the rulebook's difficulties, in the units of the dice that were rolled."""
    if mechanic := other_dice(play.state):
        needed = [mechanic.needed(tier) for tier in tiers]
        return judge(play, who, mechanic.shown(result), needed, what, hopeless=result.hopeless)
    return judge(play, who, result.result, tiers, what, hopeless=result.hopeless)


def to_beat(who: Character, foe: Character, theirs: Result, margin: int = 0) -> int:
    """The least result that wins, by `margin`. On a tie the more heroic wins, and between equals `foe` holds."""
    if theirs.hopeless and not margin:
        return 0
    return theirs.result + (margin or (0 if heroism(who) > heroism(foe) else 1))


def oppose(
    play: Play,
    who: Character,
    mine: Result,
    foe: Character,
    theirs: Result,
    what: Wording,
    *,
    margin: int = 0,
    kind: type[Judged] = Judged,
) -> bool:
    """Log whether `who` wins."""
    if mine.result == BEYOND == theirs.result:
        play.tell(who, "bash.checks.stalemate", foe)
        return False
    sure = mine.sure - theirs.sure
    if (mechanic := other_dice(play.state)) and mechanic.rolled(mine, theirs):
        mine, theirs, needed = mechanic.contest(mine, theirs, margin, favoured=heroism(who) > heroism(foe))
    else:
        needed = to_beat(who, foe, theirs, margin)
    won = not mine.hopeless and mine.result >= needed
    if sure:  # no points can turn it
        won, short = sure > 0, 0
    elif won:
        short = 0 if theirs.hopeless else mine.result - needed + 1
    else:
        short = 0 if mine.hopeless else needed - mine.result
    verdict = (who.id, mine.result, theirs.result, won, short, foe.id, what)
    play.emit(Attacked(*verdict, unarmed=True) if kind is Attacked and what == UNARMED_NAME else kind(*verdict))
    return won


def _under_options(play: Play, thrown: Thrown, twice: bool) -> Thrown:
    state, who = play.state, thrown.who
    if mechanic := other_dice(state):
        return mechanic.throwing(thrown)
    if thrown.label == "damage" and has_flag(state, who, DAMAGE_EXPLODES):
        thrown.dice = TWO_DICE if thrown.terms.multiplier else ONE_DIE
    if play.dice.unused and not twice and may_bank(state, who, thrown.label) and _is_bare_pair(play, thrown):
        from longbox.engine.games.bash.rolls.apply_spends import bank

        thrown.dice = TWO_PLAIN_DICE
        bank(play, thrown)
    return thrown


def may_bank(state: GameState, who: Character, label: str) -> bool:
    return label in COMBAT_ROLLS and has_flag(state, helm(state, who), BANKS_DOUBLES)


def _is_bare_pair(play: Play, thrown: Thrown) -> bool:
    """Real doubles that were entered without a third die."""
    entered = [real for real in play.dice.unused if real.label == thrown.label and real.who in (thrown.who.id, "")]
    faces = max(entered, key=lambda real: bool(real.who)).faces if entered else ()
    return thrown.dice is TWO_DICE and len(faces) == 2 and faces[0] == faces[1]


def _halve(thrown: Thrown) -> None:
    points = sum(each.result for each in thrown.parts if each.rule in (part_rules.HERO_POINTS, part_rules.SETBACKS))
    whole = max(0, thrown.outcome().result - points)
    thrown.remove(HALVED.rule)
    thrown.add(replace(HALVED, result=half(whole, thrown.who) - whole))


def _beyond(play: Play, who: Character, label: str) -> Result:
    play.tell(who, "bash.checks.beyond", label=label)
    return Result(BEYOND)


def settled(play: Play, who: Character, label: str, parts: Sequence[Part]) -> tuple[Sequence[Part], RollTerms]:
    """A roll's parts and terms, after the Narrator's modifiers and then the cap."""
    formula = _modified(play, who, formula_from(play.state, who, label, parts))
    return formula.parts, formula.terms


def _modified(play: Play, who: Character, formula: Formula) -> Formula:
    if play.command.mods and ((extra := situation(play, who, formula.label)).dice or extra.multiplier):
        parts = (*formula.given, extra)
        return formula_from(play.state, who, formula.label, parts, formula.tags, formula.average, formula.typed)
    return formula


def multiplier(test: Test) -> int:
    return sum(part.multiplier for part in parts_of(test))
