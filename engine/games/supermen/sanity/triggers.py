"""Setting off a character's insanities in a situation such as stress, a morning or a game session."""

from longbox.engine.core.names import choice, matching
from longbox.engine.games.supermen import RULEBOOK
from longbox.engine.games.supermen.hooks import SITUATIONS, TERROR, TRIGGER, Situation, traits_from
from longbox.engine.games.supermen.sanity import insanity
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import standing
from longbox.engine.toolkit import Character, Play, Refusal, Step, say


def cause_named(text: str) -> str:
    """A situation, or the key of an insanity."""
    if matching(text, dict.fromkeys(SITUATIONS, True)) or not matching(text, insanity.kinds()):
        return choice(text, SITUATIONS, say("supermen.triggers.cause"))
    return insanity.kind_named(text)


def trigger(play: Play, who: Character, cause: str) -> None:
    insanity.check_opted_in(play.state)
    if not standing(who):
        play.forbid(who, "supermen.triggers.cannot-react")
    if cause in SITUATIONS:
        steps = _steps(play, who, cause)
    elif held := effects.named(who, cause):
        traits = traits_from(play.state, held)
        steps = next(filter(None, (TRIGGER.ask(traits, who, situation) for situation in SITUATIONS)), ())
    else:
        raise Refusal("supermen.triggers.not-held", who=who.name, name=RULEBOOK[cause].name)
    if not steps:
        play.tell(who, "supermen.triggers.untriggered")
    play.follow(steps)


def arise(play: Play, who: Character, situation: Situation) -> None:
    """A situation that comes by itself: a fight, a morning or a game session."""
    if TERROR in play.state.rules and standing(who):
        play.follow(_steps(play, who, situation))


def _steps(play: Play, who: Character, situation: str) -> list[Step]:
    return list(TRIGGER.ask(traits_from(play.state, who.effects.values()), who, situation))
