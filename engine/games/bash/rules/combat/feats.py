"""The moves for lifting a weight, creeping, and reaching top speed."""

from longbox.engine.core import tactics
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat import distances
from longbox.engine.games.bash.combat.checks import ACROBATICS, ability_test, roll_ability
from longbox.engine.games.bash.combat.damage import strike
from longbox.engine.games.bash.combat.quick_checks import check
from longbox.engine.games.bash.rolls.roll import meets, multiplier
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.gather import held_by
from longbox.engine.games.bash.traits.questions import Act, Blow, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Part, Play, say

PROWL = "Stealth/Prowl"


@hooks.USE("lift")
@step
def lifts(play: Play, trait: Trait, act: Act) -> None:
    """With no weight given, they lift all that they can."""
    most = distances.lift(play.state, act.who)
    pounds = (
        tactics.number(act.tactics, "pounds") + distances.POUNDS_A_TON * tactics.number(act.tactics, "tons") or most
    )
    if pounds > most:
        play.forbid(act.who, "bash.feats.too-heavy", most=distances.weight(most))
    play.tell(act.who, "bash.feats.lifted", weight=distances.weight(pounds))


@hooks.USE("creep")
@step
def creeps(play: Play, trait: Trait, act: Act) -> None:
    state, who = play.state, act.who
    most = distances.creep(state, who)
    if (squares := tactics.number(act.tactics, "squares", most)) > most:
        play.forbid(who, "bash.feats.too-fast-to-creep", most=most)
    play.tell(who, "bash.feats.crept", squares=squares)
    rolled = roll_ability(play, who, PROWL, {})
    if "vs" in act.tactics:
        meets(play, who, rolled, [tactics.number(act.tactics, "vs")], PROWL)


@hooks.USE("top-speed")
@step
def reaches_top_speed(play: Play, trait: Trait, act: Act) -> None:
    state, who = play.state, act.who
    mph, squares = distances.top_speed(state, who)
    if not mph:
        play.forbid(who, "bash.feats.no-top-speed")
    play.tell(who, "bash.feats.top-speed", mph=mph, squares=squares)
    if "obstacle" not in act.tactics:
        return
    given = act.tactics["obstacle"]
    difficulty = tactics.number(act.tactics, "obstacle") if given else value_of(trait, act, "difficulty")
    what = say("bash.feats.swerve")
    test, twice = _best_way_round(act)
    if check(play, test, [difficulty], what if given else say("bash.powers.house-difficulty", what=what), twice=twice):
        return
    crash = RULEBOOK.values(state, "crash")
    blow = Blow(state, who, frozenset([Tag.PHYSICAL, Tag.NO_KNOCK_BACK]))
    strike(play, blow, [Part(say("bash.feats.obstacle"), min(crash["most"], mph // crash["mph"]))])


def _best_way_round(act: Act) -> tuple[Test, bool]:
    """Athletics, or the level of a Super Movement power if that is higher. A specialty rolls twice."""
    state, who = act.state, act.who
    powers = (held.power for held in held_by(state, who).values() if "momentum" in held.qualities and not held.barred)
    tests = [Test(state, who, "check", frozenset([Tag.POWER]), (Part(each.name, each.level),)) for each in powers]
    ways = (ability_test(state, who, ACROBATICS, {}), *((test, False) for test in tests))
    return max(ways, key=lambda way: multiplier(way[0]))
