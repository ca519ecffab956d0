"""The disadvantages of alien species, such as Alternate Respiration, Primitive and Technology Dependence."""

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.own_words import holds
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure
from longbox.engine.games.bash.traits.deprivation import going_without
from longbox.engine.games.bash.traits.questions import Invoking, Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Effect, Part, Play, say

SMALL = "small-species"
ILL, IN_DANGER = "seriously ill", "in danger of death"  # effects
ATTEMPTS = ("check", "attack")


def be_small(rule: str) -> None:
    """Give `rule` all that Small does, unless they have that too."""

    label = say("bash.species.small")

    def counts(trait: Trait, subject: Subject) -> bool:
        return rule == SMALL or all(each.rule != SMALL for each in subject.who.sheet.disadvantages)

    @hooks.ROLL(rule, steady=True)
    def trades_brawn_for_agility(trait: Trait, test: Test) -> Part | None:
        values = RULEBOOK.values(test.state, SMALL)
        dice = values["dice"] * (("agility" in test.tags) - ("brawn" in test.tags))
        bodily = test.label == "damage" or (test.label == "soak" and "brawn" in test.tags)
        return Part(label, 0, dice, -values["result"] * bodily) if (dice or bodily) and counts(trait, test) else None

    @hooks.FIGURE(rule, on="unsoaked")
    def takes_extra_damage(trait: Trait, subject: Subject) -> Figure | None:
        return Figure(add=RULEBOOK.values(subject.state, SMALL)["result"]) if counts(trait, subject) else None


be_small(SMALL)


def _uses_technology(test: Test) -> bool:
    if holds(test.state, test.who, "high-tech"):
        return True
    if test.means and test.means.item:
        return bool(test.means.power) or not test.tags.isdisjoint((Tag.ENERGY, "bullet", "explosive"))
    return not test.tags.isdisjoint(RULEBOOK.values(test.state, "primitive")["skills"])


def _hindered(trait: Trait, test: Test, hindrances: int) -> Part | None:
    dice = value_of(trait, test, "dice") * hindrances
    return Part(trait.name, dice=dice) if dice else None


def _out_of_place(test: Test, where: str) -> bool:
    return test.label in (*ATTEMPTS, "defense") and holds(test.state, test.who, where)


@hooks.ROLL("primitive", steady=True)
def hinders_with_technology(trait: Trait, test: Test) -> Part | None:
    unfamiliar = test.label in ATTEMPTS and _uses_technology(test)
    return _hindered(trait, test, unfamiliar + _out_of_place(test, "weightless"))


@hooks.ROLL("star-born", steady=True)
def hinders_without_technology(trait: Trait, test: Test) -> Part | None:
    unaided = test.label in ATTEMPTS and (not _uses_technology(test) or "bullet" in test.tags)
    return _hindered(trait, test, unaided + _out_of_place(test, "planetside"))


@hooks.INVOKE("alternate-respiration")
@step
def loses_apparatus(play: Play, trait: Trait, call: Invoking) -> None:
    effects.toggle(play, call.who, Effect("suffocating", until="scene"), say("bash.species.apparatus-back"))


def _illness(subject: Subject) -> list[tuple[int, Effect]]:
    days = RULEBOOK.values(subject.state, "chemical-dependence")
    return [(days["ill"], Effect(ILL)), (days["in_danger"], Effect(IN_DANGER))]


going_without("chemical-dependence", "deprived", _illness)
