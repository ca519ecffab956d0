"""Fire and radiation as hazards: burning, spreading and being irradiated."""

from longbox.engine.games.case import conditions
from longbox.engine.games.case.gather import level
from longbox.engine.games.case.harm import DECREASING, suffer
from longbox.engine.games.case.hooks import SURROUNDINGS, TIMERS, Blow, Harm, Subject, Timer
from longbox.engine.games.case.protection import felt, soften
from longbox.engine.games.case.ranks import WHITE
from longbox.engine.games.case.rolls import column_of, passes, resistance
from longbox.engine.games.case.rules.illness import IRRADIATED, note_radiation
from longbox.engine.games.case.rules.surroundings import heat_of
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Effect, Play


@TIMERS("fire", "near-fire")
def _burn(trait: Trait, subject: Subject) -> Timer | None:
    blow = Blow(subject.state, subject.who, Harm(heat_of(subject, trait), "energy", "heat", tags=frozenset(["fire"])))
    return Timer(lambda play, _: suffer(play, blow), order=SURROUNDINGS) if soften(blow).through else None


@TIMERS("spreading")
def _spread(trait: Trait, subject: Subject) -> Timer | None:
    fire = Effect("fire", level=level(subject, "near-fire"))
    if not fire.level:
        return None
    return Timer(lambda play, _: conditions.begin(play, subject.who, fire), "spread", trait.level, order=SURROUNDINGS)


@TIMERS("radiation")
def _irradiate(trait: Trait, subject: Subject) -> Timer | None:
    state, who = subject.state, subject.who
    blow = Blow(state, who, Harm(trait.level, "energy", "radiation", {DECREASING: 1}))
    test = resistance(state, who, "radiation", intensity=trait.level)
    harmful = soften(blow).through and column_of(test).needs != WHITE
    unnoted = IRRADIATED not in who.effects and felt(subject, "radiation", trait.level)

    def expose(play: Play, _: int) -> None:
        note_radiation(play, who)
        if harmful and not passes(play, test):
            suffer(play, blow)

    return Timer(expose, order=SURROUNDINGS) if harmful or unnoted else None
