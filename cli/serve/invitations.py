"""Printing the links to the live table in the terminal, each with a QR code."""

import io
from collections.abc import Iterator
from typing import Any

from longbox.cli.context import Context
from longbox.cli.serve.links import NARRATOR, SCREEN, Addresses, Keyring, seated_heroes
from longbox.engine.narration.spans import Styled
from longbox.projections.state import GameState

_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def invitations(keyring: Keyring, addresses: Addresses, state: GameState) -> dict[str, Any]:
    def url(holder: str) -> str:
        address = addresses.narrator if holder == NARRATOR else addresses.players
        return f"{address}/?token={keyring.link(holder).token}"

    seats = {name: url(hero) for hero, name in seated_heroes(state).items()}
    return {"narrator": url(NARRATOR), "screen": url(SCREEN), "seats": seats}


def print_invitations(context: Context, links: dict[str, Any]) -> None:
    if context.json:
        context.write_json(links)
    else:
        for title, url in _titled(links):
            context.say([Styled(title, "strong")])
            context.out.write(f"{url}\n{_qr_code(url, context.colour)}\n")  # not folded, so that it can be copied
    context.out.flush()


def _titled(links: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if "narrator" in links:
        yield "The Narrator's page (keep this one to yourself)", links["narrator"]
    if "screen" in links:
        yield "The shared screen", links["screen"]
    yield from ((f"{name}'s seat", url) for name, url in links["seats"].items())


def _qr_code(url: str, colour: bool) -> str:
    """Its blocks are the light squares, so the colours are set: a light theme would show its negative."""
    import segno

    segno.make_qr(url).terminal(drawn := io.StringIO(), border=2, compact=True)
    rows = drawn.getvalue().splitlines()
    return "".join(f"{_WHITE_ON_BLACK}{row}{_PLAIN}\n" if colour else f"{row}\n" for row in rows)
