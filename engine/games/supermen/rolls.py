"""The dice of saving throws and action rolls: 2d10 at or under a target, and Editing Points spent on them."""

from collections.abc import Iterable

from longbox.engine.core.command import Modifier
from longbox.engine.games.supermen import EDITING_POINTS, EXPERIENCE, RULEBOOK, credit
from longbox.engine.games.supermen.hooks import Gate, Trial
from longbox.engine.games.supermen.scores import score
from longbox.engine.games.supermen.training import BANKED, WHOLE
from longbox.engine.mechanics import pools
from longbox.engine.mechanics.additive_rolls import situational
from longbox.engine.toolkit import Character, GameState, Part, Play, Wording, say
from longbox.events.vocabulary import Judged

PERCENTILE = "1d100"


def term(name: str, amount: int) -> Part:
    """A part of a target whose source is worded in wording/parts.toml."""
    return Part(say(f"supermen.parts.{name}"), result=amount)


def house_part(name: str, amount: int) -> Part:
    return Part(say("supermen.rolls.house", name=name), result=amount)


def score_part(state: GameState, who: Character, name: str) -> Part:
    return Part(name.title(), result=score(state, who, name))


def saving_throw(state: GameState, who: Character, label: str, name: str, *others: Part) -> Trial:
    parts = (score_part(state, who, name), *(part for part in others if part.result))
    return Trial(who, label, parts, name.title())


def chance(who: Character, label: str, of: Wording, percent: int) -> Trial:
    return Trial(who, label, (Part(of, result=percent),), of, PERCENTILE)


def modified(trial: Trial, mods: Iterable[Modifier]) -> Trial:
    """A positive modifier makes the roll easier."""
    return trial.plus(*situational(mods, trial.who, trial.label))


def throw(play: Play, trial: Trial, trains: str = "") -> tuple[int, int]:
    """The roll and its target. Half of any Editing Points spent on it go toward `trains`."""
    who, trial = trial.who, modified(trial, play.command.mods)
    if trial.action and (spent := _editing_points(play, trial, trains)):
        trial = trial.plus(Part(say("supermen.rolls.editing-points"), result=spent, rule="editing-points"))
    if len(trial.parts) > 1:
        first, *rest = trial.parts
        others = tuple(say("supermen.rolls.part", source=part.source, amount=part.result) for part in rest)
        play.tell(who, "supermen.rolls.target", needs=trial.target, first=first.source, base=first.result, rest=others)
    if trial.action:
        credit(play, "action-rolls")
    rolled = play.roll(who, trial.label, trial.dice, of=trial.of, slot=trial.slot)
    ones = rolled.faces.count(1) if trial.action else 0
    of = say("supermen.rolls.again")
    again = sum(play.roll(who, "again", "1d10", of=of, slot=trial.slot, joins="further").result for _ in range(ones))
    return rolled.result - again, trial.target


def judge(play: Play, trial: Trial, result: int, target: int) -> int:
    """Log the verdict and return the margin, which is below zero for a failure."""
    short = max(0, result - target) if trial.action else 0
    play.emit(Judged(trial.who.id, result, target, result <= target, short, what=trial.of))
    return target - result


def attempt(play: Play, trial: Trial) -> int:
    return judge(play, trial, *throw(play, trial))


def passes(play: Play, gates: Iterable[Gate]) -> bool:
    for gate in gates:
        if attempt(play, gate.trial) < 0:
            play.tell(gate.trial.who, "supermen.rolls.stopped", why=gate.failure)
            return False
        if gate.passed:
            gate.passed(play)
    return True


def slowed(gates: Iterable[Gate]) -> float:
    """How many times as long something takes after these gates."""
    return 1 + sum(gate.slower for gate in gates) / 100


def plain_roll(play: Play, who: Character, label: str, dice: str, of: Wording = "") -> int:
    """A roll on a table or for an amount, which no modifier takes below 1."""
    return max(1, play.roll(who, label, dice, bonus=play.modifier(who, label), of=of).result)


def spend_editing_points(play: Play, who: Character, amount: int, reason: Wording, label: str = "") -> None:
    """With `label`, they go on the roll that is about to be made."""
    pools.pay(play, [(who, EDITING_POINTS)], amount, reason, target=who.id if label else "", label=label)
    pools.gain(play, who, EXPERIENCE, amount, say("supermen.rolls.experience"))


def _editing_points(play: Play, trial: Trial, trains: str) -> int:
    spent = sum(amendment.amount for amendment in play.amendments(trial.who, trial.label, trial.slot))
    figures = RULEBOOK.values(play.state, "editing-points")
    if spent:
        spend_editing_points(play, trial.who, spent, say("supermen.rolls.on-roll", label=trial.label), trial.label)
        credit(play, "editing-points")
    if spent and trains:
        BANKED.of(trains).add(play, trial.who, spent * WHOLE * figures["percent_kept"] // 100)
    return spent * figures["bonus"]
