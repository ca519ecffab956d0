"""Grit, checks and attacks."""

from longbox.engine.core import tactics
from longbox.engine.core.command import Amendment
from longbox.engine.core.games import game_of
from longbox.engine.history.rolls_in_action import throw_of
from longbox.engine.mechanics import pools
from longbox.engine.mechanics.additive_rolls import roll_plus, situational
from longbox.engine.mechanics.difficulties import judge
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.stored_commands import Attack, Check, Spending
from longbox.engine.toolkit import Character, GameState, Part, Play, Refusal, say
from longbox.events.vocabulary import Attacked
from longbox.projections.timeline.actions import Action

GRIT = "grit"
POOLS = (GRIT,)


def welcome(play: Play, who: Character) -> None:
    pools.gain(play, who, GRIT, 3, say("gumption.rules.opening"))


def roll(play: Play, who: Character, label: str, stat: str) -> int:
    """A spend decides the command again with the same dice, and the Grit arrives here as an amendment."""
    if not standing(who):
        play.forbid(who, "gumption.rules.down")
    parts = [Part(stat.title(), result=who.stats[stat]), *situational(play.command.mods, who, label)]
    for spend in play.amendments(who, label):
        pools.pay(play, [(who, GRIT)], spend.amount, say("gumption.rules.dug-deep"), target=who.id, label=label)
        parts.append(Part(say("gumption.rules.grit"), result=spend.amount))
    return roll_plus(play, who, label, "1d8", parts)


def check(play: Play, command: Check) -> None:
    tactics.allow(command.tactics, [])
    for who in play.characters(command.who):
        judge(play, who, roll(play, who, "check", command.ability), command.vs)


def attack(play: Play, command: Attack) -> None:
    """Might must meet 5 more than the target's Wits. A hit takes 3 Nerve."""
    tactics.allow(command.tactics, [])
    for who in play.characters(command.who):
        for target in play.characters(command.targets):
            result, needed = roll(play, who, "attack", "might"), 5 + target.stats["wits"]
            short = max(0, needed - result)
            unarmed = command.using == "Unarmed"
            play.emit(Attacked(who.id, result, needed, not short, short, target.id, command.using, unarmed=unarmed))
            if not short:
                game_of(target).harm.wound(play, target, 3, who)


def amendment(state: GameState, action: Action, spending: Spending) -> Amendment:
    throw = throw_of(action, spending.who, spending.label)
    amount = spending.amount or (throw.verdict.short if throw.verdict and throw.lost else 0)
    if spending.kind != "points" or spending.payer or not amount:
        raise Refusal("gumption.rules.no-spend", who=spending.who.name)
    return throw.amendment("points", amount=amount)
