"""`attack`: rolling defensive maneuvers and the roll to hit, and what its colour does."""

from collections.abc import Sequence

from msgspec.structs import replace

from longbox.engine.core.names import matching
from longbox.engine.core.tactics import check_aim
from longbox.engine.games.case import credit, hooks, strikes
from longbox.engine.games.case.gather import has_quality, is_on
from longbox.engine.games.case.hooks import Act, Landing, Means, Strike
from longbox.engine.games.case.ranks import GREEN, HIGHEST_ROLL
from longbox.engine.games.case.results import land
from longbox.engine.games.case.rolls import ActionRoll, column_of, pay_karma, roll, sets_about
from longbox.engine.games.case.spends import PULL, SOFTEN
from longbox.engine.games.case.strikes import MISS, UNARMED
from longbox.engine.mechanics import shapes
from longbox.engine.mechanics.stored_commands import Attack
from longbox.engine.toolkit import Character, GameState, Play, say
from longbox.events.vocabulary import Attacked


def means_named(state: GameState, who: Character, text: str) -> str:
    known = strikes.means_of(state, who)
    names, forms = {name: name for name in known}, {means.form: name for name, means in known.items()}
    wanted = text or UNARMED
    attacks = forms if matching(wanted, forms) and not matching(wanted, names) else names
    unruled = (power.name for power in who.sheet.powers if not power.rule)
    return shapes.attack_named(who, wanted, attacks, unruled, say("case.attacks.attack"))


def attack(play: Play, command: Attack) -> None:
    for who in play.characters(command.who):
        planned = plan(play.state, who, command)
        for strike in planned:
            for cause in strikes.objections(strike):
                play.forbid(who, cause)
        for each in (who, *(strike.target for strike in planned)):
            shapes.account_for(play, each, (it for it in each.sheet.powers if not it.rule and is_on(each, it)))
        if sets_about(play, Act(play.state, who, "attack"), planned[0].mine):
            _resolve(play, command, planned)


def plan(state: GameState, who: Character, command: Attack, pulls: Sequence[str] = ()) -> list[Strike]:
    """One strike for each target, or for whoever shields them."""
    aimed_at = [state.characters[target] for target in command.targets]
    check_aim(who, aimed_at, command.tactics, strikes.WITHOUT_RULE)
    options = strikes.options_of(command.tactics, len(command.targets))
    if pulls:
        options[PULL] = ",".join(filter(None, (options.get(PULL), *pulls)))
    means = strikes.means_of(state, who)[means_named(state, who, command.using)]
    struck = [strikes.shielder_of(state, target) or target for target in aimed_at]
    return [strikes.strike_of(state, who, target, means, options) for target in struck]


def strike_instead(play: Play, who: Character, target: Character, means: Means, *, rolled: bool) -> None:
    """A miss goes on to someone else: with a roll of its own, or as a plain hit."""
    strike = strikes.strike_of(play.state, who, target, means, {})
    if rolled:
        _conclude(play, strike, roll(play, strikes.attack_test(strike, "stray")), "stray")
    else:
        land(play, strike, strikes.result_of(strike, GREEN))


def _resolve(play: Play, command: Attack, planned: Sequence[Strike]) -> None:
    """Several targets share one roll, each read on their own column, unless the player asks for one each."""
    throw: ActionRoll | None = None
    landings: list[Landing] = []
    for slot, strike in enumerate(planned):
        if strike.target.id != command.targets[slot]:
            play.tell(strike.target, "case.attacks.shields", play.character(command.targets[slot]))
        guards = _defend(play, strike)
        if throw is None or "each" in command.tactics:
            throw = roll(play, strikes.attack_test(replace(strike, guards=guards)), slot)
            for _ in range(_times_softened(throw)):
                pay_karma(play, strike.who, strike.figures("karma")["soften"], say("case.karma.soften"), on_roll=True)
        if pulls := [each.detail for each in throw.amendments if each.kind == PULL]:
            strike = plan(play.state, strike.who, command, pulls)[slot]
            for cause in strikes.objections(strike) if not command.force else ():
                play.forbid(strike.who, cause)
        landings.append(_conclude(play, replace(strike, guards=guards), throw))
    for landing in landings:
        play.follow(hooks.AFTER.ask(landing.strike.mine, landing, "by"))
        play.follow(hooks.AFTER.ask(landing.strike.theirs, landing, "at"))


def _defend(play: Play, strike: Strike) -> dict[str, int]:
    tried = any(has_quality(each.rule, "guard") for each in strike.theirs.all)
    for reason in strike.ask(hooks.UNGUARDED)[:1] if tried else ():
        play.tell(strike.target, reason)
    rolled = {rule: roll(play, test).colour for rule, test in strikes.guards_to_roll(strike).items()}
    credit(play, *strike.guards, *rolled)
    return {**strike.guards, **rolled}


def _conclude(play: Play, strike: Strike, throw: ActionRoll, label: str = "attack") -> Landing:
    who, target = strike.who, strike.target
    column = column_of(strikes.attack_test(strike, label), play.modifier(who, label))
    colour = column.colour(throw.result)
    if column.rank != throw.column.rank:
        play.tell(who, "case.attacks.column", target, reads=column.reading(throw.result))
    result = strikes.result_of(strike, max(0, colour - _times_softened(throw)))
    against = strikes.roll_to_hit(strike, column)
    short = max(0, against - throw.result) if against <= HIGHEST_ROLL else 0
    verdict, means = (who.id, throw.result, against, result != MISS, short, target.id), strike.means.name
    play.emit(Attacked(*verdict, means, unarmed=means == UNARMED))
    credit(play, *(each.rule for each in strike.mine.all if strikes.is_tactic(each.rule) and not each.effect))
    if colour and result == MISS:
        credit(play, strike.means.form)
    land(play, strike, result)
    return Landing(strike, result)


def _times_softened(throw: ActionRoll) -> int:
    return sum(each.kind == SOFTEN for each in throw.amendments)
