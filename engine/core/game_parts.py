"""The interfaces that a game implements (`Sheets`, `Turns`, `Attacks`, `Harm`, `Odds` and more), with defaults.

Each method here is the default for a game that gives none.

A function that takes a `GameState` only reads. One that takes a `Play` decides, and emits events.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from longbox.engine.core.names import choice, pick_by_word
from longbox.events.message import Message, Wording, say
from longbox.events.refusal import Refusal
from longbox.events.sheet import Effect
from longbox.events.vocabulary import NARRATOR, Damaged, EffectBegan, EffectEnded, Gained, Healed

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from datetime import datetime

    from longbox.engine.analysis import odds_types
    from longbox.engine.analysis.candidates import Candidate
    from longbox.engine.analysis.sampled_odds import Question
    from longbox.engine.analysis.throws import Kind
    from longbox.engine.core.command import Amendment
    from longbox.engine.core.contract import Game
    from longbox.engine.core.dice import Pattern
    from longbox.engine.core.outcome import Offer
    from longbox.engine.core.play import Play
    from longbox.engine.forms.faults import Faults, Rules
    from longbox.engine.maps.areas import Area
    from longbox.engine.maps.placing import Move
    from longbox.engine.mechanics.stored_commands import (
        Attack,
        Check,
        Contest,
        Damage,
        FreeRoll,
        Heal,
        Improve,
        Spending,
        Use,
    )
    from longbox.engine.sheets.catalogue import ReadyMade
    from longbox.engine.sheets.questions import Asker, Destination
    from longbox.engine.sheets.write_ups import WriteUp
    from longbox.events.sheet import Sheet
    from longbox.events.vocabulary import Event
    from longbox.projections.state import Character, GameState
    from longbox.projections.timeline.actions import Action


class GamePart:
    def __init__(self, game: Game) -> None:
        self.game = game


class Sheets(GamePart):
    """The only part that every game must give: it needs `read` and `write`."""

    SheetForm: type | None = None  # the attrs class whose fields are a cast list's headings

    def read(self, data: Mapping[str, Any], faults: Faults) -> Sheet:
        """Check and price a sheet as people write it, adding every fault to `faults`."""
        raise self.game.no_rule()

    def write(self, sheet: Sheet) -> dict[str, Any]:
        """The data that `read` turns back into the same sheet."""
        raise self.game.no_rule()

    def idle_details(self, sheet: Sheet) -> Iterable[Message]:
        """What no rule could ever match. `read` lets it pass, so that a stored sheet can always be read again."""
        return ()

    def with_new_name(self, sheet: Sheet, was: str, other: Character) -> Sheet:
        """The sheet with another character's new name wherever it refers to them by the old one."""
        return sheet


class Catalogue(GamePart):
    def entries(self) -> Mapping[str, ReadyMade]:
        """The characters that come with the game, by every spelling."""
        return {}


class Views(GamePart):
    def figures(self, state: GameState, who: Character) -> dict[str, Any]:
        """This game's keys in a sheet's data, laid over the shared ones."""
        return {}

    def priority(self, state: GameState, who: Character) -> str:
        """The figure or the dice that give their place in the order of play, for the page to print."""
        return ""

    def sections(self, state: GameState, who: Character) -> Iterable[tuple[Wording, Sequence[Wording]]]:
        """Headings and their lines, for the printed sheet."""
        return [
            (say("headings.powers"), [power.name for power in who.sheet.powers]),
            (say("headings.notes"), who.sheet.notes.splitlines()),
        ]


class Life(GamePart):
    POOLS: Sequence[str] = ()  # an award goes to the first, unless it names another

    def welcome(self, play: Play, who: Character) -> None:
        """A character was just added: opening pools."""

    def settle(self, play: Play, who: Character) -> None:
        """They were added, or their sheet or the campaign's rules changed."""

    def keeps_up(self, state: GameState, who: Character, effect: Effect) -> bool:
        """Whether they still have the power, if any, that keeps this effect of theirs going."""
        return True

    def session_starts(self, play: Play, cast: Sequence[Character]) -> None:
        """`cast` is the characters of this game."""

    def session_ends(self, play: Play, cast: Sequence[Character]) -> None:
        """By default every pool carries over."""

    def span_ends(self, play: Play, span: str) -> None:
        """A scene, day, game session or story arc is ending, and its effects have just ended."""

    def pool_named(self, who: Character, text: str) -> str:
        """The pool that an award goes to; `text` is empty for the usual one."""
        if not self.POOLS:
            raise self.game.no_rule()
        if who.id == NARRATOR:
            raise Refusal("games.narrator-has-no-pools", game=self.game.title)
        return choice(text or self.POOLS[0], self.POOLS, say("games.pool"))

    def award(self, play: Play, who: Character, pool: str, amount: int, reason: Wording) -> None:
        play.emit(Gained(who.id, pool, amount, reason))


class Turns(GamePart):
    def priority(self, play: Play, who: Character) -> tuple[int, ...]:
        """The highest goes first. It is asked once for a group of copies."""
        return (play.roll(who, "priority", "1d6", bonus=play.modifier(who, "priority")).result,)

    def page_begins(self, play: Play, cast: Sequence[Character]) -> None:
        """`cast` is everyone in the fight."""

    def panel_begins(self, play: Play, who: Character) -> None:
        """It is called once a page for each character who is standing."""

    def extra_panel_begins(self, play: Play, who: Character) -> None:
        """It is called for each of their panels in a page but the first."""

    def page_seconds(self, state: GameState) -> int:
        return 6

    def panels(self, state: GameState, who: Character) -> int:
        """How many panels in a row they have in this page."""
        return 1

    def intend(self, play: Play, who: Character, stats: Sequence[str]) -> None:
        """They declare the stats that they act with, where priority depends on that."""
        raise self.game.no_rule()


class Checks(GamePart):
    def ability_named(self, state: GameState, who: Character, text: str) -> str:
        return choice(text, who.stats, say("games.stat"))

    def named_difficulties(self, state: GameState, text: str) -> list[int]:
        """The figures for names with commas between them, for free dice to meet."""
        raise Refusal("rolling.free-options")

    def check(self, play: Play, command: Check) -> None:
        raise self.game.no_rule()

    def contest(self, play: Play, command: Contest) -> None:
        raise self.game.no_rule()


class Attacks(GamePart):
    def means_named(self, state: GameState, who: Character, text: str) -> str:
        """The power, weapon or move; `text` is empty for the usual one."""
        names = ("Unarmed", *(each.name for each in (*who.sheet.powers, *who.sheet.equipment)))
        return pick_by_word(text or names[0], {name: name for name in names}, say("games.attack-of", who=who.name))

    def attack(self, play: Play, command: Attack) -> None:
        raise self.game.no_rule()


class Uses(GamePart):
    def power_named(self, state: GameState, who: Character, text: str) -> str:
        return pick_by_word(
            text, {power.name: power.name for power in who.sheet.powers}, say("games.power-of", who=who.name)
        )

    def use(self, play: Play, command: Use) -> None:
        raise self.game.no_rule()


class Harm(GamePart):
    """By default nothing protects, and a character is unconscious exactly while at 0 Hits."""

    def damage(self, play: Play, who: Character, command: Damage) -> None:
        if command.how == "rolled" or command.lethal or command.tactics:
            raise self.game.no_rule()
        self.wound(play, who, command.amount)

    def wound(self, play: Play, who: Character, amount: int, by: Character | None = None) -> None:
        """The default way to take Hits, which a game's own attack may call too."""
        lost = min(amount, who.hits)
        play.emit(Damaged(who.id, lost, who.hits - lost, by=by.id if by else ""))
        if not who.hits and "unconscious" not in who.effects:
            play.emit(EffectBegan(who.id, Effect("unconscious")))

    def heal(self, play: Play, who: Character, command: Heal) -> None:
        gained, was_out = min(command.amount, who.sheet.hits - who.hits), who.hits <= 0
        play.emit(Healed(who.id, gained, who.hits + gained, reason=say("healing.by-the-narrator")))
        if was_out and who.hits > 0 and "unconscious" in who.effects:
            play.emit(EffectEnded(who.id, "unconscious"))


class Conditions(GamePart):
    """By default an effect is a label that changes no figure."""

    def effect_named(self, state: GameState, who: Character, text: str) -> Effect:
        """`who` is the Narrator for an effect on the whole scene."""
        return Effect(text.lower())

    def begin(self, play: Play, who: Character, effect: Effect) -> None:
        play.emit(EffectBegan(who.id, effect))

    def end(self, play: Play, who: Character, effect: Effect) -> None:
        """The Narrator lifts an effect that `who` holds."""
        play.emit(EffectEnded(who.id, effect.key))


class Clock(GamePart):
    def time_passes(self, play: Play, who: Character, start: datetime, end: datetime) -> None:
        """Healing and aging. One long step must leave the same state as many short ones.

        While a fight is on, its pages have made up this time, so whatever goes by pages has already run.
        """

    def time_is_up(self, play: Play, who: Character, effect: Effect) -> None:
        """A timed effect is about to end."""


class Spends(GamePart):
    def amendment(self, state: GameState, action: Action, spending: Spending) -> Amendment:
        """What a spend on a roll comes to. `state` is as it was before the action."""
        raise self.game.no_rule()

    def hints(self, state: GameState, events: Sequence[Event]) -> Iterable[Offer]:
        """Spends that could turn a roll just made."""
        return ()


class Feats(GamePart):
    def spend(self, play: Play, who: Character, use: str, detail: str, tactics: Mapping[str, str]) -> None:
        """One of the game's `feat_names`. `detail` is what follows the colon in "stunt:Flight"."""
        raise self.game.no_rule()


class Growth(GamePart):
    def improve(self, play: Play, who: Character, command: Improve) -> None:
        raise self.game.no_rule()


class Odds(GamePart):
    """Each is refused where the real command would be. None asks for the odds to be found by playing it out."""

    def attack_odds(self, state: GameState, command: Attack, *, spends: bool = True) -> odds_types.AttackOdds | None:
        return None

    def check_odds(self, state: GameState, command: Question) -> odds_types.CheckOdds | None:
        """For a check, or for the game's `multiplied_dice` typed as free dice."""
        return None

    def kind_of_throw(self, state: GameState, command: Question, label: str, dice: Pattern) -> Kind | None:
        """All that the rules read of these faces, such as their sum, so that one throw of each kind is played."""
        return None

    def with_tiers(self, state: GameState, command: Check | FreeRoll) -> Check | FreeRoll:
        """With the difficulties that `check_odds` plays it against, where they are named or left unsaid."""
        return command

    def contest_odds(self, state: GameState, command: Contest) -> odds_types.Odds | None:
        return None

    def attack_names(self, state: GameState, who: Character) -> Sequence[str]:
        """Each way that they have to attack."""
        return [self.game.attacks.means_named(state, who, "")]


class Repertoire(GamePart):
    """What a simulated fighter can do. What each thing is worth is found by rehearsing it."""

    def candidates(self, state: GameState, who: Character) -> Sequence[Candidate] | None:
        """None asks for each of `attack_names`, and each power that does something when it is used."""
        return None

    def gang_size(self, state: GameState, who: Character) -> int:
        """How many such copies attack as one."""
        return 1

    def widened(self, state: GameState, command: Attack, copies: Sequence[str]) -> Attack | None:
        """An attack on one target, as it would be made to reach that target's `copies` too, if it can be."""
        return None

    def remedies(self, state: GameState, refused: Attack) -> Iterable[Attack | Use]:
        """What they could spend their panel on, so that an attack which is refused now would be allowed later."""
        return ()

    def controller(self, who: Character) -> str:
        """The id of whoever makes them fight on their side, if anyone does."""
        return ""


class Armoury(GamePart):
    """Optional, for a game in which `attack` accepts more than is worth suggesting."""

    def attack_names(self, state: GameState, who: Character) -> list[str]:
        """What completion offers as their attacks."""
        raise self.game.no_rule()

    def better_than_unarmed(self, state: GameState, who: Character) -> list[str]:
        """What to remind them of after an unarmed attack, the best first."""
        raise self.game.no_rule()


class Builder(GamePart):
    """Optional, for a game whose characters can be built by answering questions."""

    def interview(self, asker: Asker, scale: int, rules: Rules, destination: Destination) -> Sheet:
        raise self.game.no_rule()


class Positions(GamePart):
    """Optional, for a game that can be played on a map of squares."""

    def check_map(self, state: GameState) -> None:
        """Refused if there can be no map under the campaign's rules."""
        raise Refusal("map.none", game=self.game.title)

    def material_named(self, state: GameState, text: str) -> str:
        """What a wall can be made of."""
        raise self.game.no_rule()

    def size(self, state: GameState, who: Character) -> int:
        """The squares along each side of the space that they fill."""
        return 1

    def move(self, play: Play, command: Move) -> None:
        raise self.game.no_rule()

    def within_a_move(self, state: GameState, who: Character, most: int) -> Iterable[tuple[int, int]]:
        """The squares that one move could take them to, as far as `most` away."""
        raise self.game.no_rule()

    def area(self, state: GameState, command: Attack) -> tuple[Area, Sequence[Character]]:
        """The area that an attack would fill, and those whom it would catch."""
        raise self.game.no_rule()

    def measured(self, state: GameState, command: Attack) -> Sequence[Attack]:
        """The attacks that it comes to, with the targets and options that the map gives."""
        return [command]

    def act(self, play: Play, command: Attack | Use) -> None:
        """Decide an attack or a use by someone who is placed, or one that is aimed."""
        raise Refusal("map.none", game=self.game.title)

    def settle(self, play: Play) -> None:
        """A command has been decided while there is a map: whatever follows from where everyone now is."""


class Pastes(GamePart):
    """Optional, for a game whose stat blocks are more than labelled lines. `read_paste` may raise `NoStats`."""

    def read_paste(self, text: str, title: Wording, rules: Rules) -> list[WriteUp]:
        raise self.game.no_rule()

    def read_cells(self, write_up: WriteUp, rules: Rules) -> None:
        """Turn a cast list's cells that are written as in a stat block into a sheet's lists."""
        raise self.game.no_rule()
