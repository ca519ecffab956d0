"""Personality Change and Split Personality: switching personalities, and the skills that one may lack."""

from msgspec.structs import replace

from longbox.engine.core import limits
from longbox.engine.games.supermen import RULEBOOK
from longbox.engine.games.supermen.faculties import learned
from longbox.engine.games.supermen.hooks import BARRED, Acting
from longbox.engine.games.supermen.rolls import plain_roll
from longbox.engine.games.supermen.rules.insanities import missed_by, reacts
from longbox.engine.games.supermen.sanity.insanity import Symptom
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Character, Effect, Message, Play, Refusal, say

CHANGE, SPLIT = "personality-change", "split-personality"
LACKING = "lacking"  # a quiet effect for each personality but the first; its level is 1 while it is in charge


class Personality(Symptom, frozen=True, omit_defaults=False):
    lacks: tuple[str, ...] = ()  # the names of powers, skills and knowledge areas


@reacts(CHANGE, "onset")
@reacts(SPLIT, "onset")
def _first_other(play: Play, who: Character, effect: Effect) -> None:
    _develop(play, who, effect, in_charge=effect.name == CHANGE)


@reacts(SPLIT, "stress")
def _switch_under_stress(play: Play, who: Character, effect: Effect) -> None:
    if missed_by(play, who, effect):
        others = [number for number in range(1, len(_others(who, SPLIT)) + 2) if number != _in_charge(who)]
        switch(play, who, _any_of(play, who, others))


@reacts(SPLIT, "session")
def _switch_each_session(play: Play, who: Character, effect: Effect) -> None:
    missed = missed_by(play, who, effect)
    if missed >= RULEBOOK.values(play.state, SPLIT)["another_at"]:
        switch(play, who, _develop(play, who, effect, in_charge=False))
    elif missed:
        switch(play, who, _any_of(play, who, list(range(1, len(_others(who, SPLIT)) + 2))))
    else:
        play.tell(who, "supermen.personalities.split-personality/choose")


@BARRED(CHANGE, SPLIT)
def _lacks_it(trait: Trait, acting: Acting) -> Message | None:
    lacks = [name for other in _others(acting.who, trait.rule) if other.level for name in Personality.of(other).lacks]
    faculty = acting.faculty
    return say("supermen.personalities.lacks", name=faculty.name) if faculty and faculty.name in lacks else None


def switch(play: Play, who: Character, number: int) -> None:
    """Put a personality in charge; 1 is their own."""
    if not (others := _others(who, SPLIT)):
        raise Refusal("supermen.personalities.only-one", who=who.name)
    limits.number(number, say("supermen.personalities.the-number"), 1, len(others) + 1)
    for its_number, other in enumerate(others, 2):
        effects.begin(play, who, replace(other, level=int(its_number == number)))
    play.tell(who, "supermen.personalities.split-personality", personality=number)


def _develop(play: Play, who: Character, effect: Effect, *, in_charge: bool) -> int:
    number = len(_others(who, effect.name)) + 2
    lacks = tuple(each.name for each in list(learned(play.state, who)) if missed_by(play, who, effect, each.name))
    extra = Personality(effect.name, lacks).stored()
    other = replace(
        effect, name=LACKING, detail=f"{effect.name} {number}", level=int(in_charge), quiet=True, extra=extra
    )
    effects.begin(play, who, other)
    play.tell(who, "supermen.personalities.personality", lacks=lacks, personality=number)
    return number


def _others(who: Character, rule: str) -> list[Effect]:
    return [effect for effect in effects.named(who, LACKING) if Symptom.of(effect).insanity == rule]


def _in_charge(who: Character) -> int:
    return next((number for number, other in enumerate(_others(who, SPLIT), 2) if other.level), 1)


def _any_of(play: Play, who: Character, numbers: list[int]) -> int:
    roll = plain_roll(play, who, "personality", f"1d{len(numbers)}") if len(numbers) > 1 else 1
    return numbers[min(roll, len(numbers)) - 1]
