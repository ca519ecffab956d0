"""The `Game` subclass: which module serves each shared verb, the order of pools, and the tactics players may use.

Every command loads this module, so it imports rules only as they are needed.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from longbox.engine.core.contract import Escape, Game, Labels, Terms
from longbox.engine.core.dice import CARDS
from longbox.engine.core.games import game
from longbox.engine.games.bash import BEYOND, LABELS, RULEBOOK, part_rules
from longbox.engine.games.bash.options import OPTIONS
from longbox.engine.toolkit import Part, Wording, say
from longbox.events.message import NextStep

if TYPE_CHECKING:
    from longbox.engine.analysis.odds_types import Odds
    from longbox.engine.analysis.sampled_odds import Question
    from longbox.engine.core.play import Play
    from longbox.engine.core.progress import Progress
    from longbox.engine.mechanics.free_dice import FreeDice
    from longbox.projections.state import Character, GameState

_PARTS = {
    "sheets": "sheets.reading",
    "views": "sheets.views",
    "life": "downtime.sessions",
    "turns": "combat.turns",
    "checks": "combat.checks",
    "attacks": "combat.attacks",
    "uses": "combat.use_power",
    "harm": "combat.damage",
    "conditions": "combat.conditions",
    "clock": "downtime.clock",
    "spends": "points.spends",
    "feats": "points.hero_die",
    "growth": "downtime.experience",
    "odds": "odds.exact",
    "repertoire": "rules.repertoire",
    "armoury": "combat.attacks",
    "builder": "sheets.interview",
    "catalogue": "sheets.catalogue",
    "pastes": "sheets.pastes",
    "positions": "rules.map.positions",
}


class Bash(Game):
    title = "BASH!"
    rulebook = RULEBOOK
    labels = LABELS
    options = OPTIONS
    parts = {part: f"{__package__}.{module}" for part, module in _PARTS.items()}
    commands = f"{__package__}.commands"
    terms = Terms(
        beyond=BEYOND,
        has_scale=True,
        figure_keys=("defense", "soak", "mental_defense", "static"),
        subplot_effect="subplot",
        subduing=("helpless", "immobilized"),
        faces={"F": {1: "+", -1: "-"}, "C": {face: name for name, face in CARDS.items()}},
        points=("personal_hero_points", "earned_hero_points"),
        dice_pools=("hero_dice",),
        joint_pools={
            f"{source}_{pool}": pool for source in ("personal", "earned") for pool in ("hero_points", "setbacks")
        },
        pool_order=(
            "hero_points",
            "team_hero_points",
            "fated_hero_points",
            "hero_dice",
            "rogues_dice",
            "setbacks",
            "xp",
        ),
        untold_parts=(part_rules.TYPED, part_rules.UNCAPPED),
        spent_parts=(part_rules.HERO_POINTS, part_rules.SETBACKS, part_rules.HERO_DIE, part_rules.VILLAIN_DIE),
        flat_part=part_rules.FLAT_SOAK,
        gang_part=part_rules.GANG,
        unopposed_outcome="helpless",
        multiplied_note=say("bash.game.doubles-explode"),
    )
    help_examples = (
        (NextStep("add", options={"from": "brick"}), "Bring in a character; or name a file."),
        (NextStep("roll", ("Brick", "brawn"), {"vs": "20"}), None),
        (NextStep("attack", ("Brick", "Thug")), None),
        (NextStep("use", ("Brick", "POWER")), None),
        (NextStep("spend", ("Brick",), {"to-win": ""}), "Turn the last roll with Hero Points."),
        (NextStep("next"), "Go to the next panel."),
        (NextStep("sheet", ("Brick",)), None),
        (NextStep("rules", ("knock-back",)), None),
    )
    multiplied_dice = "2d6"
    feat_names = ("recover", "enter", "stunt", "points", "escape", "monologue")
    feats_on_others = ("enter",)
    seat_tactics = (
        *("called", "gang", "domino", "attacks", "lethal", "no-knock-back", "trip", "staple", "disarm", "break"),
        *("barrier", "full-auto", "scope", "split", "brace", "to", "count", "power"),
    )
    chain_tactic = "domino"
    counts_attacks = True
    award_pools = ("hero-points", "setbacks", "hero-dice", "xp")
    roll_uses = ("succeed", "bank", "cancel")
    chooses_pool = True

    def rule_of(self, part: Part) -> str:
        return part_rules.rule_of(part)

    def labels_in(self, state: GameState) -> Labels:
        borrowed: Labels = game("supermen").labels if "life-course" in state.rules else {}
        return {label: (*LABELS.get(label, ()), *borrowed.get(label, ())) for label in (*LABELS, *borrowed)}

    def other_dice(self, state: GameState, count: int) -> list[str]:
        from longbox.engine.games.bash.rolls.roll import other_dice

        mechanic = other_dice(state)
        return mechanic.could_show(count) if mechanic else []

    def open_skills(self) -> Sequence[str]:
        return [skill for skills in RULEBOOK["skills"].values.values() for skill in skills]

    def roll_multiplied(self, play: Play, who: Character, free: FreeDice, label: str, of: Wording) -> int:
        from longbox.engine.games.bash.rolls.roll import roll_parts

        typed = Part("", free.multiplier or 0, free.dice_bonus, free.result_bonus, rule=part_rules.TYPED)
        return roll_parts(play, who, label, [typed], of=of, typed=True).result

    def option_value(self, takes: str, text: str) -> str:
        from longbox.engine.games.bash.sheets.option_values import tidied

        return tidied(takes, text)

    def strikes_only_one(
        self, state: GameState, who: Character, using: str, targets: Sequence[Character], options: Mapping[str, str]
    ) -> bool:
        from longbox.engine.games.bash.combat.multiple_attacks import strikes_only_one

        return strikes_only_one(state, who, using, targets, options)

    def is_one_blow(
        self, state: GameState, who: Character, using: str, targets: Sequence[Character], options: Mapping[str, str]
    ) -> bool:
        from longbox.engine.games.bash.combat.multiple_attacks import is_one_blow

        return is_one_blow(state, who, using, targets, options)

    def has_attacks_left(self, state: GameState, who: Character, options: Mapping[str, str]) -> bool:
        from longbox.engine.games.bash.combat.multiple_attacks import has_attacks_left

        return has_attacks_left(state, who, options)

    def needs_a_target(self, state: GameState, who: Character, using: str) -> bool:
        from longbox.engine.games.bash.combat.attacks import lacks_a_target
        from longbox.engine.games.bash.combat.means import prepare

        return lacks_a_target(prepare(state, who, using, hostile=False))

    def may_follow_an_attack(self, using: str) -> bool:
        return using in RULEBOOK and "free" in RULEBOOK[using].qualities

    def escape_of(self, state: GameState, who: Character) -> Escape | None:
        from longbox.engine.games.bash.rules.combat.holds import escape_of

        return escape_of(state, who)

    def whereabouts(self, state: GameState, who: Character) -> Wording:
        from longbox.engine.games.bash.traits.occupants import whereabouts

        return whereabouts(state, who)

    def odds_with_spends(
        self, state: GameState, command: Question, plain: Odds, *, play: bool, progress: Progress | None
    ) -> Odds:
        from longbox.engine.games.bash.odds.spends import with_spends

        return with_spends(state, command, plain, play=play, progress=progress)
