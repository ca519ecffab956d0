"""The secret tokens in the Narrator's, the screen's and each player's link: making, checking and revoking them.

They are kept in the user's own folder, and never with the campaign.
"""

import hmac
import os
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from longbox.cli.user_folder import user_folder
from longbox.engine.campaign import Campaign
from longbox.events.files.atomic import drafted
from longbox.events.refusal import FileFault
from longbox.projections.knowledge.known import is_hero
from longbox.projections.state import GameState

Role = Literal["narrator", "screen", "seat"]
NARRATOR, SCREEN = "narrator", "screen"


class Link(Struct, frozen=True):
    holder: str  # NARRATOR, SCREEN or a Hero's id
    token: str  # in the link, or sent as a bearer token
    cookie: str  # what a browser swaps the token for
    handle: str  # no secret: it tells a browser's cookies apart

    @property
    def role(self) -> Role:
        return self.holder if self.holder in (NARRATOR, SCREEN) else "seat"


class Addresses(Struct, frozen=True):
    """Where the links begin."""

    players: str
    narrator: str
    port: int


class _Stored(Struct):
    secret: str
    revoked: dict[str, int] = {}  # how often, by holder
    addresses: Addresses | None = None  # of the last server


def seated_heroes(state: GameState) -> dict[str, str]:
    """Names by id."""
    return {who.id: who.name for who in state.characters.values() if is_hero(who.sheet) and not who.secret}


def seat_file(campaign: Campaign, hero: str) -> Path:
    """A server is present at it once that Hero's link has been used."""
    return Path(f"{_links_file(campaign)}-seat-{hero}")


def _links_file(campaign: Campaign) -> Path:
    identity = os.fsencode(campaign.path.resolve()) + campaign.journal.log.row(1).hash.encode()
    return user_folder() / "links" / sha256(identity).hexdigest()[:32]


class Keyring:
    """Every link of one campaign file comes from one secret, so a new Hero's needs nothing written."""

    def __init__(self, campaign: Campaign) -> None:
        self.path = _links_file(campaign)
        self._read_at: object = None
        self._links: dict[str, Link] = {}
        self._stored = _Stored(secrets.token_hex(32))
        self.refresh()

    @property
    def addresses(self) -> Addresses | None:
        return self._stored.addresses

    def refresh(self) -> None:
        """Pick up what another process has revoked. If the file has gone, so have all the links."""
        try:
            if not self.path.exists():
                self._stored = _Stored(secrets.token_hex(32), addresses=self.addresses)
                self._save()
            found = self.path.stat()
            if (stamp := (found.st_ino, found.st_mtime_ns)) != self._read_at:
                self._stored = msgspec.json.decode(self.path.read_bytes(), type=_Stored)
                self._read_at, self._links = stamp, {}
        except OSError as error:
            raise FileFault(f"Cannot keep the links in {self.path}: {error.strerror}.") from error
        except msgspec.DecodeError:
            raise FileFault(f"The links in {self.path} are damaged.", "Delete that file to get new ones.") from None

    def link(self, holder: str) -> Link:
        if holder not in self._links:
            token, cookie, handle = (self._derived(holder, use) for use in ("token", "cookie", "handle"))
            self._links[holder] = Link(holder, token, cookie, handle[:8])
        return self._links[holder]

    def revoke(self, holder: str) -> None:
        self.refresh()
        self._stored.revoked[holder] = self._stored.revoked.get(holder, 0) + 1
        self._save()

    def remember(self, addresses: Addresses) -> None:
        self.refresh()
        if addresses != self.addresses:
            self._stored.addresses = addresses
            self._save()

    def _derived(self, holder: str, use: str) -> str:
        subject = f"{holder}|{self._stored.revoked.get(holder, 0)}|{use}"
        return urlsafe_b64encode(hmac.digest(self._stored.secret.encode(), subject.encode(), "sha256")[:24]).decode()

    def _save(self) -> None:
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with drafted(self.path, replace=True) as draft:
            draft.touch(0o600)
            draft.write_bytes(msgspec.json.encode(self._stored))
        self._links = {}
