"""The separate optional rules that settings switch on, such as no killing, mutant stigma and Lethal and Stun."""

import re

from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.extras import Imposed, SheetExtra
from longbox.engine.games.bash.rules.figures import value_of, values_of
from longbox.engine.games.bash.sheets.option_values import gear_in, is_free
from longbox.engine.games.bash.sides import is_hero, is_minion
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Adjustment, Figure, Powers, Section, WhyNot
from longbox.engine.games.bash.traits.gather import has_flag
from longbox.engine.games.bash.traits.questions import Act, Subject
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Effect, Feature, Step, say

STIGMA, ISSUED_GEAR = "social-stigma", "issued gear"  # effects


@hooks.FIGURE("against-all-odds", on="setbacks-for-excess")
def multiplies_setbacks(trait: Trait, subject: Subject) -> Figure | None:
    return Figure(times=value_of(trait, subject, "times")) if trait.detail == "both" else None


@hooks.FIGURE("mixed-scales", on="scale")
def raises_scale(trait: Trait, subject: Subject) -> Figure:
    return Figure(instead=max(int(trait.detail), subject.state.scale))


@hooks.FIGURE("buying-advantages", on="cost")
def prices_advantages(trait: Trait, subject: Subject) -> Figure:
    state, sheet, prices = subject.state, subject.who.sheet, values_of(trait, subject)
    bought = sum(_points(each, prices["advantage"]) for each in sheet.advantages)
    borne = sum(_points(each, prices["disadvantage"]) for each in sheet.disadvantages if not is_free(state.rules, each))
    return Figure(add=bought - borne)


def _points(feature: Feature, usual: int) -> int:
    written = re.search(r"\b([0-9]{1,2}) (?:points?|pts?)\b", feature.detail, re.IGNORECASE)
    return int(written[1]) if written else usual


def _keep(subject: Subject, effect: Effect, wanted: bool) -> Step:
    who = subject.who
    return lambda play: effects.begin(play, who, effect) if wanted else effects.end(play, who, effect.key)


@hooks.DUE("mutant-stigma", on="settled")
def keeps_stigma(trait: Trait, subject: Subject) -> Step:
    sheet = subject.who.sheet
    mutant = "mutant" in SheetExtra.of(sheet).nature or (trait.detail == "team" and is_hero(subject.who))
    listed = any(each.rule == STIGMA for each in sheet.disadvantages)
    return _keep(
        subject, Effect(STIGMA, "Mutant", quiet=True, extra=Imposed(trait.rule).stored()), mutant and not listed
    )


@hooks.SHOWS("mutant-stigma")
def shows_stigma(trait: Trait, subject: Subject) -> Section | None:
    return (say("bash.eras.stigma"), [say("bash.eras.mutant")]) if f"{STIGMA}:Mutant" in subject.who.effects else None


@hooks.DUE("team-gear", on="settled")
def issues_gear(trait: Trait, subject: Subject) -> Step:
    issued = Effect(ISSUED_GEAR, quiet=True, grants=gear_in(trait.detail), extra=Imposed(trait.rule).stored())
    return _keep(subject, issued, is_hero(subject.who))


def _is_crook(subject: Subject) -> bool:
    return is_minion(subject.who) and not with_the_heroes(subject.who)


@hooks.ENERGY_GUNS("high-tech-minions")
def arms_crooks(trait: Trait, subject: Subject) -> bool:
    return _is_crook(subject)


@hooks.POWERS("high-tech-minions")
def improves_armor(trait: Trait, subject: Subject) -> Powers | None:
    values = values_of(trait, subject)
    worn = [each for each in subject.who.sheet.powers if each.rule == "armor" and _is_crook(subject)]
    return Powers(tuple(replace(each, level=min(values["most_armor"], each.level + values["armor"])) for each in worn))


def _is_weapon(act: Act) -> bool:
    """A power that cuts, shoots or explodes is one too."""
    return not act.means.tags.isdisjoint((Tag.WEAPON, *RULEBOOK.values(act.state, "lethal-and-stun")["types"]))


@hooks.ADJUST("lethal-and-stun")
def makes_weapons_lethal(trait: Trait, act: Act) -> Adjustment | None:
    deadly = _is_weapon(act) or act.means.traits.has("declared-lethal")
    return Adjustment((Tag.LETHAL,)) if deadly and "stun" not in act.tactics else None


@hooks.MAY("lethal-and-stun", on="attack")
def limits_lethal_and_stun(trait: Trait, act: Act) -> WhyNot | None:
    means = act.means
    bodily = Tag.UNARMED in means.tags or Tag.WRESTLING in means.tags
    declared = means.traits.has("declared-lethal")
    if (_is_weapon(act) and not declared) or means.traits.has("variable"):
        return None
    if "stun" in act.tactics and declared:
        return say("bash.eras.cannot-stun", means=means.name)
    if "lethal" not in act.tactics or declared:
        return None
    if bodily and has_flag(act.state, act.who, hooks.LETHAL_UNARMED):
        return None
    return say("bash.eras.cannot-kill", means=means.name, bodily=bodily)
