"""The Medicine checks for first aid, surgery and reviving the drowned, and what they heal."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from longbox.engine.core.names import choice
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.checks import ability_test, roll_ability, skill_multiplier
from longbox.engine.games.bash.combat.wounds import MORTAL_WOUND, die
from longbox.engine.games.bash.downtime.hazards import DROWNED, catch_breath
from longbox.engine.games.bash.knock_outs import KNOCK_OUT
from longbox.engine.games.bash.rolls.roll import meets
from longbox.engine.games.bash.traits.gather import figure, traits_of
from longbox.engine.games.bash.traits.hooks import TREATED_WITH
from longbox.engine.games.bash.traits.questions import Subject
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.toolkit import Character, Effect, Part, Play, Refusal, say

if TYPE_CHECKING:
    from longbox.engine.games.bash.commands.treat import Treat

MEDICINE = "Medicine"
PLACE_OF_CARE = "place-of-care"  # the `rule` of the part that a sickbay or hospital adds
Check = Callable[[str, int], bool]  # rolls a specialty against a difficulty


def treat(play: Play, doctor: Character, patient: Character, command: Treat) -> None:
    state = play.state
    if DEAD in patient.effects:
        raise Refusal("bash.medicine.dead", patient=patient.name)
    if patient.hits >= patient.sheet.hits:
        raise Refusal("bash.medicine.unhurt", patient=patient.name)
    skill = _skill(play, doctor, patient, command.skill)
    dice = figure(state, patient, "medicine-dice", 0) if skill == MEDICINE else 0
    care = [Part(say("bash.medicine.place-of-care"), dice=dice, rule=PLACE_OF_CARE)] if dice else []

    def check(specialty: str, difficulty: int) -> bool:
        ability = f"{skill}/{specialty}" if skill == MEDICINE else f"{skill}/Repair"
        result = roll_ability(play, doctor, ability, command.tactics, parts=care)
        return meets(play, doctor, result, [difficulty], ability)

    if command.surgery:
        if "untrained" in ability_test(state, doctor, skill, {})[0].tags:
            play.forbid(doctor, "bash.medicine.untrained", skill=skill)
        (_save_life if MORTAL_WOUND in patient.effects else _operate)(play, patient, check)
    elif DROWNED in patient.effects:
        if check("Paramedic", RULEBOOK.values(state, DROWNED)["difficulty"]):
            effects.end(play, patient, DROWNED, say("bash.medicine.revived"))
            catch_breath(play, patient)
    else:
        _give_first_aid(play, patient, check)


def _skill(play: Play, doctor: Character, patient: Character, text: str) -> str:
    """The one that was named, or else the doctor's best of those that work on this patient."""
    state = play.state
    skills = next(iter(TREATED_WITH.ask(traits_of(state, patient), Subject(state, patient))), (MEDICINE,))
    if text:
        return choice(text, skills, say("bash.medicine.healing-skill", patient=patient.name))
    return max(skills, key=lambda skill: skill_multiplier(state, doctor, skill))


def _give_first_aid(play: Play, patient: Character, check: Check) -> None:
    if MORTAL_WOUND in patient.effects:
        raise Refusal("bash.medicine.needs-surgery", patient=patient.name)
    if "first-aid" in patient.effects:
        raise Refusal("bash.medicine.had-first-aid", patient=patient.name)
    damage = patient.sheet.hits - patient.hits
    if check("First Aid", damage // RULEBOOK.values(play.state, "first-aid")["damage_a_point"]):
        effects.begin(play, patient, Effect("first-aid"))


def _operate(play: Play, patient: Character, check: Check) -> None:
    if KNOCK_OUT not in patient.injuries:
        raise Refusal("bash.medicine.not-knocked-out", patient=patient.name)
    if "surgery" in patient.effects:
        raise Refusal("bash.medicine.had-surgery", patient=patient.name)
    if check("Surgery", RULEBOOK.values(play.state, "surgery")["difficulty"]):
        effects.begin(play, patient, Effect("surgery"))


def _save_life(play: Play, patient: Character, check: Check) -> None:
    figures = RULEBOOK.values(play.state, MORTAL_WOUND)
    passed = check("Diagnosis", figures["diagnosis"]) + check("Surgery", figures["surgery"])
    if not passed:
        die(play, patient, say("bash.medicine.died-in-surgery"))
        return
    effects.end(play, patient, MORTAL_WOUND, say("bash.medicine.surgery"))
    effects.begin(play, patient, Effect("convalescing", level=passed))
