"""Which Hero Points and Dice a character can afford in `odds`, and their effect on odds that are played out."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from longbox.engine.analysis.odds_types import AttackOdds, CheckOdds, Odds, Spend, tidy
from longbox.engine.analysis.sampled_odds import Question, affordable_trials, results_of, sides_of
from longbox.engine.core.progress import Progress
from longbox.engine.games.bash import part_rules, purses
from longbox.engine.games.bash.odds.rolls import with_tiers
from longbox.engine.games.bash.points import spends
from longbox.engine.games.bash.rolls.spend_kinds import Kind
from longbox.engine.games.bash.sides import is_hero, is_minion
from longbox.engine.games.bash.traits.occupants import DRIVING, helm, is_thing, tied_to
from longbox.engine.history.rolls_in_action import throws
from longbox.engine.mechanics.pools import balance
from longbox.engine.mechanics.rehearsal import rehearse
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.mechanics.stored_commands import Check, FreeRoll, Spending
from longbox.engine.toolkit import Character, GameState, Message, Refusal
from longbox.projections.timeline.actions import Action

MOST_POINTS = 100
POINTS_PLAYED = (1, 2, 3, 5, 10)
SAMPLES, WORK = 2_000, 80_000
TAKES_FOR_ROLLERS = 20


class Affordable(NamedTuple):
    who: Character
    kind: Kind
    what: Message
    amount: int
    pool: str

    def row(self, label: str, hit: float, *figures: float, tiers: tuple[float, ...] = ()) -> Spend:
        """With an attack's `figures`, or a check's `tiers`."""
        mean_lost, knock_out = figures or (None, None)
        return Spend(self.who.name, label, self.what, self.amount, hit, mean_lost, knock_out, tiers, self.pool)


def offers(state: GameState, who: Character, foe: Character | None) -> Iterator[Affordable]:
    """A Hero can always push for a die. A vehicle has its driver's to spend."""
    if who is state.narrator or is_minion(driver := helm(state, who)) or is_thing(driver):
        return
    held = balance(purses.points(state, who, foe)) - purses.surcharge(who)
    points = part_rules.label(part_rules.HERO_POINTS if with_the_heroes(who) else part_rules.SETBACKS)
    point_pool, die_pool = ("hero_points", "hero_dice") if with_the_heroes(who) else ("setbacks", "villain_dice")
    for amount in range(1, min(held, MOST_POINTS) + 1):
        yield Affordable(who, Kind.POINTS, points, amount, point_pool)
    if is_hero(who) or balance(purses.dice(state, who)) or held >= purses.die_price(state, who):
        yield Affordable(who, Kind.DIE, purses.die_title(who), 1, die_pool)


def with_spends(state: GameState, command: Question, plain: Odds, *, play: bool, progress: Progress | None) -> Odds:
    """For odds that came with no spends. Playing them out takes seconds, so it waits to be asked for."""
    if not (offered := list(_on_offer(state, command))):
        return plain
    if not play:
        return replace(plain, spends_are="left out")
    if isinstance(command, Check | FreeRoll):
        command = with_tiers(state, command)
    return replace(plain, spends=_played(state, command, plain, offered, progress), spends_are="estimated")


def _played(
    state: GameState, command: Question, plain: Odds, offered: list[Affordable], progress: Progress | None
) -> tuple[Spend, ...]:
    """Each sample is played again with the real spend on the same dice, and the mean change is added to `plain`."""
    trials = [_Trial(offer, _figures(plain)) for offer in offered]
    samples = min(SAMPLES, affordable_trials(state, command, WORK))
    for take in range(samples):
        play = rehearse(state, command, take)
        action, unspent = Action(0, 0, "", "", "", play.events), results_of(state, command, play)
        for trial in trials:
            offer = trial.offer
            try:
                amendment = spends.amendment(state, action, Spending(offer.kind, offer.who, offer.amount, "", None))
                again = rehearse(state, replace(command, amendments=(amendment,)), take)
            except Refusal:  # they did not roll this time, or the spend cannot go on these dice
                continue
            trial.label = trial.label or amendment.label
            for place, spent in enumerate(results_of(state, command, again)):
                trial.figures[place] += (spent - unspent[place]) / samples
        if progress:
            progress(take + 1, samples)
    return tuple(_row(plain, trial) for trial in trials if trial.label)


class _Trial:
    def __init__(self, offer: Affordable, figures: list[float]) -> None:
        self.offer, self.figures = offer, figures
        self.label = ""  # of the roll that it goes on, once it has gone on one


def _on_offer(state: GameState, command: Question) -> Iterator[Affordable]:
    """To the first on each side who rolls and has anything to spend."""
    rolls = (throw for take in range(TAKES_FOR_ROLLERS) for throw in throws(rehearse(state, command, take).events))
    foes: dict[str, str] = {}  # by roller
    for throw in rolls:
        foes[throw.roll.who] = foes.get(throw.roll.who) or throw.foe
    for side in sides_of(command):
        vehicles = (tied_to(state, state.characters[who], DRIVING) for who in side)
        rollers = (who for who in (*filter(None, vehicles), *map(state.holder, side)) if who.id in foes)
        found = (list(offers(state, who, state.characters.get(foes[who.id]))) for who in rollers)
        yield from (offer for offer in next(filter(None, found), ()) if offer.amount in POINTS_PLAYED)


def _figures(odds: Odds) -> list[float]:
    """In the order of `results_of`."""
    if isinstance(odds, AttackOdds):
        return [odds.hit, odds.knock_out, odds.mean_hits_lost]
    return [tier.chance for tier in odds.tiers] if isinstance(odds, CheckOdds) else [odds.hit]


def _row(plain: Odds, trial: _Trial) -> Spend:
    offer, chances = trial.offer, tuple(tidy(min(1, max(0, figure))) for figure in trial.figures)
    if isinstance(plain, AttackOdds):
        return offer.row(trial.label, chances[0], tidy(max(0, trial.figures[2])), chances[1])
    return offer.row(trial.label, chances[0], tiers=chances if isinstance(plain, CheckOdds) else ())
