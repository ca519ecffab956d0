from contextlib import ExitStack
from typing import Annotated

from longbox.cli.context import Context
from longbox.cli.declare import command
from longbox.cli.options import Lan, Port, TunnelUrl, wants_serving
from longbox.engine.verbs.parameters import flag
from longbox.projections.view import Viewer


@command("Playing", "play")
def play(
    context: Context,
    no_pause: Annotated[bool, flag("Show each action whole, with no stop to offer a spend.")] = False,
    players: Annotated[bool, flag("Show only what the players know, for a screen that they can see.")] = False,
    serve: Annotated[bool, flag("Put the table on the players' phones meanwhile, as `serve` does.")] = False,
    port: Port = None,
    lan: Lan = False,
    url: TunnelUrl = "",
) -> None:
    """Run the table from a prompt.

    Every command works without the word `longbox`. In a fight, one line plays a whole attack, and the next line can be
    the next character's. After `edit NAME rolls=own`, that player's real dice go at the end of the line, or are asked
    for. Tab completes. `quit` or Ctrl-D leaves; everything is saved as it is played.
    """
    from longbox.cli.shell import open_shell

    with ExitStack() as stack:
        if wants_serving(serve, port, lan, url):
            from longbox.cli.commands.serve import serving

            stack.enter_context(serving(context, port, lan, url, players=players))
        open_shell(context, pauses=not no_pause, viewer=Viewer.of(players))
