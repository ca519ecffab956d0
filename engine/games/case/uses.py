"""`use`: maneuvers, switching powers on and off, and powers that the Narrator judges; also power stunts."""

from collections.abc import Mapping

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.core.names import matching, pick_by_word, squash
from longbox.engine.games.case import RULEBOOK, credit
from longbox.engine.games.case.gather import has_quality, is_on, switch_of
from longbox.engine.games.case.hooks import USE, Act, Test
from longbox.engine.games.case.protection import felt
from longbox.engine.games.case.ranks import GREEN, RED, WHITE, YELLOW, ladder
from longbox.engine.games.case.rolls import passes, pay_karma, sets_about
from longbox.engine.games.case.strikes import is_attack
from longbox.engine.mechanics import effects, fights, shapes
from longbox.engine.mechanics.stored_commands import Use
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, Traits
from longbox.engine.toolkit import Character, GameState, Play, Power, Refusal, say

STUNTS = Tally("stunt {} {}")  # attempts, for each power and stunt


def power_named(state: GameState, who: Character, text: str) -> str:
    """A power's name, or a maneuver's key."""
    own = {power.name: power.name for power in who.sheet.powers}
    own |= {power.rule: power.name for power in who.sheet.powers if power.rule and not matching(power.rule, own)}
    moves = {name: key for name, key in RULEBOOK.names("maneuver", "tactic").items() if has_quality(key, "used")}
    exact = any(squash(text) == squash(name) for name in moves) and squash(text) not in map(squash, own)
    options = own if matching(text, own) and not exact else own | moves
    return pick_by_word(text, options, say("case.uses.power-or-maneuver", who=who.name), say("case.uses.where-listed"))


def use(play: Play, command: Use) -> None:
    who, named = play.character(command.who), command.power
    power = next((each for each in who.sheet.powers if each.name == named), None)
    targets = tuple(play.characters(command.targets))
    act = Act(play.state, who, power.rule if power else named, not power, power, targets, command.tactics)
    if command.off:
        _expect(act, 0)
        _stop(play, act)
    elif power:
        _use_power(play, act, power)
    elif has_quality(named, "used"):
        _maneuver(play, act)
    else:
        raise Refusal("case.uses.power-gone", who=who.name, named=named)


def spend(play: Play, who: Character, feat: str, detail: str, options: Mapping[str, str]) -> None:
    """A power stunt is the only spend that is an action of its own."""
    if feat != "stunt" or not detail:
        raise Refusal("case.karma.not-a-stunt", use=feat)
    use(play, Use(who.id, power_named(play.state, who, detail), tactics={"stunt": "", **options}))


def _maneuver(play: Play, act: Act) -> None:
    rule = act.what
    most = int(has_quality(rule, "on-another") or has_quality(rule, "for-another"))
    if has_quality(rule, "on-another") and not act.targets:
        raise Refusal("case.uses.no-target", name=RULEBOOK[rule].name)
    _expect(act, most, *(("strength", "accustomed", "sudden") if has_quality(rule, "object") else ()))
    if has_quality(rule, "free") or sets_about(play, replace(act, bodily=not has_quality(rule, "still"))):
        play.follow(USE.ask(Traits(RULEBOOK, [Trait(rule, rule)]), act))


def _use_power(play: Play, act: Act, power: Power) -> None:
    if "stunt" in act.options:
        _expect(act, 0, "stunt")
        _stunt(play, act, power)
    elif not is_on(act.who, power):
        _expect(act, 0)
        sets_about(play, act)
        shapes.flip(play, act.who, switch_of(power), off=False)
    elif is_attack(power):
        raise Refusal("case.uses.is-an-attack", who=act.who.name, power=power.name)
    elif not power.rule and (act.targets or not shapes.shapes_of(power, *shapes.LASTING)):
        _expect(act, len(act.targets))
        fights.notice_out_of_turn(play, act.who)
        sets_about(play, act)
        _judged(play, act, power)
    else:
        raise Refusal("case.uses.already-on", who=act.who.name, power=power.name)


def _judged(play: Play, act: Act, power: Power) -> None:
    """The rules say only how much of it each target's resistance lets through."""
    if not act.targets:
        play.tell(act.who, "case.uses.used", power=power.name)
    for target in act.targets:
        left = felt(replace(act, who=target), power.type or power.name.lower(), power.level)
        if left or not power.level:
            rank = ladder(play.state).title(left)
            play.tell(act.who, "case.uses.used/on", target, power=power.name, intensity=left, rank=rank)
        else:
            play.tell(act.who, "case.uses.used/unaffected", target, power=power.name, intensity=0)


def _stunt(play: Play, act: Act, power: Power) -> None:
    """It gets easier each time that it is tried, and in the end is free."""
    who, figures = act.who, act.figures("power-stunt")
    sets_about(play, act)
    tried = STUNTS.of(squash(power.name), squash(act.options["stunt"])).add(play, who) - 1
    steps = ((figures["mastered_after"], WHITE), (figures["green_after"], GREEN), (figures["yellow_after"], YELLOW))
    needs = next((colour for tries, colour in steps if tried >= tries), RED)
    if needs == WHITE:
        play.tell(who, "case.uses.mastered", power=power.name)
        return
    pay_karma(play, who, figures["karma"], say("case.karma.stunt"))
    passes(play, Test(play.state, who, "check", power.name, power.level, needs=needs))
    credit(play, "power-stunt")


def _stop(play: Play, act: Act) -> None:
    if act.power and is_on(act.who, act.power):
        shapes.flip(play, act.who, switch_of(act.power), off=True)
    elif not act.power and act.what in act.who.effects:
        effects.end(play, act.who, act.what)
    else:
        raise Refusal("case.uses.not-using", who=act.who.name)


def _expect(act: Act, targets: int, *options: str) -> None:
    tactics.allow(act.options, options)
    if len(act.targets) > targets or (act.who in act.targets and not act.power):
        raise Refusal("case.uses.too-many-targets", targets=targets)
