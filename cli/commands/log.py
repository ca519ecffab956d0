from collections.abc import Iterable

from longbox.cli.context import Context
from longbox.cli.declare import Invocation, presents
from longbox.engine.commands.history.log import log
from longbox.engine.narration.events import action_lines
from longbox.engine.narration.spans import Line
from longbox.projections.timeline.actions import Action

LINES_AT_ONCE = 200


@presents(log)
def show_log(context: Context, asked: Invocation[Iterable[Action]]) -> None:
    actions, cast = asked.run(), asked.view().cast

    if context.json:
        from longbox.engine.narration.json_data import action_data

        context.write_json(action_data(action, cast) for action in actions)
        return
    lines: list[Line] = []
    try:
        for action in actions:
            if len(lines) > LINES_AT_ONCE:
                context.say(lines)
                lines = []
            lines += action_lines(action, cast)
        lines = lines or ["No action matches."]
    finally:  # what comes before a damaged action is still shown
        context.say(lines)
