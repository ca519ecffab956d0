"""`effect`: putting conditions and environments on characters or on the scene, and lifting them."""

import re
from typing import Any

from msgspec import field
from msgspec.structs import replace

from longbox.engine.core import limits, tactics
from longbox.engine.core.names import matching, nearest, pick, squash
from longbox.engine.games.case import ABILITIES, RULEBOOK, STANDING, SYSTEM, timers
from longbox.engine.games.case.gather import OURS, Given, Quality, category, has_quality
from longbox.engine.games.case.hooks import DUE, Moment, Subject
from longbox.engine.games.case.ranks import colour_named, ladder
from longbox.engine.games.case.sizes import feet_in
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.roles import cast_of
from longbox.engine.mechanics.stat_changes import STAT_CHANGE
from longbox.engine.rulebook.hooks import Traits, effect_trait
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Message, Play, Refusal, say
from longbox.events.vocabulary import NARRATOR

_CHANGE = re.compile(r"([a-z]+) ?([+-][0-9]{1,2})(?: ?cs)?")
_DEGREES = re.compile(r"temp(?:erature)?[ =:]*(-?[0-9]{1,4}) ?f?")
# The qualities that say what value an entry takes, each with an example.
_EXAMPLES: dict[Quality, str] = {
    "ranked": "good",
    "counted": "2",
    "coloured": "yellow",
    "measured": "24ft",
    "decimal": "2",
    "worded": "cold",
}


class Unusable(Extra, frozen=True):
    """Marks a typed effect that can be lifted but not begun."""

    only_lifted: bool = field(default=False, name="only lifted")
    incomplete: str = ""  # the kind of value that it lacks


def effect_named(state: GameState, who: Character, text: str) -> Effect:
    """An entry's name, then any value: "darkness good", "gravity=2". Other words are the Narrator's own."""
    lowered = text.lower()
    if degrees := _DEGREES.fullmatch(lowered):
        return _temperature(state, who, int(degrees[1]))
    scores = {name: name for name in (*ABILITIES, *STANDING)}
    if (change := _CHANGE.fullmatch(lowered)) and matching(change[1], scores):
        return Effect(STAT_CHANGE, pick(change[1], scores, "ability") + change[2], int(change[2]))
    names = {name: key for name, key in RULEBOOK.names().items() if has_quality(key, "effect")}
    words = re.split(r"[\s=:]+", lowered)
    for length in range(len(words), 0, -1):
        name, value = " ".join(words[:length]), " ".join(words[length:])
        if any(squash(name) == squash(each) for each in names):
            return _effect(state, who, pick(name, names, "effect"), value)
    if lowered not in RULEBOOK and (close := nearest(words[0], names, 0.85)):
        raise Refusal("case.effects.unknown", name=words[0], nearest=close)
    return Effect(lowered, extra=Unusable(only_lifted=lowered in RULEBOOK).stored())


def begin(play: Play, who: Character, effect: Effect) -> None:
    rule, unusable = effect.name, Unusable.of(effect)
    if unusable.only_lifted:
        raise Refusal("case.effects.only-lifted", name=RULEBOOK[rule].name, rule=rule)
    if unusable.incomplete:
        needs = say(f"case.takes.{_takes(rule)}")
        raise Refusal("case.effects.no-value", _example(rule), name=RULEBOOK[rule].name, needs=needs)
    if who.id == NARRATOR and rule in RULEBOOK and RULEBOOK[rule].kind != "environment":
        raise Refusal("case.effects.not-for-scene", name=RULEBOOK[rule].name)
    if rule not in RULEBOOK:
        play.note("case.effects.home-made", rule=rule)
    for other in list(who.effects.values()):
        if other.key != effect.key and category(other.name) == category(rule) and not has_quality(rule, "several"):
            effects.end(play, who, other.key)
    held = who.effects.get(effect.key)
    if held and rule == STAT_CHANGE:
        raise Refusal("case.effects.already-applies", detail=effect.detail)
    passing = has_quality(rule, "passing") and not effect.until
    cleared = has_quality(rule, "ranked") and not effect.level
    effects.begin(play, who, replace(effect, until="scene" if passing else effect.until, quiet=cleared))
    if cleared:
        play.tell(who, "case.effects.clear", scene=who.id == NARRATOR, what=category(rule))
    _follow(play, who, effect, "onset")


def end(play: Play, who: Character, effect: Effect) -> None:
    effects.end(play, who, effect.key)
    _follow(play, who, effect, "lifted")


def _follow(play: Play, holder: Character, effect: Effect, moment: Moment) -> None:
    state = play.state
    traits = Traits(RULEBOOK, [effect_trait(effect)])
    for who in cast_of(state, SYSTEM) if holder.id == NARRATOR else [holder]:
        if holder is who or not state.fight or is_fighting(state, who):
            play.follow(DUE.ask(traits, Subject(state, who), moment))
        timers.forget_all_but(play, who, timers.running(state, who))


def _effect(state: GameState, who: Character, rule: str, value: str) -> Effect:
    """An entry's qualities say what value it takes. One that lacks its value can still name what to lift."""
    effect, takes = Effect(rule, extra=_marked(who)), _takes(rule)
    value = value or str(RULEBOOK.values(state, rule).get("usual", ""))

    def given(extra: Extra, detail: str = "") -> Effect:
        return replace(effect, detail=detail, extra=effect.extra | extra.stored())

    if not value:
        return given(Unusable(incomplete=takes)) if takes and not has_quality(rule, "optional") else effect
    match takes:
        case "ranked":
            return replace(effect, level=ladder(state).named(value))
        case "counted":
            return replace(effect, level=limits.number(tactics.number({rule: value}, rule), rule, 1))
        case "coloured":
            return given(Given(needs=colour_named(value)))
        case "measured":
            return given(Given(value=feet_in(value)), value)
        case "decimal" if re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,3})? ?g?", value):
            number = float(value.rstrip(" g"))
            return given(Given(value=number), f"{number:g} G")
        case "worded" if value in ("heat", "cold"):
            return replace(effect, detail=value)
        case _:
            raise Refusal("case.effects.bad-value", _example(rule), name=RULEBOOK[rule].name, value=value)


def _temperature(state: GameState, who: Character, degrees: int) -> Effect:
    """A mild temperature is heat of no intensity, which takes the place of whatever there was."""
    figures = RULEBOOK.values(state, "temperature")
    rule = "cold" if degrees <= figures["cold_up_to"] else "heat"
    mild = figures["cold_up_to"] < degrees < figures["hot_from"]
    extreme = not figures["bitter_below"] <= degrees <= figures["searing_above"]
    level = 0 if mild else figures["extreme" if extreme else "uncomfortable"]
    return Effect(rule, level=level, extra=_marked(who))


def _marked(who: Character) -> dict[str, Any]:
    return OURS.stored() if who.id == NARRATOR else {}


def _takes(rule: str) -> Quality | None:
    return next((each for each in _EXAMPLES if has_quality(rule, each)), None)


def _example(rule: str) -> Message:
    takes = _takes(rule)
    return say("case.effects.example", rule=rule, value=takes and _EXAMPLES[takes])
