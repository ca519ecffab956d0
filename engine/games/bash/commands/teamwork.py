"""`teamwork` and `pool`: combining panels for one action, and putting Hero Points in the team's pool."""

from typing import Annotated

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.names import everyone, ids
from longbox.engine.games.bash.commands.arguments import bash_ids
from longbox.engine.games.bash.points import teams
from longbox.engine.games.bash.sides import in_bash
from longbox.engine.mechanics.effects import standing
from longbox.engine.toolkit import GameState, Play, say
from longbox.engine.verbs.parameters import Names, Number, flag
from longbox.engine.verbs.verb import plays


class Teamwork(Command, frozen=True, tag="teamwork"):
    who: tuple[str, ...]
    die: bool = False

    def decide(self, play: Play) -> None:
        teams.team_up(play, play.characters(self.who), die=self.die)


@plays("Playing", "teamwork Ember Bollard", example_options=["die"], rolls=True)
def teamwork(
    state: GameState, *names: Names, die: Annotated[bool, flag("Award the first a Hero Die for a fresh idea.")] = False
) -> Command:
    """Combine panels, so that the next attack or check uses the best of each."""
    members = map(in_bash, everyone(state, *names))
    return Teamwork(ids(who for who in members if standing(who) or not who.group), die)


class Pool(Command, frozen=True, tag="pool"):
    who: tuple[str, ...]
    amount: int

    def decide(self, play: Play) -> None:
        teams.chip_in(play, play.characters(self.who), self.amount)


@plays("Between fights", "pool Ember Bollard 2", rolls=True)
def pool(state: GameState, *names: Names, amount: Number) -> Command:
    """In a Battle Gym, put Hero Points in a team pool for this issue's fights."""
    limits.number(amount, say("spend.amount"), 1)
    return Pool(bash_ids(state, names), amount)
