"""The sample extended checks, chases and death traps, with their terms; and shooting during a chase."""

from longbox.engine.games.bash.tasks.tasks import PART, THEIRS, Task
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Step


@hooks.COST(PART, on="attack")
def notes_shot_fired(trait: Trait, act: Act) -> Step | None:
    task = Task(act.state, trait.detail)
    if not task.terms.chase or task.entrant(act.who).side != THEIRS or Tag.RANGED not in act.means.tags:
        return None
    return lambda play: task.set_entrant(play, act.who, fired=True)
