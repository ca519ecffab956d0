"""The five Martial Arts Mastery styles: Fast, Tough, Defensive, Grappling and Tricky."""

from msgspec.structs import replace

from longbox.engine.games.bash.combat.checks import ACROBATICS, passes
from longbox.engine.games.bash.combat.means import UNARMED, prepare
from longbox.engine.games.bash.combat.to_hit import exchange
from longbox.engine.games.bash.rules.figures import value_of, values_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure
from longbox.engine.games.bash.traits.gather import stat, traits_of
from longbox.engine.games.bash.traits.questions import Exchange, Subject, Test
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Part, Play, Step, say


def _gain(trait: Trait, subject: Subject, name: str = "brawn") -> int:
    """What the style adds to a stat, within its ceiling."""
    values = values_of(trait, subject)
    return max(0, min(values["multiplier"], values["most"] - stat(subject.state, subject.who, name)))


@hooks.DUE("fast-style", on="knocked-down")
@step
def springs_up(play: Play, trait: Trait, subject: Subject) -> None:
    if passes(play, subject.who, ACROBATICS, value_of(trait, subject, "difficulty")):
        effects.end(play, subject.who, "prone", say("bash.martial-arts.springs-up"))


@hooks.ROLL("tough-style", on="soak", steady=True)
def soaks_unarmed_blows(trait: Trait, test: Test) -> Part | None:
    if Tag.UNARMED not in test.tags:
        return None
    armor = 0 if "crushing" in test.tags else traits_of(test.state, test.who).level("armor")
    return Part(trait.name, better) if (better := _gain(trait, test) - armor) > 0 else None


@hooks.FIGURE("tough-style", on="footing-unarmed", steady=True)
def adds_to_footing(trait: Trait, subject: Subject) -> Figure:
    return Figure(add=_gain(trait, subject))


@hooks.ROLL("defensive-style", on="defense", steady=True)
def adds_to_defense(trait: Trait, test: Test) -> Part | None:
    """Its ceiling is on Agility, so Deflect and Danger Sense add after it."""
    gain = _gain(trait, test, "agility") if test.tags >= {Tag.MELEE, "dodge"} else 0
    return Part(trait.name, gain) if gain else None


@hooks.ROLL("grappling-style", steady=True)
def adds_to_wrestling(trait: Trait, test: Test) -> Part | None:
    if not (test.foe and test.tags >= {Tag.WRESTLING, "brawn"}) or test.label == "soak":
        return None
    stronger = stat(test.state, test.who, "brawn") > stat(test.state, test.foe, "brawn")
    return None if stronger else Part(trait.name, value_of(trait, test, "multiplier"))


@hooks.FOLLOWS("tricky-style", on="dodged")
def counter_attacks(trait: Trait, rolled: Exchange) -> Step | None:
    if not rolled.defense.doubles or Tag.MELEE not in rolled.means.tags or "counter" in rolled.means.tags:
        return None

    def counter(play: Play) -> None:
        act = prepare(play.state, rolled.target, UNARMED.name, [rolled.who])
        if effects.standing(rolled.who) and not hooks.MAY.ask(traits_of(play.state, act.who), act, "attack"):
            means = replace(act.means, title=say("bash.martial-arts.counter-attack"), tags=act.means.tags | {"counter"})
            exchange(play, replace(act, means=means), rolled.who, rolled.slot)

    return counter
