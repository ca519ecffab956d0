"""Which pool pays for a spend of Hero Points, Setbacks or a Hero Die, in what order, and the price of a die.

Points that expire go first.
"""

from longbox.engine.games.bash import RULEBOOK, part_rules
from longbox.engine.games.bash.sides import is_hero, is_minion, principals
from longbox.engine.games.bash.traits.answers import Aid
from longbox.engine.games.bash.traits.gather import figure, traits_of
from longbox.engine.games.bash.traits.hooks import AIDS, LENDS
from longbox.engine.games.bash.traits.occupants import DRIVEN, DRIVING, helm, is_thing, tied_to
from longbox.engine.games.bash.traits.questions import Currency, Pair
from longbox.engine.games.bash.traits.timers import due
from longbox.engine.mechanics import pools
from longbox.engine.mechanics.pools import Purse
from longbox.engine.mechanics.roles import are_friends, with_the_heroes
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, GameState, Message, Play, Refusal, Wording, say

PERSONAL_POINTS, EARNED_POINTS = "personal_hero_points", "earned_hero_points"
PERSONAL_SETBACKS, EARNED_SETBACKS = "personal_setbacks", "earned_setbacks"
HERO_DICE, XP = "hero_dice", "xp"
TEAM_POINTS = "team_hero_points"  # a leader's, for allies only
SHARED_DICE = "rogues_dice"  # held on a Hero's sheet for that Hero's enemies
NARRATOR_SETBACKS, TEAM_POOL = "setbacks", "team_pool"  # the Narrator holds these
BANKED_DICE = Tally("banked dice")
SHEET_POOLS = (PERSONAL_POINTS, EARNED_POINTS, HERO_DICE, PERSONAL_SETBACKS, EARNED_SETBACKS, XP)


def hero_points(who: Character) -> list[Purse]:
    """Their own, and none that is lent."""
    return [(who, PERSONAL_POINTS), (who, EARNED_POINTS)]


def points(state: GameState, who: Character, foe: Character | None = None) -> list[Purse]:
    """What they spend in their own favour: Hero Points, or for a Villain, Setbacks."""
    if with_the_heroes(who):
        lent = _lent(state, who, "points")
        own = (mine for mine in hero_points(who) if not any(holder is who and pool == mine[1] for holder, pool in lent))
        return [*lent, *own]
    return setbacks(state, who, foe)


def dice(state: GameState, who: Character) -> list[Purse]:
    return [(who, HERO_DICE), *_lent(state, who, "dice")]


def banked_dice(state: GameState, who: Character) -> int:
    """Those of their Hero Dice that never expire. They are spent last."""
    return min(BANKED_DICE.get(state, who), who.pools.get(HERO_DICE, 0))


def surcharge(who: Character) -> int:
    """An Anti-Hero pays one more on every spend."""
    return int(who.sheet.role == "anti-hero")


def die_rule(who: Character) -> str:
    return part_rules.HERO_DIE if with_the_heroes(who) else part_rules.VILLAIN_DIE


def die_title(who: Character) -> Message:
    return part_rules.label(die_rule(who))


def die_worth(state: GameState) -> int:
    return RULEBOOK.values(state, "hero-dice")["points"]


def die_price(state: GameState, who: Character) -> int:
    return figure(state, who, "die-price", die_worth(state)) + surcharge(who)


def aid(state: GameState, payer: Character, roller: Character) -> Aid | None:
    """The best terms on which `payer` may spend on an ally's roll."""
    if payer is roller or payer is state.narrator or AIDS not in (traits := traits_of(state, payer)).answers:
        return None
    offers = AIDS.ask(traits, Pair(state, payer, roller)) if are_friends(payer, roller) else ()
    return max(offers, key=lambda offer: offer.worth, default=None)


def pay_for_die(
    play: Play, who: Character, reason: Wording, buying: list[Purse] | None = None, *, target: str = "", label: str = ""
) -> None:
    """With a die that they hold, or else with points from `buying`. It goes on `target`'s `label` roll, if on any."""
    state = play.state
    if is_minion(who):
        raise Refusal("bash.spends.minion", who=who.name)
    if pools.balance(held := dice(state, who)):
        pools.pay(play, held, 1, reason, target=target, label=label)
        BANKED_DICE.set(play, who, banked_dice(state, who))
        return
    buying, price = buying or points(state, who), die_price(state, who)
    hero, die = helm(state, who), die_title(who)
    if pools.balance(buying) < price and 0 < (xp := figure(state, hero, "xp-a-die", 0)) <= hero.pools.get(XP, 0):
        buying, price = [(hero, XP)], xp
    if pools.balance(buying) < price:
        currency = part_rules.label(part_rules.HERO_POINTS if is_hero(hero) else part_rules.SETBACKS)
        has = pools.balance(buying)
        raise Refusal("bash.spends.no-die", who=who.name, die=die, has=has, price=price, currency=currency)
    bought = say("bash.spends.die-for", die=die, reason=reason)
    if label:
        bought = say("bash.spends.die-on-roll", die=die, label=label)
    pools.pay(play, buying, price, bought, target=target, label=label)
    due(play, who, "die-bought")


def setbacks(state: GameState, roller: Character, foe: Character | None, owner: Character | None = None) -> list[Purse]:
    """What can lower a Hero's roll or raise a Villain's. A Hero's own Setbacks work only against that Hero."""
    hero, villain = (roller, foe) if with_the_heroes(roller) else (foe, roller)
    if owner is state.narrator:
        return [(state.narrator, NARRATOR_SETBACKS)]
    partner = hero and (tied_to(state, hero, DRIVEN) or tied_to(state, hero, DRIVING))  # driver and vehicle are as one
    if owner:
        if is_hero(owner) and owner is not hero and owner is not partner:
            raise Refusal("bash.spends.not-their-setbacks", owner=owner.name)
        return [(owner, PERSONAL_SETBACKS), (owner, EARNED_SETBACKS)]
    holders = [each for each in (hero, partner, None if villain and with_the_heroes(villain) else villain) if each]
    return [
        *((each, PERSONAL_SETBACKS) for each in holders),
        (state.narrator, NARRATOR_SETBACKS),
        *((each, EARNED_SETBACKS) for each in holders),
    ]


def _lent(state: GameState, who: Character, what: Currency) -> list[Purse]:
    lenders = [each for each in principals(state) if each is who or each.sheet.advantages or each.sheet.disadvantages]
    if is_thing(who):
        lenders.append(who)
    return [
        purse
        for each in lenders
        if LENDS in (traits := traits_of(state, each)).answers
        for loan in LENDS.ask(traits, Pair(state, each, who), what)
        for purse in loan
    ]
