"""`simulate` and `encounter check`: their options and defaults, for playing a fight out many times."""

import secrets
from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from longbox.engine.analysis.forecast import Simulation, forecast
from longbox.engine.analysis.runs import usable_cores
from longbox.engine.analysis.simulation import Battle, RunSettings
from longbox.engine.campaign import Campaign, Ref
from longbox.engine.core import limits
from longbox.engine.core.command import decode_command
from longbox.engine.core.progress import Progress
from longbox.engine.encounters import encounter_named
from longbox.engine.mechanics.stored_commands import Attack
from longbox.engine.verbs.parameters import Argument, At, Option, flag
from longbox.engine.verbs.verb import reads
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import PanelBegan
from longbox.projections.timeline.actions import action_of, rows_back_from
from longbox.projections.view import NARRATORS, Viewer

FIGHTS, PAGES = 1000, 100
MOST_PAGES, MOST_CORES, LARGEST_SEED = 1000, 60, 2**63
Pages = Annotated[int, Option("number", "A fight still going after N pages is undecided.")]
Seed = Annotated[int | None, Option("number", "The same seed gives the same answer.")]
Cores = Annotated[int | None, Option("number", "How many to use; else all of them.")]
NoPoints = Annotated[bool, flag("Nobody spends points on their rolls.")]


@reads("Reports", "simulate", example_options=["fights=2000"], runs_long=True)
def simulate(
    campaign: Campaign,
    fights: Annotated[int, Option("number", "How many times to play it.")] = FIGHTS,
    *,
    pages: Pages = PAGES,
    seed: Seed = None,
    cores: Cores = None,
    no_points: NoPoints = False,
    at: At = None,
    viewer: Viewer = NARRATORS,
    progress: Progress | None = None,
) -> Simulation:
    """Play the current fight out many times. Nothing is written."""
    terms, cores = _terms(fights, pages, seed, no_points), _cores(cores)
    state = campaign.view(viewer, at).playable_state
    acted = tuple(who for who in _attacked(campaign, at, viewer) if who in state.characters)
    return forecast(Battle(state, replace(terms, acted=acted)), fights, cores, progress)


@reads("Setting up", "encounter check Docks", runs_long=True)
def encounter_check(
    campaign: Campaign,
    name: Annotated[str, Argument("encounter", "An encounter's name, or a word of it.", "NAME")],
    *,
    fights: Annotated[int | None, Option("number", "How many times; else enough to be within 5 points.")] = None,
    pages: Pages = PAGES,
    seed: Seed = None,
    cores: Cores = None,
    no_points: NoPoints = False,
    at: At = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play an encounter out many times against the Heroes on stage. Nothing is written."""
    terms, cores, view = _terms(fights, pages, seed, no_points), _cores(cores), campaign.view(NARRATORS, at)
    if not (encounter := encounter_named(view, name)).foes:
        raise Refusal("encounters.nothing-to-fight", name=encounter.name)
    return forecast(Battle(view.state, replace(terms, encounter=encounter)), fights, cores, progress)


def _terms(fights: int | None, pages: int, seed: int | None, no_points: bool) -> RunSettings:
    if fights is not None:
        limits.number(fights, say("reports.fights"), 1)
    limits.number(pages, say("affect.pages"), 1, MOST_PAGES)
    seed = limits.number(secrets.randbelow(10**9) if seed is None else seed, say("reports.seed"), 0, LARGEST_SEED)
    return RunSettings(seed, pages, spends=not no_points)


def _cores(asked: int | None) -> int:
    cores = min(usable_cores(), MOST_CORES) if asked is None else asked
    return limits.number(cores, say("reports.cores"), 1, MOST_CORES)


def _attacked(campaign: Campaign, at: Ref, viewer: Viewer) -> Iterator[str]:
    """Whoever has attacked since the panel began."""
    for row in rows_back_from(campaign.journal.log, campaign.head(at)):
        if any(isinstance(event, PanelBegan) for event in action_of(row).events):
            return
        if row.secret and viewer.players:
            continue
        if '"type":"attack"' in row.command and isinstance(command := decode_command(row.command), Attack):
            yield from command.who
