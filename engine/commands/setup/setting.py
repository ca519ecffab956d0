"""`setting`: adopting a preset of optional rules."""

from typing import Annotated, Any

from longbox.engine.commands.setup.rule import option_named, switch_off, switch_on
from longbox.engine.core.command import Command
from longbox.engine.core.games import game
from longbox.engine.core.names import pick
from longbox.engine.core.play import Play
from longbox.engine.mechanics import roster
from longbox.engine.verbs.parameters import Argument, flag
from longbox.engine.verbs.verb import plays
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState


class Setting(Command, frozen=True, tag="setting"):
    rules: dict[str, str]
    scale: int
    off: bool = False

    def decide(self, play: Play) -> None:
        state = play.state
        changing = [rule for rule in self.rules if (rule in state.rules) == self.off]
        if not changing:
            raise Refusal("options.setting-as-asked", off=self.off) if self.rules else Refusal("options.empty-setting")
        for rule in changing:
            (switch_off(play, rule) if self.off else switch_on(play, rule, self.rules[rule]))
        roster.settle_all(play)
        if not self.off and self.scale != state.scale:
            play.note("options.scale-stays", scale=state.scale, usual=self.scale)


@plays("Setting up", "setting iron-age")
def setting(
    state: GameState,
    name: Annotated[str, Argument("text", "A preset of optional rules.", "SETTING", entries=("setting",))],
    *,
    off: Annotated[bool, flag("Switch its rules off.")] = False,
) -> Command:
    """Adopt a setting's optional rules. Earlier results stay as they were."""
    scale, rules = preset(state.system, name)
    return Setting(rules, scale, off)


def preset(system: str, text: str) -> tuple[int, dict[str, str]]:
    """The scale and rules of a setting. Of several, as in "iron-age,super-teens", the highest scale counts."""
    rulebook = game(system).rulebook
    names = {name: key for name, key in rulebook.names("setting").items() if name != key}
    if not names:
        raise Refusal("options.no-settings", game=game(system).title)
    chosen: list[dict[str, Any]] = [
        rulebook[pick(name, names, say("options.setting"))].values for name in text.split(",")
    ]
    rules = dict(option_named(system, rule) for each in chosen for rule in each["rules"])
    return max(each["scale"] for each in chosen), rules
