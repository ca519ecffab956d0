"""`Request`: what comes with a call but is not its command, such as who asks, the typed words and the viewer."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core.command import Command
from longbox.engine.core.dice import Entered, Nonce
from longbox.projections.state import GameState
from longbox.projections.view import NARRATORS, Viewer

Draft = Callable[[GameState], Command]  # resolves names against the state that the command will be decided on


class Request(Struct, frozen=True, kw_only=True):
    words: str = ""  # what was typed, kept for display
    asker: str = ""  # the id of the character whose player asks; empty for the Narrator
    nonce: str = ""  # random text from the asker's phone, to mix into the dice
    guard: Callable[[Draft], Draft] | None = None  # wraps the draft of each command that is planned
    viewer: Viewer = NARRATORS  # who will see the answer; a report can then be for nobody who knows more
    own_dice: Sequence[str] = ()  # ids whose rolls raise `NeedsDice` rather than being generated
    thrown: Mapping[int, tuple[Entered, ...]] = {}  # by origin: real dice asked for after the typing
    told: int | None = None  # while an offer holds back the rest of the last action: how many events the asker knows
    todays_rules: bool = False  # the Narrator agrees to today's rules for the old actions that a change touches
    dry_run: bool = False  # set by `history.dry_run`

    def with_thrown(self, command: Command, origin: int) -> Command:
        return replace(command, dice=command.dice + self.thrown[origin]) if origin in self.thrown else command

    def with_nonce(self, command: Command, already: tuple[str, ...] = ()) -> Command:
        return replace(command, nonces=(*command.nonces, Nonce(self.nonce, already))) if self.nonce else command
