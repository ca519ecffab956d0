"""Where `odds` starts: exact odds of an attack, check or contest, and what Hero Points or a Hero Die would add."""

from collections.abc import Iterator, Sequence
from math import prod

from msgspec.structs import replace

from longbox.engine.analysis.distributions import total_of
from longbox.engine.analysis.odds_types import (
    AttackOdds,
    CheckOdds,
    Odds,
    Spend,
    TargetOdds,
    Tier,
    attack_odds_of,
    check_odds_of,
    tidy,
)
from longbox.engine.analysis.sampled_odds import played_check
from longbox.engine.games.bash.combat import means
from longbox.engine.games.bash.combat.to_hit import HELPLESS
from longbox.engine.games.bash.odds.attacks import Reckoning
from longbox.engine.games.bash.odds.fronts import Rolls
from longbox.engine.games.bash.odds.rolls import (
    Roll,
    Unforeseen,
    chances_to_meet,
    expected,
    loaded,
    roll_in,
    spread_of,
    with_tiers,
)
from longbox.engine.games.bash.odds.spends import Affordable, offers
from longbox.engine.games.bash.odds.throws import kind_of_throw
from longbox.engine.games.bash.odds.volleys import Series, Spent, Volley, unspent
from longbox.engine.games.bash.rolls.roll import other_dice, to_beat
from longbox.engine.games.bash.rolls.spend_kinds import Kind
from longbox.engine.games.bash.traits.answers import Result
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.games.bash.traits.occupants import DRIVING, tied_to
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.rehearsal import TooManyWays, rehearse, stage
from longbox.engine.mechanics.stored_commands import Attack, Check, Contest, FreeRoll
from longbox.engine.toolkit import Character, GameState
from longbox.events.vocabulary import Judged, Rolled

__all__ = ["attack_names", "attack_odds", "check_odds", "contest_odds", "kind_of_throw", "with_tiers"]


def attack_names(state: GameState, who: Character) -> list[str]:
    vehicle = tied_to(state, who, DRIVING)
    return [*means.attack_names(state, who), *(means.attack_names(state, vehicle) if vehicle else ())]


def attack_odds(state: GameState, command: Attack, *, spends: bool = True) -> AttackOdds | None:
    for each in (*command.who, *command.targets):
        traits_of(state, state.characters[each])  # gathered here once, for every scratch state to share
    if other_dice(state) or (state.map is not None and _may_fall_or_meet_a_zone(state, command)):
        return None
    try:
        return _summed(state, command, Reckoning(state, command), spends=spends)
    except (Unforeseen, TooManyWays):
        return None


def _may_fall_or_meet_a_zone(state: GameState, command: Attack) -> bool:
    """Either adds damage that the sums leave out."""
    places = [place for who in command.targets if (place := state.characters[who].position)]
    return bool(places) and (any(place.z for place in places) or any(who.zones for who in state.characters.values()))


def _summed(state: GameState, command: Attack, reckoning: Reckoning, *, spends: bool) -> AttackOdds:
    parts, first = reckoning.parts, reckoning.fronts[0]
    lost, draws = parts[0].losses()
    if len(parts) > 1:
        lost, draws = total_of([(1, [lost, *(part.losses()[0] for part in parts[1:])])], lambda each, _: each)
    if len(command.targets) == 1 and isinstance(parts[0], Volley):
        felling = max(1, first.target.hits)
        out = sum([chance for amount, chance in lost.items() if amount >= felling])
        odds = attack_odds_of(first.target.name, parts[0].hit(), lost, out * standing(first.target))
    else:
        each = {who: figures for part in parts for who, figures in part.by_target().items()}
        tolls = tuple(
            TargetOdds(state.characters[who].name, *map(tidy, each.get(who, (0, 0, 0))))
            for who in dict.fromkeys(command.targets)
        )
        hit, mean_lost, out = _together(parts, unspent)
        odds = replace(attack_odds_of("", hit, lost, out), mean_hits_lost=mean_lost, targets=tolls, samples=draws)
    if not reckoning.sums_spends:
        return replace(odds, spends_are="left out", left_out=reckoning.left_out)
    return replace(odds, spends=tuple(_attack_spends(state, reckoning)) if spends else (), left_out=reckoning.left_out)


def _together(parts: Sequence[Volley | Series], spent: Spent) -> tuple[float, float, float]:
    hits, means, outs = zip(*(part.figures(spent) for part in parts), strict=True)
    return tidy(1 - prod(1 - hit for hit in hits)), tidy(sum(means)), tidy(1 - prod(1 - out for out in outs))


def check_odds(state: GameState, command: Check | FreeRoll) -> CheckOdds:
    command = with_tiers(state, command)
    roller = state.holder(command.who[0] if command.who else state.narrator.id)
    if not (rolls := _plain_rolls(state, command, [roller])):
        found = played_check(state, command)
        tiers = _with_cards(state, found.tiers) if isinstance(command, Check) else found.tiers
        return replace(found, tiers=tiers, notices=tuple(rehearse(state, command).notices))

    def chances(roll: Roll) -> tuple[float, ...]:
        return tuple(map(tidy, chances_to_meet(roll, command.vs)))

    spends = [
        offer.row(roll.label, (tiers := chances(roll))[0], tiers=tiers)
        for offer, roll in _spends(state, roller, None, rolls[0])
    ]
    return replace(check_odds_of(dict(zip(command.vs, chances(rolls[0]), strict=True))), spends=tuple(spends))


def _with_cards(state: GameState, tiers: tuple[Tier, ...]) -> tuple[Tier, ...]:
    mechanic = other_dice(state)
    return tuple(replace(tier, card=mechanic.card(int(tier.vs))) for tier in tiers) if mechanic else tiers


def contest_odds(state: GameState, command: Contest) -> Odds | None:
    who, foe = state.characters[command.who], state.characters[command.target]
    if not (rolls := _plain_rolls(state, command, [who, foe])):
        return None

    def wins(mine: Roll, theirs: Roll) -> float:
        own, lead, alone = spread_of(mine), to_beat(who, foe, Result(0)), to_beat(who, foe, HELPLESS)
        return tidy(expected(own.chances, spread_of(theirs).beaten_by(own.results, lead, alone)))

    mine, theirs = rolls
    spends = [offer.row(roll.label, wins(roll, theirs)) for offer, roll in _spends(state, who, foe, mine)]
    spends += [offer.row(roll.label, wins(mine, roll)) for offer, roll in _spends(state, foe, who, theirs)]
    return Odds(hit=wins(mine, theirs), spends=tuple(spends))


def _plain_rolls(state: GameState, command: Check | FreeRoll | Contest, rollers: Sequence[Character]) -> list[Roll]:
    """One for each roller, or none at all if any other die bears on the verdict."""
    if other_dice(state) and not isinstance(command, FreeRoll):
        return []
    play = stage(state, command, loaded)
    play.decide()
    thrown = {(each.who, each.label) for each in play.events if isinstance(each, Rolled)}
    if thrown != {(who.id, "check") for who in rollers} or not any(isinstance(each, Judged) for each in play.events):
        return []
    try:
        return [roll for who in rollers if (roll := roll_in(play.events, who.id, "check"))]
    except Unforeseen:
        return []


def _attack_spends(state: GameState, reckoning: Reckoning) -> Iterator[Spend]:
    """For the attacker, and the first target with anything to spend. Each goes on their first roll, as in play."""
    first = reckoning.fronts[0]
    yield from _rows(state, reckoning, first.who, first.target, first.rolls.attack or first.rolls.damage)
    for front in reckoning.fronts:
        if rows := list(_rows(state, reckoning, front.target, front.who, front.rolls.defense or front.rolls.soak)):
            yield from rows
            break


def _rows(state: GameState, reckoning: Reckoning, who: Character, foe: Character, roll: Roll | None) -> Iterator[Spend]:
    for offer, better in _spends(state, who, foe, roll) if roll and standing(who) else ():

        def spent(rolls: Rolls, better: Roll = better) -> Rolls:
            return Rolls(*(better if each is roll else each for each in rolls))

        yield offer.row(better.label, *_together(reckoning.parts, spent))


def _spends(state: GameState, who: Character, foe: Character | None, roll: Roll) -> Iterator[tuple[Affordable, Roll]]:
    """What they can spend, and the roll with that on it."""
    for offer in offers(state, who, foe) if roll.dice else ():
        spent = replace(roll, extra_die=True) if offer.kind == Kind.DIE else roll.with_points(offer.amount)
        yield offer, spent
