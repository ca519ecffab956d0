"""The Time & Space power's greater use: travelling through time.

The campaign's clock stays where it is.
"""

import re

from longbox.engine.core.names import pick
from longbox.engine.games.bash import purses
from longbox.engine.games.bash.rolls.roll import meets, roll
from longbox.engine.games.bash.rules.cosmic.requirements import no_target
from longbox.engine.games.bash.rules.figures import values_of
from longbox.engine.games.bash.rules.powers.power_pools import make_known
from longbox.engine.games.bash.traits.questions import Act, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import pools
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Part, Play, Refusal, say

YEAR = 365 * 24 * 3600
UNITS = {
    "seconds": 1,
    "minutes": 60,
    "hours": 3600,
    "days": 86400,
    "weeks": 7 * 86400,
    "months": YEAR // 12,
    "years": YEAR,
    "decades": 10 * YEAR,
    **dict.fromkeys(("centuries", "century"), 100 * YEAR),
    **dict.fromkeys(("millennia", "millennium"), 1000 * YEAR),
    **dict.fromkeys(("millions of years", "million years"), 10**6 * YEAR),
    **dict.fromkeys(("billions of years", "billion years"), 10**9 * YEAR),
}


def travel(play: Play, trait: Trait, act: Act) -> None:
    """A miss goes as near as the roll allows."""
    no_target(act)
    state, who, values = play.state, act.who, values_of(trait, play)
    written = re.fullmatch(r"([0-9]{1,10})? ?([a-z ]+)", act.tactics["travel"].lower().replace(",", ""))
    if not written:
        raise Refusal("bash.greater-uses.how-far")
    count, unit = int(written[1] or 1), written[2]
    seconds = max(1, count) * pick(unit, UNITS, say("bash.greater-uses.length-of-time"))
    future = "future" in act.tactics
    harder = values["future"] if future and "return" not in act.tactics else 0
    marks = {band: mark + harder for band, mark in values["difficulty"].items()}
    band = next(band for band in marks if UNITS[band] <= seconds)
    pools.pay(play, purses.points(state, who), 1, say("bash.greater-uses.time-travel-cost"))
    test = Test(state, who, "check", frozenset([Tag.POWER]), (Part(trait.name, trait.level),), None, act.means)
    rolled = roll(play, test, of=trait.name)
    if arrived := meets(play, who, rolled, [marks[band]], trait.name):
        play.tell(who, "bash.greater-uses.time-travel", length=act.tactics["travel"], future=future)
    else:
        reached = [each for each, mark in marks.items() if rolled.result >= mark] or list(marks)[:1]
        play.tell(who, "bash.greater-uses.overshot", length=reached[-1], future=future)
    if "drift" in act.tactics and arrived:
        pools.pay(play, purses.setbacks(state, who, None), 1, say("bash.greater-uses.astray"))
        least, most = count / values["drift"], count * values["drift"]
        play.tell(who, "bash.greater-uses.drift", least=least, most=most, unit=unit)
    make_known(play, who, trait.rule)
