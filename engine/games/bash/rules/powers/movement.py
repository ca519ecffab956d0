"""Movement powers: their speeds, jumps, momentum and protection from falls."""

from fractions import Fraction

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.checks import ACROBATICS
from longbox.engine.games.bash.combat.distances import stride
from longbox.engine.games.bash.combat.wounds import end_quietly
from longbox.engine.games.bash.rules.figures import value_of, values_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, Pace, Scale
from longbox.engine.games.bash.traits.gather import held_by, stat
from longbox.engine.games.bash.traits.questions import Act, Blow, Subject
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Play, Step, Wording, say

FALLING = "falling"


def _at_hand(trait: Trait, subject: Subject) -> bool:
    """It need not be on, since moving switches it on."""
    held = held_by(subject.state, subject.who)[trait.name]
    return not held.barred and not (held.dormant and "situational" in held.qualities)


@hooks.PACE("clinging", "flight", "gliding", "hovering", "super-running", "super-swimming", "burrowing", "swinging")
def gives_pace(trait: Trait, subject: Subject) -> Pace | None:
    state, who = subject.state, subject.who
    if not _at_hand(trait, subject):
        return None
    values = RULEBOOK.values(state, trait.rule)
    squares = values.get("a_level", 0) * trait.level
    for name, score in (("an_agility", stride(state, who)), ("a_brawn", stat(state, who, "brawn"))):
        squares += score * (values.get(name, 0) + values.get(f"{name}_a_level", 0) * trait.level)
    return Pace(values["mode"], squares, "momentum" in RULEBOOK[trait.rule].qualities)


@hooks.PACE("super-jump")
def jumps(trait: Trait, subject: Subject) -> Pace | None:
    squares = value_of(trait, subject, "times") * stat(subject.state, subject.who, "brawn") ** 2
    return Pace("jump", squares) if trait.on else None


@hooks.PACE("super-jump")
def moves_in_mid_air(trait: Trait, subject: Subject) -> Pace | None:
    return Pace("in mid-air", value_of(trait, subject, "in_the_air"), momentum=True) if trait.on else None


@hooks.USE("flight")
@step
def pulls_out_of_fall(play: Play, trait: Trait, act: Act) -> None:
    for who in act.recipients:
        if FALLING in who.effects:
            end_quietly(play, who, FALLING)
            play.tell(who, "bash.movement-powers.caught/flight")


@hooks.STOPS("flight")
@step
def warns_of_fall(play: Play, trait: Trait, subject: Subject) -> None:
    play.note("bash.movement-powers.may-fall", who=subject.who.name)


@hooks.HARM("gliding", "hovering")
def softens_falls(trait: Trait, blow: Blow) -> Scale | None:
    share = 0 if trait.rule == "gliding" else Fraction(1, 2)
    return Scale(RULEBOOK[trait.rule].name, share=share) if "falling" in blow.tags else None


@hooks.FIGURE("super-running", on="domino", always=True)
def extends_domino(trait: Trait, subject: Subject) -> Figure | None:
    return Figure(instead=trait.level) if _at_hand(trait, subject) else None


@hooks.DETAIL("super-running")
def shows_feats(trait: Trait, subject: Subject) -> Wording:
    values = values_of(trait, subject)
    return say("bash.movement-powers.running-feats", up_walls=values["up_walls"], on_water=values["on_water"])


@hooks.FIGURE("super-swimming", "burrowing", "alien-aquatic", on="breath-pages")
def extends_breath(trait: Trait, _: Subject) -> Figure:
    return Figure(times=1 + trait.level)


@hooks.USE("swinging")
def catches_fall(trait: Trait, act: Act) -> Step | None:
    def catch(play: Play) -> None:
        from longbox.engine.games.bash.combat.checks import passes

        if passes(play, act.who, ACROBATICS, value_of(trait, act, "difficulty")):
            play.tell(act.who, "bash.movement-powers.caught/line")
            for who in act.recipients:
                end_quietly(play, who, FALLING)

    return catch if "catch" in act.tactics else None
