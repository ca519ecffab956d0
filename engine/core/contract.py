"""`Game`, the base class of every game, and `Terms`, a game's own words and constants.

Shared code reaches a game only through it.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from longbox.engine.core import game_parts
from longbox.events.message import NextStep, Wording
from longbox.events.refusal import Refusal
from longbox.events.sheet import Record

if TYPE_CHECKING:
    from longbox.engine.analysis.odds_types import Odds
    from longbox.engine.analysis.sampled_odds import Question
    from longbox.engine.core.play import Play
    from longbox.engine.core.progress import Progress
    from longbox.engine.mechanics.free_dice import FreeDice
    from longbox.engine.rulebook.entries import Rulebook
    from longbox.engine.verbs.parameters import Option
    from longbox.events.vocabulary import Part
    from longbox.projections.state import Character, GameState

P = TypeVar("P", bound=game_parts.GamePart)
Labels = Mapping[str, tuple[str, ...]]  # each roll's label, with the dice that it may take


class Terms(Record, frozen=True):
    """A game's words and constants, for narration and front ends."""

    hits: str = "Hits"
    beyond: int | None = None  # a result this high needs no dice, and is told by name
    feet_a_square: int = 5
    has_scale: bool = False  # whether the campaign's scale means anything
    faces: dict[str, dict[int, str]] = {}  # symbols for faces, by the last letter of the dice
    points: tuple[str, ...] = ()  # the pools that add up to what a character can spend on a roll
    dice_pools: tuple[str, ...] = ()  # the pools of whole dice that can be spent
    joint_pools: dict[str, str] = {}  # pools that a summary adds up under another name
    pool_order: tuple[str, ...] = ()  # in a summary; other pools follow
    untold_parts: tuple[str, ...] = ()  # the rules of parts that a roll's line leaves out
    spent_parts: tuple[str, ...] = ()  # and of parts that a spend adds
    flat_part: str | None = None  # and of the part that puts a flat figure in place of the stat and the dice
    gang_part: str | None = None  # and of the part that makes an attack roll a whole gang's
    unopposed_outcome: str | None = None  # the outcome that, just before an attack, says its target rolled nothing
    figure_keys: tuple[str, ...] = ()  # its own keys that a sheet's data always has; on a closed one they are None
    subplot_effect: str = ""  # the effect that stands for an open subplot, with its title as the detail
    subduing: tuple[str, ...] = ()  # the conditions that leave someone awake, but beaten if a fight ends so
    multiplied_note: Wording = ""  # what sets the game's `multiplied_dice` apart from plain dice


class _LazyPart(Generic[P]):
    """On first use, lays the game's functions over the part's defaults, and caches the result on the game."""

    def __init__(self, kind: type[P]) -> None:
        self._kind = kind

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, game: Game, owner: type) -> P:
        part = self._kind(game)
        given = game.definitions_for(self._name)
        vars(part).update({name: given[name] for name in vars(self._kind) if name in given and name[0] != "_"})
        setattr(game, self._name, part)
        return part


class Escape(NamedTuple):
    move: str  # as `uses.power_named` gives it
    is_automatic: bool  # it is rolled as their panel begins


class Game:
    """A subclass sets `title`, `rulebook` and `parts`. Everything else has a default.

    `parts` maps a part's name to the module whose functions replace that part's defaults. That module is imported
    when the part is first used, so the subclass's own module must stay light. The methods load no part.
    """

    title: str
    rulebook: Rulebook
    parts: Mapping[str, str]
    commands = ""  # the module or package that declares its own verbs and stored commands
    options: Mapping[str, Sequence[Option]] = {}  # by shared verb, such as "attack": the options that it adds
    terms = Terms()
    labels: Labels = {}
    help_examples: Sequence[tuple[NextStep, str | None]] = ()  # for the first help; None keeps the usual description
    multiplied_dice = ""  # such as "2d6": typed with a multiplier in any campaign, they follow this game's rules
    feat_names: tuple[str, ...] = ()  # spends that are actions of their own
    feats_on_others: tuple[str, ...] = ()  # those of the feats whose detail is a character's name
    roll_uses: tuple[str, ...] = ()  # spends on a roll whose names a shortened feat could be taken for
    award_pools: tuple[str, ...] = ()  # names to offer for the pool of an award
    seat_tactics: tuple[str, ...] = ()  # those that are a player's own choice, and no ruling on the situation
    chain_tactic: str | None = None  # the one by which an attack goes from each target to the nearest of the rest
    counts_attacks = False  # whether its own rules keep `fights.ATTACKS`; if not, a seat has one attack a panel
    work_an_event = 1  # how many times longer its rules take than the quickest; its estimates have fewer trials
    chooses_pool = False  # whether a spend may name the pool that pays first

    sheets = _LazyPart(game_parts.Sheets)
    catalogue = _LazyPart(game_parts.Catalogue)
    views = _LazyPart(game_parts.Views)
    life = _LazyPart(game_parts.Life)
    turns = _LazyPart(game_parts.Turns)
    checks = _LazyPart(game_parts.Checks)
    attacks = _LazyPart(game_parts.Attacks)
    uses = _LazyPart(game_parts.Uses)
    harm = _LazyPart(game_parts.Harm)
    conditions = _LazyPart(game_parts.Conditions)
    clock = _LazyPart(game_parts.Clock)
    spends = _LazyPart(game_parts.Spends)
    feats = _LazyPart(game_parts.Feats)
    growth = _LazyPart(game_parts.Growth)
    odds = _LazyPart(game_parts.Odds)
    repertoire = _LazyPart(game_parts.Repertoire)
    armoury = _LazyPart(game_parts.Armoury)
    builder = _LazyPart(game_parts.Builder)
    positions = _LazyPart(game_parts.Positions)
    pastes = _LazyPart(game_parts.Pastes)

    def __init__(self, system: str) -> None:
        self.system = system  # the name that it is registered under, which sheets and campaigns store
        for name in self.parts:
            if not isinstance(vars(Game).get(name), _LazyPart):
                raise LookupError(f'"{name}" is not a part of a game')

    def has(self, part: str) -> bool:
        return part in self.parts

    def definitions_for(self, part: str) -> Mapping[str, object]:
        return vars(import_module(self.parts[part])) if self.has(part) else {}

    def no_rule(self) -> Refusal:
        return Refusal("games.no-rule", game=self.title)

    @cached_property
    def wording_folder(self) -> Path:
        """The game's message templates: `wording/`, beside the module that defines it."""
        return Path(str(sys.modules[type(self).__module__].__file__)).with_name("wording")

    @cached_property
    def lifetimes_file(self) -> Path:
        """What ends each of its effects. Without the file, one with no end of its own lasts until it is lifted."""
        return self.wording_folder.with_name("lifetimes.toml")

    def rule_of(self, part: Part) -> str:
        """The key of the rule that gave a stored part. A game that is older than format 2 reads its old labels here."""
        return part.rule

    def labels_in(self, state: GameState) -> Labels:
        """Its labels under the campaign's optional rules."""
        return self.labels

    def other_dice(self, state: GameState, count: int) -> list[str]:
        """The dice that could show `count` faces, where an optional rule replaces the game's usual ones."""
        return []

    def choices(self, kind: str) -> Sequence[str]:
        """The words that it takes for a kind of parameter, for help and completion."""
        return {"use": (*self.roll_uses, *self.feat_names), "pool": self.award_pools}.get(kind, ())

    def open_skills(self) -> Sequence[str]:
        """The skills that anyone may try."""
        return ()

    def roll_multiplied(self, play: Play, who: Character, free: FreeDice, label: str, of: Wording) -> int:
        """Roll the game's `multiplied_dice`, typed as free dice, and return the result."""
        raise self.no_rule()

    def option_value(self, takes: str, text: str) -> str:
        """Check and normalize the value of an optional rule, whose entry says what it `takes`."""
        return text

    def strikes_only_one(
        self, state: GameState, who: Character, using: str, targets: Sequence[Character], options: Mapping[str, str]
    ) -> bool:
        """Whether an attack that names a group reaches only the first of them."""
        return False

    def is_one_blow(
        self, state: GameState, who: Character, using: str, targets: Sequence[Character], options: Mapping[str, str]
    ) -> bool:
        """Whether each of these targets would take an attack of their own."""
        return False

    def has_attacks_left(self, state: GameState, who: Character, options: Mapping[str, str]) -> bool:
        """Whether an attack made with these tactics may have left them more to make in this panel."""
        return bool(options)

    def needs_a_target(self, state: GameState, who: Character, using: str) -> bool:
        """Whether this power or move is sure to be refused without one."""
        return False

    def may_follow_an_attack(self, using: str) -> bool:
        """Whether someone who has made their panel's attack may still use this power or move."""
        return False

    def escape_of(self, state: GameState, who: Character) -> Escape | None:
        """How they get free, if they are held."""
        return None

    def whereabouts(self, state: GameState, who: Character) -> Wording:
        """The vehicle or building that their effects put them in."""
        return ""

    def odds_with_spends(
        self, state: GameState, command: Question, plain: Odds, *, play: bool, progress: Progress | None
    ) -> Odds | None:
        """The same odds with what each spend would add, or None if the game does not work that out."""
        return None
