"""Starting Karma, adjusting Health and age when a sheet changes, and what happens as a scene ends."""

from longbox.engine.games.case import ABILITIES, KARMA, SYSTEM, credit
from longbox.engine.games.case.clock import aftermath
from longbox.engine.games.case.extras import SheetExtra
from longbox.engine.mechanics import pools
from longbox.engine.mechanics.ages import settle_age
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.roles import cast_of
from longbox.engine.toolkit import Character, Play, say
from longbox.events.vocabulary import Healed

POOLS = (KARMA,)


def welcome(play: Play, who: Character) -> None:
    given, usual = SheetExtra.of(who.sheet), sum(who.stats[name] for name in ABILITIES[4:])
    pools.gain(play, who, KARMA, usual if given.karma is None else given.karma, say("case.karma.opening"))
    if given.karma is None or given.health is None:
        credit(play, "health-and-karma")


def settle(play: Play, who: Character) -> None:
    """A lower Health on the sheet knocks nobody out."""
    settle_age(play, who)
    if who.hits < (least := int(standing(who))):
        play.emit(Healed(who.id, least - who.hits, least, reason=say("case.life.new-sheet")))


def span_ends(play: Play, span: str) -> None:
    if span == "scene":
        for who in cast_of(play.state, SYSTEM):
            aftermath(play, who)
