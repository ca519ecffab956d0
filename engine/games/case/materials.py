"""Testing an object's material strength against fire, heat and cold."""

from collections.abc import Mapping

from longbox.engine.games.case import RULEBOOK
from longbox.engine.games.case.gather import scene_effects, traits_of
from longbox.engine.games.case.hooks import Test
from longbox.engine.games.case.ranks import ladder
from longbox.engine.games.case.rolls import passes
from longbox.engine.toolkit import Character, GameState, Play, say

HAZARDS = ("fire", "heat", "cold")


def surroundings(state: GameState, who: Character | None = None) -> dict[str, int]:
    """The intensity of each hazard around a character, or in the scene."""
    levels = {effect.name: effect.level for effect in scene_effects(state)}
    found = {name: traits_of(state, who).level(name) if who else levels.get(name, 0) for name in HAZARDS}
    return {name: level for name, level in found.items() if level}


def strength_in(state: GameState, strength: int, hazards: Mapping[str, int], *, ice: bool = False) -> int:
    """Ice is weakened only by fire and heat. Everything else is weakened by either extreme of temperature."""
    if ice:
        shift = RULEBOOK.values(state, "ice")["warmed"] if hazards.keys() - {"cold"} else 0
    else:
        figures = RULEBOOK.values(state, "material-strength")
        temperature = max(hazards.get("heat", 0), hazards.get("cold", 0))
        shift = figures["in_extremes"] if ladder(state).reaches(temperature, figures["extremes_from"]) else 0
    return ladder(state).shifted(strength, shift)


def test_object(play: Play, strength: int, hazards: Mapping[str, int], *, ice: bool) -> None:
    state, narrator, ranks = play.state, play.state.narrator, ladder(play.state)
    figures, now = RULEBOOK.values(state, "material-strength"), strength_in(state, strength, hazards, ice=ice)
    at_risk = ranks.shifted(strength, figures["at_risk_from"])
    failed, title = "", say("case.materials.strength")
    for name, intensity in hazards.items():
        tested = name == "fire" or (ranks.reaches(intensity, at_risk) and not (ice and name == "cold"))
        test = Test(state, narrator, "material", "", now, resisting=True, intensity=intensity, title=title)
        if tested and not failed and not passes(play, test):
            failed = name
    if failed == "fire":
        now = ranks.shifted(now, figures["scorched"])
    outcome = f"case.materials.material/{failed or 'holds'}"
    play.tell(narrator, outcome, rank=ranks.title(now), strength=now, failed=int(bool(failed)))
