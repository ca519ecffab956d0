"""Teamwork: joining panels for one action, and paying into the team's pool of Hero Points."""

from collections.abc import Sequence

from longbox.engine.games.bash import RULEBOOK, purses
from longbox.engine.games.bash.sides import is_hero, is_minion
from longbox.engine.games.bash.traits.gather import has_flag
from longbox.engine.games.bash.traits.hooks import JOINS_TEAM_POOL, MINIONS_ASSIST
from longbox.engine.mechanics import effects, fights, pools
from longbox.engine.mechanics.roles import are_friends
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, Effect, GameState, Play, Refusal, say
from longbox.events.vocabulary import Held

TEAMWORK, TEAM_POOL = "teamwork", "team-pool"
CHIPPED_IN = Tally(TEAM_POOL, "session")  # each Hero's points, and on the Narrator how often the pool was added to


def team_up(play: Play, members: Sequence[Character], *, die: bool) -> None:
    """They give up their panels for one action between them. Each one's effect has the first as its source."""
    if len(members) < 2:
        raise Refusal("bash.teamwork.too-few")
    state, fight, leader = play.state, play.state.fight, members[0]
    for who in members:
        if not effects.standing(who):
            play.forbid(who, "bash.acts.is-down")
        if not are_friends(who, leader):
            play.forbid(who, "bash.teamwork.other-side")
        if is_minion(who) and not has_flag(state, leader, MINIONS_ASSIST):
            play.forbid(who, "bash.teamwork.minion")
        if fight and who.id not in fight.panel:
            if who.id in fight.acted and who.id not in fight.holding:
                play.forbid(who, "bash.teamwork.had-panel")
            play.emit(Held(who.id, spent=True))
            fights.INTERRUPTING.add(play, who)
        page = fight.page if fight else 0
        effects.begin(play, who, Effect(TEAMWORK, source=leader.id, until="page", page=page, quiet=True))
    for who in members[1:]:
        play.tell(who, "bash.teamwork.teamwork", leader)
    if die:
        pools.gain(play, leader, purses.HERO_DICE, RULEBOOK.values(state, TEAMWORK)["dice"], say("bash.parts.teamwork"))


def partners(state: GameState, who: Character) -> list[Character]:
    mine = who.effects.get(TEAMWORK)
    others = (each for each in state.characters.values() if each is not who and TEAMWORK in each.effects)
    return [each for each in others if mine and each.effects[TEAMWORK].source == mine.source and effects.standing(each)]


def chip_in(play: Play, members: Sequence[Character], amount: int) -> None:
    state, figures = play.state, RULEBOOK.values(play.state, TEAM_POOL)
    most = figures["most_each"]
    for who in members:
        if not is_hero(who):
            raise Refusal("bash.teamwork.not-a-hero", who=who.name, role=who.sheet.role)
        if not has_flag(state, who, JOINS_TEAM_POOL):
            play.forbid(who, "bash.teamwork.no-gym")
        if CHIPPED_IN.add(play, who, amount) > most:
            play.forbid(who, "bash.teamwork.pool-limit", most=most)
        pools.pay(play, purses.hero_points(who), amount, say("bash.teamwork.chipped-in"))
        effects.begin(play, who, Effect(TEAM_POOL, until="session", quiet=True))
    first = CHIPPED_IN.add(play, state.narrator) == 1
    base = figures["starts_with"] if first else 0
    pools.gain(play, state.narrator, purses.TEAM_POOL, amount * len(members) + base, say("bash.teamwork.held"))
