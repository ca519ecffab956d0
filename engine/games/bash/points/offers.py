"""The hint after a failed roll that Hero Points, Setbacks or a Hero Die would turn it.

Each lost roll gets one hint at most: the cheapest that should work.
"""

from collections.abc import Iterator, Sequence
from math import ceil

from longbox.engine.core.outcome import Offer
from longbox.engine.games.bash import purses
from longbox.engine.games.bash.part_rules import GANG
from longbox.engine.games.bash.points.spends import has_extra_die, minions_doubles, rival_spend
from longbox.engine.games.bash.rolls.apply_spends import paying, reroll_perk, worth
from longbox.engine.games.bash.rolls.roll import other_dice
from longbox.engine.games.bash.rolls.spend_kinds import Kind
from longbox.engine.games.bash.sides import is_hero, principals
from longbox.engine.history.rolls_in_action import JudgedRoll, throws
from longbox.engine.mechanics.pools import balance
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.toolkit import Character, GameState, Message, Wording, say
from longbox.events.message import NextStep
from longbox.events.vocabulary import Event, Judged

MOST_HINTS = 3  # after so many, only a player is offered anything
TO_WIN = {"to-win": ""}
LIKELY_FACE = 4  # one die shows this or more half the time
LIKELY_GAIN = 8  # with other dice, on the book's scale
POOR_DICE = 5  # two dice that come to this or less are worth throwing again

Way = tuple[Message, NextStep]  # what they have to spend, and the command that spends it


def hints(state: GameState, events: Sequence[Event]) -> Iterator[Offer]:
    for count, offer in enumerate(_offers(state, events)):
        if count < MOST_HINTS or with_the_heroes(state.characters[offer.who]):
            yield offer


def _offers(state: GameState, events: Sequence[Event]) -> Iterator[Offer]:
    firsts: dict[str, str] = {}
    hinted: set[str] = set()
    for throw in throws(events):
        who, label = state.characters.get(throw.roll.who), throw.roll.label
        if not who or who.sheet.system != "bash" or not throw.roll.why:
            continue
        on = {} if firsts.setdefault(who.id, label) == label else {"on": label}
        if throw.verdict and throw.lost and throw.verdict.short and who.id not in hinted:
            hinted.add(who.id)  # a spend to win finds their first lost roll, so a later one would mislead
            short = throw.verdict.short
            if way := _by_points(state, events, throw, who, short) or _by_dice(state, throw, who, short, on):
                name = say("events.gang", group=who.group) if _is_gangs(throw, who) else who.name
                why = say("bash.offers.short", who=name, short=short, gap=_gap(throw.verdict), has=way[0])
                price = short + purses.surcharge(who) if way[1].options == TO_WIN else 0
                yield Offer(who.id, why, way[1], short, price)
    for _, victim in minions_doubles(state, events) if state.rules else ():
        hero = state.characters.get(victim)
        if hero and is_hero(hero) and balance(purses.points(state, hero)) > purses.surcharge(hero):
            yield Offer(hero.id, say("bash.offers.cancel"), NextStep("spend", (hero.name,), {"as": "cancel"}))


def _is_gangs(throw: JudgedRoll, who: Character) -> bool:
    return bool(who.group) and throw.roll.label == "attack" and any(part.rule == GANG for part in throw.roll.why)


def _gap(verdict: Judged) -> Wording:
    """Why the shortfall is not simply one result less the other."""
    if not verdict.target or verdict.short == abs(verdict.result - verdict.against):
        return ""
    needed = verdict.result - verdict.short + 1 if verdict.won else verdict.result + verdict.short
    lead = needed - verdict.against
    return say("bash.offers.lead", lead=lead) if lead > 1 else say("bash.offers.tie")


def _by_points(state: GameState, events: Sequence[Event], throw: JudgedRoll, who: Character, short: int) -> Way | None:
    if (mechanic := other_dice(state)) and not (mechanic.takes_points and mechanic.sure_points):
        return None
    kind = Kind.POINTS if with_the_heroes(who) else Kind.SETBACK
    way = _by_hero_points(state, who, short) if kind == Kind.POINTS else _by_setbacks(state, throw, who, short)
    return way if way and not rival_spend(events, kind) else None


def _by_setbacks(state: GameState, throw: JudgedRoll, who: Character, short: int) -> Way | None:
    if short > (held := balance(purses.setbacks(state, who, state.characters.get(throw.foe)))):
        return None
    step = NextStep("setback", (who.group if _is_gangs(throw, who) else who.name,), TO_WIN)
    return say("bash.offers.setbacks", held=held), step


def _by_hero_points(state: GameState, who: Character, short: int) -> Way | None:
    if short + purses.surcharge(who) <= (held := balance(purses.points(state, who))):
        return say("bash.offers.points", held=held), NextStep("spend", (who.name,), TO_WIN)
    for ally in principals(state):
        if ally.sheet.advantages and not ally.secret and purses.aid(state, ally, who):
            price = ceil(short / worth(state, who, ally)) + purses.surcharge(ally)
            if price <= balance(paying(state, who, Kind.POINTS, ally, None)):
                step = NextStep("spend", (who.name,), TO_WIN | {"by": ally.name})
                return say("bash.offers.ally", ally=ally.name, price=price), step
    return None


def _by_dice(state: GameState, throw: JudgedRoll, who: Character, short: int, on: dict[str, str]) -> Way | None:
    roll, mechanic = throw.roll, other_dice(state)
    poor = not mechanic and sum(roll.faces) <= POOR_DICE
    if poor and not throw.rerolled and (perk := reroll_perk(state, who, roll.label)):
        return say("bash.offers.perk", perk=perk), NextStep("reroll", (who.name,), on)
    skill = roll.of.partition("/")[0] if isinstance(roll.of, str) else ""  # a check is `of` its Skill/Specialty
    succeeds = skill and is_hero(who) and any(skill == each.name for each in who.sheet.skills)
    likely = mechanic.steps(LIKELY_GAIN) if mechanic else LIKELY_FACE * (roll.multiplier or 1)
    if not (succeeds or short <= likely) or not balance(purses.dice(state, who)) or has_extra_die(throw):
        return None
    step = NextStep("spend", (who.name,), {"die": ""} | ({"as": "succeed"} if succeeds else on))
    return say("bash.offers.die", die=purses.die_title(who)), step
