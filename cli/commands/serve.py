import gc
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from longbox.cli.context import Context
from longbox.cli.declare import command
from longbox.cli.options import Lan, Port, TunnelUrl
from longbox.engine.core.names import pick
from longbox.engine.narration.spans import Styled
from longbox.engine.verbs.parameters import Argument, flag
from longbox.events.refusal import Refusal

if TYPE_CHECKING:
    from longbox.cli.serve.server import Server


@command("Playing", "serve")
def serve(
    context: Context,
    port: Port = None,
    lan: Lan = False,
    url: TunnelUrl = "",
    remote_narrator: Annotated[bool, flag("Let the Narrator's page be opened from another device.")] = False,
) -> None:
    """Put the table on the players' phones.

    It prints a link and a QR code for each Hero, for a shared screen and for the Narrator, and runs until Ctrl-C.
    Play on in any terminal meanwhile. The links stay the same from one evening to the next.
    """
    with serving(context, port, lan, url, remote_narrator=remote_narrator) as server:
        server.wait()


@contextmanager
def serving(
    context: Context,
    port: int | None,
    lan: bool,
    url: str = "",
    *,
    remote_narrator: bool = False,
    players: bool = False,
) -> Generator["Server"]:
    """Start a server and print its links. On a screen that `players` see, the Narrator's is left out."""
    from longbox.cli.serve.invitations import print_invitations
    from longbox.cli.serve.server import Server, ServerSettings

    path = context.campaign.path
    context.close()
    with Server(path, ServerSettings(port=port, lan=lan, url=url, remote_narrator=remote_narrator)) as server:
        gc.freeze()  # what has loaded so far is never garbage
        gc.enable()
        print_invitations(
            context, {key: each for key, each in server.links.items() if key != "narrator" or not players}
        )
        if not (context.json or url):
            reach = "Others on this network can read plain HTTP." if lan else "For phones to join, add --lan."
            context.say([Styled(f"The table is being served. {reach}", "notice")])
            context.out.flush()
        yield server


@command("Playing", "links Ember", example_options=["revoke"])
def links(
    context: Context,
    *whose: Annotated[str, Argument("character", "A Hero, screen or narrator; else all.", "WHOSE", optional=True)],
    revoke: Annotated[bool, flag("Shut out whoever has these links, and print new ones.")] = False,
) -> None:
    """Print the links of `serve` again, or replace them."""
    from longbox.cli.serve.invitations import invitations, print_invitations
    from longbox.cli.serve.links import NARRATOR, SCREEN, Keyring, seated_heroes

    state, keyring = context.campaign.table(), Keyring(context.campaign)
    if not keyring.addresses:
        raise Refusal("This campaign has not been served from here.", "Start with `longbox serve`.")
    holders = {NARRATOR: NARRATOR, SCREEN: SCREEN} | {name: hero for hero, name in seated_heroes(state).items()}
    chosen: Sequence[str] = [pick(each, holders, "link") for each in whose] or list(holders.values())
    for holder in chosen if revoke else ():
        keyring.revoke(holder)
    found = invitations(keyring, keyring.addresses, state)
    seats = {name: url for name, url in found.pop("seats").items() if holders[name] in chosen}
    print_invitations(context, {key: url for key, url in found.items() if key in chosen} | {"seats": seats})
