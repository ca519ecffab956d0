"""Paying for Hero Points, Setbacks, Hero Dice, rerolls and banked doubles, and adding them to the roll.

This happens as the action is decided again.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from longbox.engine.core.command import Amendment
from longbox.engine.core.dice import Pattern
from longbox.engine.games.bash import RULEBOOK, part_rules, purses, pushing
from longbox.engine.games.bash.part_rules import part
from longbox.engine.games.bash.rolls.roll import may_bank
from longbox.engine.games.bash.rolls.spend_kinds import Kind, bought_by, is_pushed
from longbox.engine.games.bash.rolls.standard_dice import Thrown
from longbox.engine.games.bash.rolls.variant_hands import Hand
from longbox.engine.games.bash.sides import is_hero
from longbox.engine.games.bash.traits.gather import figure
from longbox.engine.games.bash.traits.occupants import helm
from longbox.engine.games.bash.traits.perks import take_perk, unused_perk
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.history.rolls_in_action import REROLL, other_slot
from longbox.engine.mechanics import pools
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.toolkit import Character, GameState, Part, Play, Refusal, say
from longbox.events.vocabulary import DiceSource


def reroll(
    play: Play, thrown: Thrown, amendments: Sequence[Amendment], source: DiceSource, slot: int
) -> tuple[DiceSource, int]:
    """Make any reroll among them, and return the source and slot of the throw that is kept.

    New faces come from a slot of their own, so that the action's other rolls keep theirs.
    """
    amendment = next((each for each in amendments if each.kind == Kind.REROLL), None)
    if amendment is None:
        return source, slot
    cursed = _payer(play, amendment) is play.state.narrator
    if cursed and not take_perk(play, thrown.who, "curse"):
        play.forbid(thrown.who, "bash.spends.no-curse")
    elif not cursed:
        lucky = _payer(play, amendment) or thrown.who
        if not (take_perk(play, lucky, "specialty-reroll", amendment.label) or take_perk(play, lucky, "reroll")):
            play.forbid(lucky, "bash.spends.no-reroll")
    others = [real for real in play.dice.unused if real.label != REROLL or real.who != amendment.who]
    play.dice.unused = [replace(real, label=amendment.label) for real in play.dice.unused if real not in others][-1:]
    faces, how = play.dice.throw(amendment.who, amendment.label, other_slot(slot), thrown.dice)
    play.dice.unused = others
    if cursed and thrown.worth(faces) > thrown.worth(thrown.faces):
        play.emit(thrown.discarded(faces, how, other_slot(slot)))
        return source, slot
    play.emit(thrown.discarded(thrown.faces, source, slot))
    thrown.faces = faces
    return how, other_slot(slot)


def reroll_perk(state: GameState, who: Character, label: str) -> str:
    """The name of whatever would let them throw this roll again."""
    perk = unused_perk(state, who, "specialty-reroll", label) or unused_perk(state, who, "reroll")
    return perk.name if perk else ""


def apply(play: Play, thrown: Thrown, amendments: Sequence[Amendment]) -> None:
    for amendment in amendments:
        kind = bought_by(amendment.kind)
        if kind in (Kind.POINTS, Kind.SETBACK):
            _add_points(play, thrown, amendment)
        elif kind in (Kind.DIE, Kind.SUCCEED):
            _pay_for_die(play, thrown, amendment)
            (_add_die if kind == Kind.DIE else _succeed)(play, thrown, amendment)
        elif kind == Kind.NARRATION:
            _narrate(play, thrown, amendment.amount)
        elif kind in (Kind.BANK, Kind.CANCEL) and _exploded(thrown):
            (bank(play, thrown) if kind == Kind.BANK else _cancel(play, thrown, play.character(amendment.payer)))


def bank(play: Play, thrown: Thrown) -> None:
    if not may_bank(play.state, thrown.who, thrown.label):
        play.forbid(thrown.who, "bash.spends.cannot-bank", label=thrown.label)
    if extra := _exploded(thrown):
        thrown.add(part(part_rules.BANKED, dice=-extra))
    pools.gain(play, helm(play.state, thrown.who), purses.HERO_DICE, 1, say("bash.spends.banked-doubles"))
    purses.BANKED_DICE.add(play, helm(play.state, thrown.who))


def extra_die(dice: Pattern, faces: tuple[int, ...]) -> str:
    """A Hero Die explodes when it matches one of the first dice."""
    return "1d6!=" + ",".join(map(str, sorted(set(faces[: dice.count]))))


def paying(
    state: GameState, roller: Character, kind: Kind, payer: Character | None, foe: Character | None
) -> list[pools.Purse]:
    """The purses that points on `roller`'s roll come from, in order."""
    aid = purses.aid(state, payer, roller) if payer else None
    if kind == Kind.SETBACK:
        own = purses.setbacks(state, roller, foe, payer)
    elif payer and not aid:
        raise Refusal("bash.spends.cannot-aid", payer=payer.name, roller=roller.name)
    else:
        own = purses.points(state, payer or roller)
    return [*aid.purses, *own] if aid else own


def worth(state: GameState, roller: Character, payer: Character | None) -> int:
    """What each point adds to the result."""
    aid = purses.aid(state, payer, roller) if payer else None
    return aid.worth if aid else 1


def _exploded(thrown: Thrown) -> int:
    """What doubles added."""
    return 0 if isinstance(thrown, Hand) else sum(thrown.faces[thrown.dice.count :])


def _cancel(play: Play, thrown: Thrown, hero: Character) -> None:
    price = 1 + purses.surcharge(hero)
    reason = say("bash.spends.minions-doubles")
    pools.pay(play, purses.points(play.state, hero), price, reason, target=thrown.who.id, label="damage")
    thrown.add(part(part_rules.CANCELLED, dice=-_exploded(thrown)))


def _narrate(play: Play, thrown: Thrown, amount: int) -> None:
    who, most = thrown.who, figure(play.state, thrown.who, "narration", 0)
    if not most:
        play.forbid(who, "bash.spends.no-narration")
    elif not is_hero(helm(play.state, who)):
        play.forbid(who, "bash.spends.narrator-no-hero")
    elif amount + sum(each.result for each in thrown.parts if each.rule == part_rules.SELF_NARRATION) > most:
        play.forbid(who, "bash.spends.narration-limit", most=most)
    thrown.add(part(part_rules.SELF_NARRATION, result=amount))


def _add_points(play: Play, thrown: Thrown, amendment: Amendment) -> None:
    if isinstance(thrown, Hand):
        thrown.mechanic.check_points()
        thrown.mechanic.add_points(play, thrown, _points(play, thrown, amendment), amendment.slot)
    else:
        thrown.add(_points(play, thrown, amendment))


def _points(play: Play, thrown: Thrown, amendment: Amendment) -> Part:
    who, payer = thrown.who, _payer(play, amendment)
    kind = bought_by(amendment.kind)
    pushed = is_pushed(amendment.kind)
    spender = helm(play.state, who) if pushed else payer or who
    price = amendment.amount + (purses.surcharge(spender) if kind == Kind.POINTS else 0)
    if pushed:
        _push(play, thrown, price * pushing.cost(play.state, "point"))
    else:
        sources = paying(play.state, who, kind, payer, play.state.characters.get(amendment.detail))
        reason = say("bash.spends.on-roll", label=amendment.label)
        pools.pay(play, _chosen_first(sources, amendment), price, reason, target=who.id, label=amendment.label)
    change = amendment.amount * worth(play.state, who, payer)
    if kind == Kind.POINTS:
        return part(part_rules.HERO_POINTS, result=change)
    return part(part_rules.SETBACKS, result=-change if with_the_heroes(who) else change)


def _chosen_first(sources: list[pools.Purse], amendment: Amendment) -> list[pools.Purse]:
    if not amendment.pool:
        return sources
    chosen = [purse for purse in sources if amendment.pool in purse[1]]
    if not pools.balance(chosen):
        raise Refusal("bash.spends.pool-empty", pool=amendment.pool)
    return [*chosen, *(purse for purse in sources if amendment.pool not in purse[1])]


def _pay_for_die(play: Play, thrown: Thrown, amendment: Amendment) -> None:
    state, who, payer = play.state, thrown.who, _payer(play, amendment)
    if is_pushed(amendment.kind):
        _push(play, thrown, pushing.cost(state, "die"))
        return
    kind = Kind.POINTS if with_the_heroes(who) else Kind.SETBACK
    buying = paying(state, who, kind, payer, state.characters.get(amendment.detail))
    spender = payer if payer and kind == Kind.POINTS else who
    if spender is not who and worth(state, who, spender) > 1:
        raise Refusal("bash.spends.only-points", spender=spender.name, who=who.name)
    if amendment.pool and pools.balance(purses.dice(state, spender)):
        raise Refusal("bash.spends.has-a-die", spender=spender.name)
    buying, reason = _chosen_first(buying, amendment), say("bash.spends.on-roll", label=amendment.label)
    purses.pay_for_die(play, spender, reason, buying, target=who.id, label=amendment.label)


def _push(play: Play, thrown: Thrown, hits: int) -> None:
    """A driver strains for the rolls that rest on their handling."""
    who = helm(play.state, thrown.who)
    if who is not thrown.who and thrown.label in ("damage", "soak"):
        play.forbid(who, "bash.spends.push-vehicle", label=thrown.label)
    elif {Tag.SKILL, "mind"} <= thrown.tags:
        play.forbid(who, "bash.spends.push-mental")
    pushing.pay_for_now(play, who, hits)


def _add_die(play: Play, thrown: Thrown, amendment: Amendment) -> None:
    """Of several dice on one roll, the best counts."""
    rule = purses.die_rule(thrown.who)
    if isinstance(thrown, Hand):
        thrown.mechanic.add_die(play, thrown, rule, amendment.slot)
        return
    dice = extra_die(thrown.dice, thrown.faces)
    die = play.roll(thrown.who, "hero", dice, slot=amendment.slot, of=amendment.label, joins="bought")
    if die.result > sum(each.dice for each in thrown.parts if each.rule == rule):
        thrown.remove(rule)
        thrown.add(part(rule, dice=die.result))
        thrown.matched = len(die.faces) > 1


def _succeed(play: Play, thrown: Thrown, amendment: Amendment) -> None:
    """The amendment's amount is the result to reach. Where there is none, and no foe, the dice count as 20."""
    figures, rule = RULEBOOK.values(play.state, "hero-dice"), purses.die_rule(thrown.who)
    if Tag.SKILL not in thrown.tags and Tag.EXTENDED not in thrown.tags:
        raise Refusal("bash.spends.not-a-skill")
    terms, total = thrown.terms, sum(thrown.faces)
    untrained = Tag.UNTRAINED in thrown.tags
    if Tag.EXTENDED in thrown.tags or not (amendment.amount or amendment.detail or untrained):
        if isinstance(thrown, Hand):
            raise Refusal("bash.spends.no-sure-figure", mechanic=thrown.mechanic.name)
        thrown.add(part(rule, dice=max(0, figures["counts_as"] - total)))
        return
    wanted = figures["untrained_result"] if untrained else amendment.amount
    if isinstance(thrown, Hand):
        wanted = thrown.mechanic.needed(wanted) if untrained else wanted
        dice, reached = 0, thrown.outcome().shown
    else:
        dice = max(0, 1 - total - terms.dice)  # or the roll would fail whatever is added
        reached = (total + terms.dice + dice) * (terms.multiplier or 1) + terms.bonus
    thrown.sure = bool(amendment.detail) and not untrained
    if reached >= wanted and not (dice or thrown.sure):
        raise Refusal("bash.spends.already-enough", wanted=wanted)
    if isinstance(thrown, Hand):
        thrown.assure(rule, max(wanted, reached))
    else:
        thrown.add(part(rule, dice=dice, result=max(0, wanted - reached)))


def _payer(play: Play, amendment: Amendment) -> Character | None:
    if amendment.payer == play.state.narrator.id:
        return play.state.narrator
    return play.character(amendment.payer) if amendment.payer else None
