"""The basic conditions: unconscious, prone, helpless, a lost panel and a changed stat."""

from typing import get_args

from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.games.bash.traits.questions import Act, Stat, Subject
from longbox.engine.rulebook.hooks import Trait, effect_of
from longbox.engine.toolkit import Message, say
from longbox.events.vocabulary import EffectEnded


@hooks.MAY("unconscious", on=("attack", "use", "check"))
def bars_acting(trait: Trait, act: Act) -> Message:
    return say("bash.conditions.wreck") if is_thing(act.who) else say("bash.conditions.unconscious")


@hooks.DUE("prone", on="panel")
def gets_up(trait: Trait, subject: Subject) -> EffectEnded | None:
    prone = "prone" in subject.who.effects
    return EffectEnded(subject.who.id, "prone", say("bash.conditions.gets-up")) if prone else None


@hooks.MAY("panel-lost", on=("attack", "use"))
def bars_lost_panel(trait: Trait, act: Act) -> Message | None:
    from longbox.engine.games.bash.combat.act_steps import on_own_panel
    from longbox.engine.games.bash.combat.panels import in_its_panel

    now = on_own_panel(act.state, act.who) and in_its_panel(act.state, act.who, effect_of(trait))
    return say("bash.conditions.lost-panel") if now else None


def _changes(stat: Stat) -> None:
    @hooks.FIGURE("stat-change", on=stat)
    def changes_stat(trait: Trait, _: Subject) -> Figure | None:
        return Figure(add=trait.level) if trait.detail.startswith(stat) else None


for _stat in get_args(Stat):
    _changes(_stat)
