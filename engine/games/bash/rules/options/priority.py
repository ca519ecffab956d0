"""Optional priority (initiative) rules: rolled, rolled each page, or by the stat that will be used."""

from longbox.engine.games.bash.combat.turns import INTENT, Intent
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure
from longbox.engine.games.bash.traits.gather import stat
from longbox.engine.games.bash.traits.questions import Subject
from longbox.engine.rulebook.hooks import Trait


@hooks.FIGURE("priority-by-stat", on="priority")
def uses_intended_stat(trait: Trait, subject: Subject) -> Figure | None:
    intent = subject.who.effects.get(INTENT)
    if intent is None:
        return None
    return Figure(instead=min(stat(subject.state, subject.who, name) for name in Intent.of(intent).stats))
