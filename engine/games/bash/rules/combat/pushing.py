"""Figures for Hero Points, Setbacks, Hero Dice and pushing; the effects of stunts, monologues and teamwork."""

from longbox.engine.games.bash import purses
from longbox.engine.games.bash.points.hero_die import MONOLOGUE, Monologue
from longbox.engine.games.bash.points.teams import TEAMWORK, partners
from longbox.engine.games.bash.pushing import collapse
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Aid, Powers
from longbox.engine.games.bash.traits.questions import Act, Exchange, Pair, Subject
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.pools import Purse
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Character, Message, Play, Step, say
from longbox.events.vocabulary import Damaged

ACTS = ("attack", "use", "check")


@hooks.DUE("last-effort", on=("page", "scene-end", "hurt", "healed", "pages-over"))
def collapses(trait: Trait, subject: Subject) -> Step:
    return lambda play: collapse(play, subject.who)


@hooks.COST("last-effort", on=ACTS)
def collapses_afterwards(trait: Trait, act: Act) -> Step:
    return lambda play: play.defer(lambda play: collapse(play, act.who))


@hooks.MAY("away", on=ACTS)
def bars_acting_while_away(trait: Trait, act: Act) -> Message | None:
    return say("bash.conditions.away", detail=trait.detail) if trait.detail else None


@hooks.FOLLOWS("guarded", on=("struck", "dodged"))
def ends_guard(trait: Trait, rolled: Exchange) -> Step:
    return lambda play: play.defer(lambda play: effects.end(play, rolled.target, trait.rule))


@hooks.POWERS("pushed")
def replaces_usual_power(trait: Trait, subject: Subject) -> Powers:
    """The effect grants the pushed power, which stands in for the usual one."""
    others = (effect for key, effect in subject.who.effects.items() if key != trait.key)
    usual = (*subject.who.sheet.powers, *(power for effect in others for power in effect.grants))
    return Powers(lost=tuple(power for power in usual if power.name == trait.detail))


@hooks.DUE(MONOLOGUE, on=("scene-end", "pages-over"))
def monologue_wears_off(trait: Trait, subject: Subject) -> Step:
    """The extra Hits were the first to be lost, so only what is left of them goes."""
    who = subject.who

    def wear_off(play: Play) -> None:
        before = Monologue.of(who.effects[MONOLOGUE]).before
        effects.end(play, who, MONOLOGUE)
        if who.hits > before:
            play.emit(Damaged(who.id, who.hits - before, before, why=(say("bash.die-uses.monologue-over"),)))

    return wear_off


@hooks.COST(TEAMWORK, on=("attack", "check"))
def parts_afterwards(trait: Trait, act: Act) -> Step:
    team = [act.who, *partners(act.state, act.who)]

    def part(play: Play) -> None:
        for who in team:
            if who.id in play.state.characters:
                effects.end(play, who, TEAMWORK)

    return lambda play: play.defer(part)


@hooks.PARTNERS(TEAMWORK)
def rolls_together(trait: Trait, subject: Subject) -> list[Character]:
    return [each for each in partners(subject.state, subject.who) if not is_minion(each)]


@hooks.AIDS(TEAMWORK)
def pays_for_partners(trait: Trait, pair: Pair) -> Aid | None:
    return Aid() if any(each is pair.other for each in partners(pair.state, pair.who)) else None


@hooks.LENDS("team-pool", on="points")
def lends_team_pool(trait: Trait, pair: Pair) -> list[Purse] | None:
    fighting = pair.who is pair.other and is_fighting(pair.state, pair.who)
    return [(pair.state.narrator, purses.TEAM_POOL)] if fighting else None
