"""Powers that conjure objects, transmute them or command an element."""

from longbox.engine.core import limits, tactics
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.materials import material_named
from longbox.engine.games.bash.combat.quick_checks import check, mind_or_level, power_test
from longbox.engine.games.bash.extras import HeldGear
from longbox.engine.games.bash.rules.as_typed import typed_powers
from longbox.engine.games.bash.rules.figures import at_level, value_of, values_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import WhyNot
from longbox.engine.games.bash.traits.entry_names import exact_rule
from longbox.engine.games.bash.traits.questions import Act, Subject
from longbox.engine.games.bash.traits.switches import bestow
from longbox.engine.rulebook.hooks import Trait, power_of, step
from longbox.engine.toolkit import Effect, Gear, Play, Refusal, Wording, say

UNNAMED = "an object"  # stored as the effect's detail


def level_needed(act: Act) -> int:
    """By price or size, whichever is greater; one less if simple, two more if it has powers."""
    values, levels = RULEBOOK.values(act.state, "conjuring"), [1]
    for word, key in (("cost", "dollars"), ("feet", "feet")):
        text = act.tactics.get(word, "0").lstrip("$").replace(",", "")
        if not (text.isascii() and text.isdigit() and len(text) < 20):
            raise Refusal("bash.mastery.not-a-number", word=word)
        levels.append(1 + sum(int(text) > most for most in values[key]))
    base = max(levels) - ("simple" in act.tactics)
    return max(1, base) + values["fantastic"] if "power" in act.tactics else base


@hooks.MAY("conjuring", "transmutation", on="own")
def needs_enough_levels(trait: Trait, act: Act) -> WhyNot | None:
    if (needed := level_needed(act)) > trait.level:
        return say("bash.mastery.level-too-low", needed=needed, power=trait.name)
    points = sum(power.cost for power in typed_powers(act))
    return say("bash.mastery.too-many-points", needed=needed) if points > needed else None


@hooks.USE("conjuring", "transmutation")
@step
def conjures(play: Play, trait: Trait, act: Act) -> None:
    needed, marks = level_needed(act), RULEBOOK.values(act.state, "conjuring")["difficulty"]
    difficulty = at_level(marks, needed) if needed else 0
    if "material" in act.tactics:
        difficulty = max(difficulty, material_named(act.state, act.tactics["material"]).soak + 1)
    what = say("bash.powers.house-difficulty", what=trait.name) if needed >= len(marks) else trait.name
    if difficulty and check(play, power_test(act), [difficulty], what) is None:
        return
    item = limits.name(act.tactics.get("item") or UNNAMED)
    weapon = exact_rule(item, "weapon")[0]
    extra = HeldGear(Gear(weapon, item) if weapon else None).stored()
    until = "scene" if trait.rule == "transmutation" else ""
    effect = Effect("conjured", item, until=until, grants=typed_powers(act), extra=extra)
    bestow(play, act.who, trait.power, act.recipients[0], effect)


def _hardest(trait: Trait, subject: Subject) -> int:
    return value_of(trait, subject, "a_level") * trait.level


@hooks.MAY("x-mastery", on="own")
def caps_difficulty(trait: Trait, act: Act) -> WhyNot | None:
    most, house = _hardest(trait, act), not RULEBOOK.is_replaced(act.state, trait.rule)
    too_hard = tactics.number(act.tactics, "vs") > most
    return say("bash.mastery.too-difficult", most=most, house=house) if too_hard else None


@hooks.USE("x-mastery")
@step
def commands(play: Play, trait: Trait, act: Act) -> None:
    difficulty = tactics.number(act.tactics, "vs", _hardest(trait, act))
    if check(play, mind_or_level(act, power_of(trait)), [difficulty], trait.name) is not None:
        bestow(play, act.who, trait.power, act.who, Effect("commanding", trait.name, until="scene"))


@hooks.DETAIL("x-mastery")
def shows_range(trait: Trait, subject: Subject) -> Wording:
    values = values_of(trait, subject)
    reach, area = at_level(values["range"], trait.level), at_level(values["area"], trait.level)
    return say("bash.mastery.reach", range=reach, area=area, hardest=_hardest(trait, subject))
