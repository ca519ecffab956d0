"""The rules that hold for every thing with a sheet: a vehicle, a base or a celestial body."""

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.own_words import affects
from longbox.engine.games.bash.combat.wounds import end_quietly, restore
from longbox.engine.games.bash.rules.vehicles.ownership import BUILT
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Job, Remark, WhyNot, stays
from longbox.engine.games.bash.traits.occupants import BASE, CELESTIAL_BODY, THINGS, VEHICLE
from longbox.engine.games.bash.traits.questions import Blow, Shove, Subject
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.games.bash.traits.timers import due
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Effect, Play, Refusal, Sheet, Step, say

TOTALED = "totaled"
BODYWORK, STRUCTURE = "the bodywork", "the structure"  # the stored names of repair jobs

# Sheets


@hooks.REVIEW(*THINGS)
def limits_features(trait: Trait, sheet: Sheet) -> Remark | None:
    features = (each for each in (*sheet.advantages, *sheet.disadvantages) if each.rule)
    if foreign := [each.name for each in features if sheet.role not in RULEBOOK[each.rule].values.get("roles", ())]:
        return Remark(say("bash.bases.foreign-features", rule=trait.name, foreign=tuple(foreign)))
    return Remark(say("bash.bases.no-skills", rule=trait.name)) if sheet.skills else None


@hooks.REVIEW(*BUILT)
def balances_advantages(trait: Trait, sheet: Sheet) -> Remark | None:
    """A warhead, or a Self-Destruct that goes off by accident, is no favour."""
    unwanted = [each for each in sheet.advantages if each.rule == "warhead"]
    unwanted += [each for each in sheet.advantages if each.rule == "self-destruct" and each.detail]
    free = RULEBOOK[trait.rule].values.get("free_advantages", 0)
    if (unpaid := len(sheet.advantages) - len(unwanted) - free - len(sheet.disadvantages)) <= 0:
        return None
    return Remark(say("bash.bases.unpaid-advantages", who=sheet.name, unpaid=unpaid), fault=False)


# No panels, no mind and no healing


@hooks.THROWN(BASE, CELESTIAL_BODY)
def ignores_knock_back(trait: Trait, shove: Shove) -> Step:
    return stays


@hooks.DUE(*THINGS, on="page")
@step
def ticks_each_page(play: Play, trait: Trait, subject: Subject) -> None:
    due(play, subject.who, "panel")


@hooks.PROOF(*THINGS)
def has_no_mind_or_life(trait: Trait, blow: Blow) -> WhyNot | None:
    if any(affects(blow.means, kind) for kind in (trait.rule, "machines", "unliving")):
        return None
    if Tag.HEALING in blow.tags:
        return say("bash.bases.not-alive")
    return say("bash.bases.no-mind") if Tag.MENTAL in blow.tags else None


@hooks.TREATED_WITH(*THINGS)
def refuses_medicine(trait: Trait, subject: Subject) -> None:
    raise Refusal("bash.bases.cannot-treat", who=subject.who.name)


@hooks.REPAIRS(*BUILT)
def offers_repair(trait: Trait, subject: Subject) -> Job | None:
    thing = subject.who
    if thing.hits >= thing.sheet.hits:
        return None
    return Job(
        BODYWORK if trait.rule == VEHICLE else STRUCTURE,
        lambda play, hits: restore(play, thing, hits, say("bash.repairs.repairs")),
        skills=("Technology/Repair",),
        tags=(f"{trait.rule}-repair",),
    )


@hooks.DUE(*THINGS, on="knocked-out")
@step
def is_wrecked(play: Play, trait: Trait, subject: Subject) -> None:
    end_quietly(play, subject.who, "crippled")
    effects.begin(play, subject.who, Effect("destroyed" if trait.rule == CELESTIAL_BODY else TOTALED))


@hooks.DUE(*THINGS, on="woke")
@step
def works_again(play: Play, trait: Trait, subject: Subject) -> None:
    for condition in (TOTALED, "destroyed"):
        effects.end(play, subject.who, condition, say("bash.repairs.done"))
