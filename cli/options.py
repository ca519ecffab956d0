"""Options that several presenters share: --dry-run, the output file, and a server's --port, --lan and URL."""

from typing import Annotated

from longbox.engine.verbs.parameters import Misuse, Option, flag

DryRunFlag = Annotated[bool, flag("Show what would change, and write nothing.")]


def output_file(help: str) -> Option:
    return Option("file", help, aliases=("o",))


Port = Annotated[int | None, Option("number", "The port to serve on; 0 is any that is free.")]
Lan = Annotated[bool, flag("Serve to phones on this network, and not only to this computer.")]
TunnelUrl = Annotated[str, Option("text", "The address of a tunnel that remote players come through.", "URL")]


def wants_serving(serve: bool, port: int | None, lan: bool, url: str = "") -> bool:
    """For a command that can also start a server."""
    if not serve and (port is not None or lan or url):
        raise Misuse("That option is for serving the table.", "Add --serve.")
    return serve
