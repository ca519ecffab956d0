"""Advantages and disadvantages of the Iron Age and Fantasy, such as Addict, Grimoire and Honor-Bound."""

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.rules.figures import value_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.deprivation import going_without
from longbox.engine.games.bash.traits.questions import Invoking, Subject
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Effect, Play, say


def _withdrawal(subject: Subject) -> list[tuple[int, Effect]]:
    return [(RULEBOOK.values(subject.state, "addict")["days"], Effect("withdrawal"))]


going_without("addict", "craving", _withdrawal)


@hooks.INVOKE("honor-bound")
@step
def breaks_or_mends_honor(play: Play, trait: Trait, call: Invoking) -> None:
    effects.toggle(play, call.who, Effect("dishonored"), say("bash.eras.atones"))


@hooks.INVOKE("grimoire")
@step
def researches_spell(play: Play, trait: Trait, call: Invoking) -> None:
    from longbox.engine.games.bash.points.stunts import research

    minutes = value_of(trait, play, "minutes")
    research(play, call.who, call.words, call.difficulty(play, trait), minutes)
