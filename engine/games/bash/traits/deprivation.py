"""A helper for traits whose effects set in after days without something, such as an Addict's withdrawal."""

from collections.abc import Callable, Sequence
from datetime import datetime

from longbox.engine.core.calendar import DAY, MINUTE
from longbox.engine.games.bash.traits.hooks import DEADLINE, INVOKE, TIME
from longbox.engine.games.bash.traits.questions import Invoking, Stretch, Subject
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, effect_of, step
from longbox.engine.toolkit import Effect, Extra, Play, say

Stages = Callable[[Subject], Sequence[tuple[int, Effect]]]  # each effect, and the days before it begins


class Lacking(Extra, frozen=True):
    since: datetime


def going_without(rule: str, lack: str, stages: Stages) -> None:
    """Have the effect `lack` bring on its stages. Invoking `rule` begins it, or else ends it and them."""

    def moments(trait: Trait, stretch: Stretch) -> list[tuple[datetime, Effect]]:
        since = Lacking.of(effect_of(trait)).since
        reached = [(days, effect) for days, effect in stages(stretch) if (stretch.end - since) // MINUTE >= days * DAY]
        return [(since + days * DAY * MINUTE, effect) for days, effect in reached]

    @DEADLINE(lack)
    def next_stage(trait: Trait, stretch: Stretch) -> datetime | None:
        return min((moment for moment, _ in moments(trait, stretch) if moment > stretch.start), default=None)

    @TIME(lack)
    @step
    def brings_on_stages(play: Play, trait: Trait, stretch: Stretch) -> None:
        for _, effect in moments(trait, stretch):
            effects.begin(play, stretch.who, effect)

    @INVOKE(rule)
    @step
    def cuts_off_or_supplies(play: Play, trait: Trait, call: Invoking) -> None:
        who = call.who
        if lack not in who.effects:
            effects.begin(play, who, Effect(lack, extra=Lacking(play.state.now).stored()))
            return
        for key in (lack, *(effect.key for _, effect in stages(call))):
            effects.end(play, who, key, say("bash.conditions.supplied"))
