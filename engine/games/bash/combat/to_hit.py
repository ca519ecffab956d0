"""One attack on one target: the attack and defense rolls, cover, hit or miss, and what a hit sets off.

It names no power or trait.
"""

from msgspec.structs import replace

from longbox.engine.games.bash.combat.damage import Salvo, barriers_of, strike
from longbox.engine.games.bash.combat.means import HELPFUL, IMPOSED, title_of
from longbox.engine.games.bash.part_rules import part
from longbox.engine.games.bash.rolls.roll import formula_of, oppose, recalled, roll_by, stand_on, stat_part, to_beat
from longbox.engine.games.bash.rolls.standard_dice import AVERAGE, Formula
from longbox.engine.games.bash.sides import is_hero, is_minion
from longbox.engine.games.bash.traits.answers import Guard, Means, Result, Wound
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.games.bash.traits.hooks import AGAINST, FOLLOWS, GUARD, INSTEAD, LANDS, MISSES
from longbox.engine.games.bash.traits.occupants import helm
from longbox.engine.games.bash.traits.questions import Act, Blow, Exchange, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics.effects import standing
from longbox.engine.rulebook.hooks import Traits
from longbox.engine.toolkit import Character, GameState, Play, say
from longbox.events.vocabulary import Attacked

HELPLESS, _NOUGHT = Result(0, hopeless=True), Result(0)
ON_GUARD, FALLEN = Guard(), Guard(helpless=True, why=say("bash.acts.is-down"))


def attack_test(state: GameState, who: Character, target: Character | None, means: Means) -> Test:
    tags = means.tags | ({means.hit_stat, Tag.POWER} if means.power else {means.hit_stat})
    return _opposed(
        Test(state, who, "attack", tags, (stat_part(state, who, means.hit_stat), *means.hit), target, means)
    )


def defense_test(state: GameState, who: Character, attacker: Character | None, means: Means) -> Test:
    """Defense, Mental Defense, or the bare stat that resists this means."""
    if Tag.MENTAL in means.tags or means.against == "mind":
        name, tags = "mind", {"mind", Tag.MENTAL_DEFENSE}
    else:
        name, tags = (means.against, {means.against}) if means.against else ("agility", {"agility", "dodge"})
    base = (stat_part(state, who, name), *means.defense)
    return _opposed(Test(state, who, "defense", means.tags | tags, base, attacker, means))


def _attack(state: GameState, who: Character, target: Character, means: Means) -> Formula:
    return formula_of(attack_test(state, who, target, means))


def _defense(state: GameState, who: Character, attacker: Character, means: Means) -> Formula:
    return formula_of(defense_test(state, who, attacker, means))


def throw(play: Play, test: Test, slot: int = 0, *, twice: bool = False) -> Result:
    return _throw_by(play, test.who, test.foe, formula_of(test), slot, twice)


def aim(play: Play, who: Character, target: Character, means: Means, slot: int = 0) -> Result:
    """The roll to hit."""
    return _throw_by(play, who, target, recalled(_attack, play.state, who, target, means), slot)


def _throw_by(
    play: Play, who: Character, foe: Character | None, formula: Formula, slot: int, twice: bool = False
) -> Result:
    """Minions roll to attack and defend against anyone but a Hero."""
    if is_minion(helm(play.state, who)) and foe is not None and is_hero(helm(play.state, foe)):
        return stand_on(play, who, formula, AVERAGE)
    return roll_by(play, who, formula, slot, "", twice)


def guard_of(state: GameState, target: Character, attacker: Character | None, means: Means) -> Guard:
    theirs, guards = traits_of(state, target), ()
    if GUARD in theirs.answers or GUARD in means.traits.answers:
        blow = Blow(state, target, means.tags, attacker, means)
        guards = (*GUARD.ask(theirs, blow), *GUARD.ask(means.traits, blow, "own"))
    if not guards:
        return ON_GUARD if standing(target) else FALLEN
    helpless = not standing(target) or any(guard.helpless for guard in guards)
    why = next((guard.why for guard in guards if guard.why), "") if standing(target) else FALLEN.why
    return Guard(helpless, max(guard.margin for guard in guards), max(guard.shelter for guard in guards), why)


def margin_needed(means: Means, guard: Guard) -> int:
    """Cover makes a direct attack a called shot. Against a Burst it is `sheltered` instead."""
    return guard.margin if guard.margin > means.margin and Tag.BURST not in means.tags else means.margin


def sheltered(test: Test, guard: Guard) -> Test:
    covered = guard.shelter and test.means and Tag.BURST in test.means.tags
    return replace(test, base=(*test.base, part("cover", result=guard.shelter))) if covered else test


def blow_of(rolled: Exchange) -> Blow:
    means = rolled.means
    lethal = Tag.LETHAL in means.tags
    return Blow(
        rolled.state, rolled.target, means.tags, rolled.who, means, rolled.margin, lethal, rolled.slot, rolled.share
    )


def reached(rolled: Exchange) -> bool:
    """Whether a hit got to its target, past any barrier."""
    return bool(rolled.wound.landed) or not barriers_of(blow_of(rolled))


def exchange(play: Play, act: Act, target: Character, slot: int = 0, aimed: Result | None = None) -> bool:
    """The whole of it, from the attack roll or with one already made. True if it hit."""
    aimed = aimed or aim(play, act.who, target, act.means, slot)
    hit, rolled = to_hit(play, act, target, aimed, slot)
    conclude(play, rolled, hit)
    return hit


def to_hit(play: Play, act: Act, target: Character, aimed: Result, slot: int = 0) -> tuple[bool, Exchange]:
    state, who, means = play.state, act.who, act.means
    guard = guard_of(state, target, who, means)
    if guard.helpless:
        play.tell(target, "bash.acts.helpless", why=guard.why)
        dodged = HELPLESS
    elif guard.shelter:
        dodged = throw(play, sheltered(defense_test(state, target, who, means), guard), slot)
    else:
        dodged = _throw_by(play, target, who, recalled(_defense, state, target, who, means), slot)
    margin = margin_needed(means, guard)
    hit = oppose(play, who, aimed, target, dodged, title_of(act), margin=margin, kind=Attacked)
    least = to_beat(who, target, _NOUGHT, margin)
    return hit, Exchange(
        state, who, target, means, aimed, dodged, slot, tactics=act.tactics, least=least, gang=act.gang
    )


def conclude(play: Play, rolled: Exchange, hit: bool, salvo: Salvo | None = None) -> None:
    play.witness(rolled)
    if rolled.gang:
        from longbox.engine.games.bash.combat.gangs import conclude_for_gang

        conclude_for_gang(play, rolled, hit, salvo)
        return
    met = traits_of(play.state, rolled.target)
    if hit:
        rolled = land(play, rolled, salvo)
        for means in rolled.means.linked:
            land(play, replace(rolled, means=means, wound=Wound()))
    elif MISSES in rolled.means.traits.answers:
        play.follow(MISSES.ask(rolled.means.traits, rolled))
    react(play, rolled, hit, met)


def react(play: Play, rolled: Exchange, hit: bool, met: Traits) -> None:
    """What the two sides' own rules make of a hit or a miss. `met` is the target's traits before the blow landed."""
    state = play.state
    if rolled.who.id in state.characters and rolled.target.id in state.characters:
        own = traits_of(state, rolled.who)
        if FOLLOWS in own.answers and (steps := FOLLOWS.ask(own, rolled, "hit" if hit else "missed")):
            play.follow(steps)
        if FOLLOWS in met.answers and (steps := FOLLOWS.ask(met, rolled, "struck" if hit else "dodged")):
            play.follow(steps)


def land(play: Play, rolled: Exchange, salvo: Salvo | None = None) -> Exchange:
    """What a hit does: its damage, or whatever takes the place of that, and then the rest."""
    means = rolled.means
    if INSTEAD in means.traits.answers and (instead := INSTEAD.ask(means.traits, rolled)):
        rolled = replace(rolled, wound=instead[-1](play))
    elif means.harm:
        rolled = replace(rolled, wound=salvo.strike(play, blow_of(rolled)) if salvo else strike(play, blow_of(rolled)))
    elif IMPOSED in means.tags or HELPFUL in means.tags:
        from longbox.engine.games.bash.combat.use_power import work

        targets = (rolled.target,) if IMPOSED in means.tags else ()
        work(play, Act(play.state, rolled.who, means.power, targets, rolled.tactics, means))
    if LANDS in means.traits.answers and rolled.target.id in play.state.characters:
        play.follow(LANDS.ask(means.traits, rolled))
    return rolled


def _opposed(test: Test) -> Test:
    """With whatever the foe's traits do to it."""
    if test.foe is None:
        return test
    parts = AGAINST.ask(traits_of(test.state, test.foe), test, test.label)
    return replace(test, base=(*test.base, *parts)) if parts else test
