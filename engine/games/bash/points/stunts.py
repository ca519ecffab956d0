"""Temporary powers: power stunts, pushed powers, a Gadgeteer's inventions and a Grimoire's spells."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from longbox.engine.commands.play.time import pass_time
from longbox.engine.core.calendar import Duration
from longbox.engine.core.names import pick
from longbox.engine.forms.faults import Faults
from longbox.engine.games.bash import RULEBOOK, pushing
from longbox.engine.games.bash.combat.act_steps import ask_leave
from longbox.engine.games.bash.combat.checks import passes
from longbox.engine.games.bash.sheets import reading
from longbox.engine.games.bash.sheets.powers import modifier_from
from longbox.engine.games.bash.traits.allocation import ignoring, raised
from longbox.engine.games.bash.traits.gather import held_by, qualities_of, spellings_of
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.mechanics import effects
from longbox.engine.toolkit import Character, Effect, Message, Play, Power, Refusal, say

if TYPE_CHECKING:
    from longbox.engine.games.bash.commands.push import PushPower

_LEVELLED = re.compile(r"(.*?)(?: ([0-9]{1,3}))?")


def written_power(text: str, level: int, choices: Mapping[str, Any]) -> dict[str, Any]:
    """The rulebook's power in "Flight" or "Flight 3", as a sheet has it. Without a number it comes nearest `level`."""
    found = _LEVELLED.fullmatch(" ".join(text.split()))
    name, typed = found.groups() if found else (text, None)
    entry = RULEBOOK[pick(name, RULEBOOK.names("power"), say("bash.stunts.power"), say("bash.stunts.power-hint"))]
    allowed = [each for each in entry.levels if each > 0] or [level]
    nearest = max((each for each in allowed if each <= level), default=allowed[0])
    return {"power": entry.name, "level": int(typed) if typed else nearest, **choices}


def stunt(play: Play, who: Character, text: str, choices: Mapping[str, str], pay: Callable[[Message], None]) -> None:
    if not text:
        raise Refusal("bash.stunts.which-power")
    held = held_by(play.state, who)
    if not held:
        play.forbid(who, "bash.stunts.no-power")
    highest = max((each.power.level for each in held.values()), default=1)
    power = _read(written_power(text, highest, choices), say("bash.stunts.the-stunt"))
    ask_leave(play, Act(play.state, who, power), "gain")
    title, taken = f"{power.name} {power.level}", power.name in held
    if taken:
        power = replace(power, name=f"{power.name} stunt")
    if not text.split()[-1].isdigit() and len(RULEBOOK[power.rule].levels) > 1:
        play.note("bash.stunts.house-level")
    pay(say("bash.stunts.reason", power=title))
    effects.begin(play, who, Effect("power-stunt", power.name, until="scene", quiet=True, grants=(power,)))
    play.tell(who, "bash.stunts.stunt", power=title, alias=power.name if taken else "")


def push_power(play: Play, who: Character, command: PushPower) -> None:
    state = play.state
    held = held_by(state, who).get(command.power)
    if held is None:
        raise Refusal("bash.acts.not-now", who=who.name, power=command.power)
    if "gadget" in held.qualities:
        play.forbid(who, "bash.stunts.gadget", power=command.power)
    power = _untuned(who, held.power)
    shed = [_limitation(play, who, power, text) for text in command.ignore]
    tiring = [rule for rule in qualities_of(power) if rule in RULEBOOK and "exhausts" in RULEBOOK[rule].qualities]
    if command.exhausted and not tiring:
        raise Refusal("bash.stunts.not-exhausted", power=power.name)
    exhausted = command.exhausted or any(rule in tiring for rule in shed)
    shed = [rule for rule in dict.fromkeys(shed) if rule not in tiring]
    faults = Faults()
    added = [modifier_from(text, "enhancement", faults) for text in command.add]
    faults.refuse_if_any(say("bash.stunts.the-push"))
    steps = command.levels + len(shed) + len(added) + (power.level if exhausted else 0)
    pushing.pay_in_advance(play, who, steps * pushing.cost(state, "level"))
    pushed = ignoring(raised(power, command.levels), [*shed, *(tiring if exhausted else ())])
    pushed = replace(pushed, enhancements=(*pushed.enhancements, *added))
    effects.begin(play, who, effects.for_pages(state, Effect("pushed", power.name, quiet=True, grants=(pushed,)), 1))
    changes = [say("bash.stunts.at-level", level=pushed.level)] if command.levels else []
    changes += [say("bash.stunts.exhausted")] if exhausted else []
    changes += [say("bash.stunts.without", limitation=RULEBOOK[rule].name) for rule in shed]
    changes += [say("bash.stunts.with", enhancement=each.name) for each in added]
    play.tell(who, "bash.stunts.pushed", power=power.name, changes=tuple(changes))


def invent(play: Play, who: Character, words: Sequence[str], difficulty: int) -> None:
    """Replace one gadget, for the issue, with others that cost no more. Each keeps the old one's limitations."""
    gadgets = [power for power in who.sheet.powers if "gadget" in qualities_of(power)]
    if len(words) < 2:
        raise Refusal("bash.stunts.name-gadgets")
    name = pick(
        words[0], spellings_of(gadgets), say("bash.stunts.gadget-of", who=who.name), say("bash.stunts.gadget-hint")
    )
    old = next(power for power in gadgets if power.name == name)
    limitations = (each for each in old.limitations if "gadget" in qualities_of(replace(old, limitations=(each,))))
    kept = {"limitations": [each.name for each in limitations]}
    new = tuple(_read(written_power(text, 1, kept), say("bash.stunts.the-gadget")) for text in words[1:])
    for power in new:
        ask_leave(play, Act(play.state, who, power), "gain")
    if (cost := sum(power.cost for power in new)) > old.cost:
        play.forbid(who, "bash.stunts.gadgets-too-dear", cost=cost, old=old.name, other_cost=old.cost)
    if passes(play, who, "Science", difficulty) and passes(play, who, "Technology/Invent", difficulty):
        effects.begin(play, who, Effect("pushed", old.name, until="session", quiet=True, grants=new))
        built = tuple(f"{power.name} {power.level}" for power in new)
        play.tell(who, "bash.stunts.invented", built=built, old=old.name)


def research(play: Play, who: Character, words: Sequence[str], difficulty: int, minutes: int) -> None:
    """Trade powers, for the issue, for a spell that costs no more. The last word names the spell."""
    if len(words) < 2:
        raise Refusal("bash.stunts.name-powers")
    own = {power.name: power for power in who.sheet.powers if power.name in held_by(play.state, who)}
    names = [
        pick(text, spellings_of(list(own.values())), say("bash.acts.power-of", who=who.name)) for text in words[:-1]
    ]
    worth = sum(own[name].cost for name in set(names))
    spell = _read(written_power(words[-1], worth, {}), say("bash.stunts.the-spell"))
    if spell.name in own and spell.name not in names:
        spell = replace(spell, name=f"{spell.name} spell")
    ask_leave(play, Act(play.state, who, spell), "gain")
    if spell.cost > worth:
        play.forbid(who, "bash.stunts.spell-too-dear", cost=spell.cost, worth=worth)
    if play.state.fight:
        raise Refusal("bash.stunts.in-a-fight")
    if minutes:
        pass_time(play, Duration(minutes=minutes))
    if who.id in play.state.characters and passes(play, who, "Occultism/Ritual", difficulty):
        for name in dict.fromkeys(names):
            effects.begin(play, who, Effect("pushed", name, until="session", quiet=True, grants=(spell,)))
        play.tell(who, "bash.stunts.spell", spell=spell.name, level=spell.level, names=tuple(names))


def _read(written: Mapping[str, Any], what: Message) -> Power:
    faults = Faults()
    powers: list[Power] = []
    with faults.at(""):
        powers.append(reading.power_from(written, faults))
    faults.refuse_if_any(what)
    return powers[0]


def _untuned(who: Character, power: Power) -> Power:
    """As it was last pushed or granted, or else as the sheet has it, before any level that it has lost for now."""
    granted = [each for effect in who.effects.values() for each in effect.grants]
    return next((each for each in (*reversed(granted), *who.sheet.powers) if each.name == power.name), power)


def _limitation(play: Play, who: Character, power: Power, text: str) -> str:
    rules = (rule for rule in sorted(qualities_of(power)) if rule in RULEBOOK and "limitation" in RULEBOOK[rule].kind)
    rule = pick(text, {RULEBOOK[rule].name: rule for rule in rules}, say("bash.stunts.limitation-of", power=power.name))
    if "firm" in RULEBOOK[rule].qualities:
        play.forbid(who, "bash.stunts.firm", limitation=RULEBOOK[rule].name)
    return rule
