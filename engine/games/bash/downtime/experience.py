"""`improve`: spending XP on stats, powers, enhancements and skills, or trading it for Hero Points and Dice."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.core.names import matching, pick
from longbox.engine.forms import structure
from longbox.engine.games.bash import RULEBOOK, STATS, purses
from longbox.engine.games.bash.combat.checks import skill_stats
from longbox.engine.games.bash.points.stunts import written_power
from longbox.engine.games.bash.sheets import reading
from longbox.engine.games.bash.sheets.features import skill_text
from longbox.engine.games.bash.sheets.forms import Written
from longbox.engine.games.bash.sheets.powers import power_form
from longbox.engine.games.bash.sides import is_hero
from longbox.engine.games.bash.traits.gather import figure, has_flag, sheet_traits, spellings_of, traits_from
from longbox.engine.games.bash.traits.hooks import POINTS_BUY_XP, POWERS, SKILLS
from longbox.engine.games.bash.traits.questions import Holding
from longbox.engine.mechanics import pools, roster
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, GameState, Play, Power, Refusal, Sheet, Skill, Wording, say

if TYPE_CHECKING:
    from longbox.engine.mechanics.stored_commands import Improve

Purchase = Callable[[Written], Wording]  # changes a written sheet, and says how
RAISES = Tally("{} raised")  # by stat
TRADES = {
    "hero-die": purses.HERO_DICE,
    "hero-dice": purses.HERO_DICE,
    "hero-points": purses.EARNED_POINTS,
    "xp": purses.XP,
}


def improve(play: Play, who: Character, command: Improve) -> None:
    if traded := TRADES.get(command.what.lower().replace(" ", "-")):
        tactics.allow(command.tactics, [])
        _trade(play, who, traded)
        return
    written = reading.write(who.sheet)
    change = _purchase(play.state, who, command.what, command.tactics)(written)
    improved = roster.new_sheet(play.state, who, written)
    price = figure(play.state, who, "xp-cost", _price(play, who, improved))
    pools.pay(play, [(who, purses.XP)], price, change)
    advances = written.get("advances", 0) + max(0, improved.cost - who.sheet.cost)
    roster.rewrite(play, who, written | {"advances": advances}, change)
    if play.state.in_session:
        play.note("bash.experience.during-issue")


def _price(play: Play, who: Character, improved: Sheet) -> int:
    prices, sheet = RULEBOOK.values(play.state, "experience"), who.sheet
    for stat in STATS:
        if improved.stats[stat] > sheet.stats[stat]:
            if RAISES.of(stat).add(play, who) > 1:
                play.note("bash.experience.raised-again")
            return prices["stat_point"] * max(1, sheet.stats[stat])
    if improved.skills != sheet.skills:
        return prices["skill_slot"]
    if improved.powers == sheet.powers:
        raise Refusal("bash.experience.cannot-rise", who=who.name)
    return prices["power_point"] * max(1, improved.cost - sheet.cost)


def _trade(play: Play, who: Character, pool: str) -> None:
    """One XP for a die or for points, or points for one XP. What is bought does not count as awarded."""
    points = RULEBOOK.values(play.state, "experience")["hero_points"]
    if not is_hero(who):
        raise Refusal("bash.experience.heroes-only", who=who.name, role=who.sheet.role)
    if pool != purses.XP:
        pools.pay(play, [(who, purses.XP)], 1, say("bash.experience.traded-for-luck"))
        pools.gain(play, who, pool, 1 if pool == purses.HERO_DICE else points, say("bash.experience.bought-with-xp"))
        return
    if not has_flag(play.state, who, POINTS_BUY_XP):
        play.forbid(who, "bash.experience.needs-arcs")
    pools.pay(play, [(who, purses.EARNED_POINTS)], points, say("bash.experience.traded-for-xp"))
    pools.gain(play, who, purses.XP, 1, say("bash.experience.bought-with-points"))


def _purchase(state: GameState, who: Character, what: str, choices: Mapping[str, str]) -> Purchase:
    """Their own stat or power if the name fits one, and otherwise a skill or a new power."""
    name, _, specialty = (piece.strip() for piece in what.partition("/"))
    bare = re.sub(r" [0-9]{1,3}$", "", name)
    level = int(name.removeprefix(bare)) if bare != name else None
    inborn, subject = traits_from(*sheet_traits(who.sheet)), Holding(state, who)
    powers = [*who.sheet.powers, *(each for change in POWERS.ask(inborn, subject) for each in change.gained)]
    own = {stat: stat for stat in STATS} | spellings_of(powers)
    others = {skill: skill for skill in skill_stats()} | RULEBOOK.names("power")
    is_own = bool(matching(bare, own)) and "name" not in choices
    chosen = pick(bare, own if is_own else others, say("bash.experience.improvable"))
    if is_own and chosen not in STATS:
        power = next(each for each in powers if each.name == chosen)
        return partial(_raise_power if power in who.sheet.powers else _raise_inborn, power, level, choices)
    if not is_own and chosen not in skill_stats():
        return partial(_new_power, f"{chosen} {level}" if level else chosen, choices)
    tactics.allow(choices, [])
    if level is not None:
        raise Refusal("bash.experience.one-step")
    if is_own:
        return partial(_raise_stat, chosen)
    skills = {skill.name: skill for skill in who.sheet.skills}
    known = next((each for each in SKILLS.ask(inborn, subject) if each.name == chosen), skills.get(chosen))
    return partial(_add_slot, skills, _with_slot(known, chosen, specialty.title()))


def _raise_stat(stat: str, written: Written) -> str:
    written[stat] += 1
    return f"{stat.title()} {written[stat]}"


def _raise_power(power: Power, level: int | None, choices: Mapping[str, str], written: Written) -> Wording:
    """An `enhancement` takes the place of a new level. Other choices say where new levels go, as `range` does."""
    form = next((each for each in written.get("powers", ()) if each.get("name", each["power"]) == power.name), None)
    if form is None or (level is not None and level <= power.level):
        raise Refusal("bash.experience.bad-level", power=power.name, level=power.level)
    changes = dict(choices)
    if enhancement := changes.pop("enhancement", ""):
        form.setdefault("enhancements", []).append(enhancement)
    if level or not enhancement:
        levels = RULEBOOK[power.rule].levels if power.rule else ()
        cosmic = power.rule and RULEBOOK[power.rule].category == "cosmic"
        step = RULEBOOK[power.rule].values.get("step", 1) if cosmic else 1
        form["level"] = level or next((each for each in levels if each > power.level), power.level + step)
    form |= changes
    raised = f"{power.name} {form['level']}"
    return say("bash.experience.enhanced", power=raised, enhancement=enhancement) if enhancement else raised


def _raise_inborn(power: Power, level: int | None, choices: Mapping[str, str], written: Written) -> Wording:
    """From now on the sheet lists it."""
    written.setdefault("powers", []).append(structure.written(power_form(power)))
    return _raise_power(power, level, choices, written)


def _new_power(text: str, choices: Mapping[str, str], written: Written) -> str:
    form = written_power(text, 1, {"enhancements" if key == "enhancement" else key: choices[key] for key in choices})
    written.setdefault("powers", []).append(form)
    return f"{form['power']} {form['level']}"


def _with_slot(skill: Skill | None, name: str, specialty: str) -> Skill:
    """A new skill, another specialty in a known one, or else +1 to its multiplier."""
    if skill is None:
        return Skill(name, 0, (specialty,) if specialty else ())
    if specialty and not matching(specialty, dict.fromkeys(skill.specialties)):
        return replace(skill, specialties=(*skill.specialties, specialty))
    return replace(skill, bonus=skill.bonus + 1)


def _add_slot(skills: dict[str, Skill], improved: Skill, written: Written) -> str:
    written["skills"] = list(map(skill_text, (skills | {improved.name: improved}).values()))
    written["skill_slots"] = written.get("skill_slots", 0) + 1
    return skill_text(improved)
