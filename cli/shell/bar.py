"""The status bar above the prompt in `play`, with the fighters' Hits and conditions.

Players may see it, so no secret character is on it. Nor is a fallen foe.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from longbox.cli.output.sheet import effects_text, pools_text
from longbox.cli.output.widths import cropped, text_width
from longbox.cli.shell.implied_actor import acting
from longbox.engine.campaign import Campaign
from longbox.engine.core.games import game_of
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.fights import fighters
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.narration.spans import plain
from longbox.engine.reports.status import effects_of
from longbox.events.sheet import HERO_ROLES
from longbox.events.store.row import FIRST_BRANCH
from longbox.projections.state import Character, GameState
from longbox.projections.stranger import Stranger
from longbox.projections.view import View

GAP = " | "
MOST_ROWS = 3  # for everyone but whoever is acting


class Bar(NamedTuple):
    actor: str
    heading: str
    others: list[str]
    condition: str = ""  # of whoever is acting
    coming: str = ""  # who is next, once the panel's attack has been made
    hint: str = ""

    @property
    def prompt(self) -> str:
        return f"{self.actor} done, {self.coming} next> " if self.coming else f"{self.actor}> "

    def rows(self, width: int) -> list[str]:
        rows: list[str] = []
        for place, entry in enumerate(self.others):
            left = len(self.others) - place
            room = width - len(f"{GAP}+{left} more") * (len(rows) == MOST_ROWS and left > 1)
            if rows and text_width(rows[-1] + GAP + entry) <= room:
                rows[-1] += GAP + entry
            elif len(rows) < MOST_ROWS:
                rows.append(entry)
            else:
                rows[-1] += f"{GAP}+{left} more"
                break
        return [cropped(row, width) for row in (self.heading, self.condition, *rows) if row]


def bar_of(campaign: Campaign, view: View | None = None) -> Bar:
    state = view.state if view else campaign.table()
    panel = [who for who in acting(state) if not who.secret]
    actor = named(panel) if panel else ""
    heading = [f"Page {state.fight.page}" if state.fight else "No fight"]
    if panel:
        first, terms = panel[0], game_of(panel[0]).terms
        spendable = (*terms.points, *terms.dice_pools) if len(panel) == 1 else ()
        hits = f"{first.hits}/{first.sheet.hits}" if len(panel) == 1 else _hits(panel)
        hits = _hits(panel) if _health(first) else f"{hits} {terms.hits}"
        pools = {pool: amount for pool, amount in first.pools.items() if pool in spendable}
        taken, panels = (
            state.fight.acted.get(first.id, 1) if state.fight else 1,
            game_of(first).turns.panels(state, first),
        )
        heading += [
            f"{actor} to act" + f", panel {taken} of {panels}" * (panels > 1),
            hits,
            pools_text(first.sheet.system, pools, brief=True),
        ]
    heading += ["what-if"] * (campaign.tip.branch != FIRST_BRANCH)
    groups: dict[str, list[Character]] = {}
    for who in fighters(state) if state.fight else state.characters.values():
        if (
            not who.secret
            and who.on_stage
            and (standing(who) or with_the_heroes(who))
            and all(who is not each for each in panel)
        ):
            groups.setdefault(who.group or who.id, []).append(who)
    others = [plain(f"{_entry(each)} [{_conditions(state, each)}]".removesuffix(" []")) for each in groups.values()]
    own = _conditions(state, panel) if panel else ""
    return Bar(actor, plain(GAP.join(filter(None, heading))), others, plain(own and f"{actor}: {own}"))


def named(group: Sequence[Character]) -> str:
    return plain(group[0].name if len(group) == 1 else group[0].group)


def _conditions(state: GameState, group: Sequence[Character]) -> str:
    """What is on any of them, less secrets. One that only some copies have is counted."""
    counts: Counter[str] = Counter()
    for who in group:
        secret = {(each.name, each.detail) for each in who.effects.values() if each.secret}
        shown = (each for each in effects_of(state, who) if (each["name"], each["detail"]) not in secret)
        counts.update(effects_text(who.sheet.system, [each | {"until": ""}]) for each in shown)
    return ", ".join(text if count == len(group) else f"{count} {text}" for text, count in counts.items())


def _entry(group: Sequence[Character]) -> str:
    first = group[0]
    points = sum(first.pools.get(pool, 0) for pool in game_of(first).terms.points)
    has_points = len(group) == 1 and (points or first.sheet.role in HERO_ROLES)
    name = named(group)
    name += ":" * name[-1].isdigit()  # or "Thug 4" would run into its Hits
    return f"{name} {_hits(group)}" + (f" ({points} pt{'s' * (points != 1)})" if has_points else "")


def _hits(group: Sequence[Character]) -> str:
    """A crowd is counted: 12x20 is twelve with 20 Hits each."""
    counts = Counter(_health(who) or who.hits for who in group)
    return ",".join(f"{count}x{hits}" if count > 2 else ",".join([str(hits)] * count) for hits, count in counts.items())


def _health(who: Character) -> str:
    return str(who.health) if isinstance(who, Stranger) and who.health else ""
