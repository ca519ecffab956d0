"""`use`: finding the power or advantage that is named, and running its procedure."""

from longbox.engine.core import tactics
from longbox.engine.core.names import pick_by_word
from longbox.engine.games.blues.attacks import means_of, strike
from longbox.engine.games.blues.gather import check_able, power_names, powers_of, traits_of, upkeep
from longbox.engine.games.blues.hooks import USE, Using
from longbox.engine.mechanics.stored_commands import Use
from longbox.engine.toolkit import Character, GameState, Play, Refusal, say

ESCAPE = "escape"


def power_named(state: GameState, who: Character, text: str) -> str:
    others = {name: name for name in (ESCAPE, *(advantage.name for advantage in who.sheet.advantages))}
    return pick_by_word(text, others | power_names(who), say("blues.uses.power-of", who=who.name))


def use(play: Play, command: Use) -> None:
    upkeep(play)
    state, who, targets = play.state, play.character(command.who), play.characters(command.targets)
    name = power_named(state, who, command.power)
    power = next((power for power in powers_of(who) if power.name == name), None)
    if not command.off:
        check_able(play, who)
    if power and (procedures := USE.ask(traits_of(state, who), power)):
        using = Using(who, power, targets, command.tactics, command.off)
        play.caused_by(power.rule, lambda play: procedures[0](play, using))
    elif command.off:
        raise Refusal("blues.uses.not-switched", name=name)
    elif name in means_of(state, who):
        if not targets:
            raise Refusal("blues.uses.no-target", name=name, who=who.name)
        strike(play, who, targets, name, command.tactics)
    elif name == ESCAPE:
        from longbox.engine.games.blues.rules.telekinesis import struggle

        tactics.allow(command.tactics, [])
        struggle(play, who, targets)
    else:
        tactics.allow(command.tactics, [])
        for target in targets or [None]:
            play.tell(who, "blues.uses.used/on" if target else "blues.uses.used", target, name=name)
