"""Movement speed, lifting, weight, reach, range and area sizes, in squares, hexes, by tape or with no map."""

from math import pi

from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.damage import damage_test
from longbox.engine.games.bash.rolls.roll import parts_of
from longbox.engine.games.bash.traits.allocation import RICOCHET, area_points
from longbox.engine.games.bash.traits.answers import Means, Pace
from longbox.engine.games.bash.traits.gather import combined, figure, stat, traits_of
from longbox.engine.games.bash.traits.hooks import FIGURE, PACE
from longbox.engine.games.bash.traits.questions import Act, Subject
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.toolkit import Character, GameState, Message, Play, Wording, say

UNHINDERED = ("jump", "teleport")  # distances, which nothing that slows them shortens
UNLIMITED, MOST_BEYOND = 10**6, 10
POUNDS_A_TON = 2000
HEXES, TAPE, NO_MAP = "hex-maps", "measuring-tape", "cinematic-scale"


def paces_of(state: GameState, who: Character) -> dict[str, Pace]:
    """The best of each way of moving, whether or not its power is on."""
    brawn, run = stat(state, who, "brawn"), RULEBOOK.values(state, "speeds")["run"] * stride(state, who)
    natural = (Pace("run", max(1, run)), Pace("swim", brawn), Pace("climb", brawn), Pace("jump", brawn * brawn))
    paces: dict[str, Pace] = {}
    for pace in (*natural, *PACE.ask(traits_of(state, who), Subject(state, who))):
        if pace.mode not in UNHINDERED:
            pace = replace(pace, squares=max(0, figure(state, who, "movement", pace.squares)))
        if pace.squares >= paces.get(pace.mode, pace).squares:
            paces[pace.mode] = pace
    if cannot_move(state, who):
        paces["jump"] = replace(paces["jump"], squares=0)
    return paces


def cannot_move(state: GameState, who: Character) -> bool:
    return not figure(state, who, "movement", UNLIMITED)


def creep(state: GameState, who: Character) -> int:
    """Squares a panel, for sneaking or crawling."""
    return paces_of(state, who)["run"].squares // 2


def lift(state: GameState, who: Character) -> int:
    """The most pounds."""
    return figure(state, who, "lift", lift_by_brawn(state, who))


def lift_by_brawn(state: GameState, who: Character) -> int:
    """Each point of Brawn past the table multiplies its last row."""
    values, brawn = RULEBOOK.values(state, "lift"), stat(state, who, "brawn")
    row = min(brawn, len(values["pounds"]) - 1)
    return values["pounds"][row] * values["times_beyond"] ** min(brawn - row, MOST_BEYOND)


def stride(state: GameState, who: Character) -> int:
    """Agility, as it counts for movement."""
    agility = stat(state, who, "agility")
    return max(agility, figure(state, who, "stride", agility))


def fastest(state: GameState, who: Character) -> int:
    """Squares a panel by a Super Movement power; 0 with none."""
    powered = [pace for pace in PACE.ask(traits_of(state, who), Subject(state, who)) if pace.momentum]
    return max((max(0, figure(state, who, "movement", pace.squares)) for pace in powered), default=0)


def top_speed(state: GameState, who: Character) -> tuple[int, int]:
    """In miles an hour, and in squares a page."""
    speeds, squares = RULEBOOK.values(state, "speeds"), fastest(state, who)
    return speeds["mph_a_square"] * squares, speeds["top_speed"] * squares


def weight(pounds: int) -> Message:
    tons, rest = divmod(pounds, POUNDS_A_TON)
    return say("bash.distances.tons", tons=tons) if tons and not rest else say("bash.distances.pounds", pounds=pounds)


def reach_of(state: GameState, who: Character) -> int:
    return figure(state, who, "reach", 1)


def range_of(state: GameState, who: Character, means: Means) -> int | None:
    """In squares; None when it has no limit but sight."""
    power = means.power
    if Tag.MELEE in means.tags:
        return max(means.squares, reach_of(state, who))
    if means.squares or not power:
        return means.squares or None
    if power.range not in ("", "touch"):
        band = RULEBOOK.values(state, "ranges")[power.range]
        damage = sum(part.multiplier for part in parts_of(damage_test(state, who, None, means)))
        return band.get("squares") or band["times"] * (damage if means.harm == "hits" else power.level)
    if size := RULEBOOK.values(state, "areas").get(means.area):
        return max(1, size["long"] // 2) if Tag.BURST in means.tags else size["long"]
    return None if not power.rule or "sight" in RULEBOOK[power.rule].qualities else reach_of(state, who)


def length(state: GameState, squares: int) -> Message:
    if NO_MAP in state.rules:
        return say("bash.distances.feet", feet=squares * RULEBOOK.values(state, NO_MAP)["feet"])
    return say(f"bash.distances.length/{_unit(state)}", squares=squares)


def area_text(state: GameState, area: str) -> Wording:
    size = RULEBOOK.values(state, "areas").get(area)
    if not size or area.endswith("targets"):
        return area
    if counts_targets(state, area):
        return say("bash.distances.targets", area=area, targets=_for_area(state, NO_MAP, "targets", area))
    if across := _across(state, area):
        return say("bash.distances.across", area=area, across=length(state, across))
    return say("bash.distances.sides", area=area, long=size["long"], wide=size["wide"])


def counts_targets(state: GameState, area: str) -> bool:
    return area.endswith("targets") or (NO_MAP in state.rules and area in RULEBOOK["areas"].values)


def check_room(play: Play, act: Act) -> None:
    """On a map the Narrator can see who is in an area, so too many is only worth a notice."""
    state, area, named = play.state, act.means.area, len(act.targets)
    if not counts_targets(state, area):
        if named > (room := _room(state, area)):
            play.note(f"bash.distances.no-room/{_unit(state)}", area=area, room=room, named=named)
        return
    if named > (most := most_caught(act)):
        roomy = not FIGURE.ask(act.means.traits, act, "targets")
        play.forbid(act.who, "bash.distances.too-many", most=most, means=act.means.name, named=named, roomy=roomy)


def most_caught(act: Act) -> int:
    """How many targets an area reaches where there is no map."""
    if act.means.area.startswith(RICOCHET):
        return area_points(act.means.area) + 1
    shares = FIGURE.ask(act.means.traits, act, "targets")
    return max(1, combined(_for_area(act.state, NO_MAP, "targets", act.means.area), shares))


def _unit(state: GameState) -> str:
    if HEXES in state.rules:
        return "hexes"
    return "inches" if TAPE in state.rules else "squares"


def _room(state: GameState, area: str) -> int:
    size, across = RULEBOOK.values(state, "areas")[area], _across(state, area)
    if not across:
        return size["long"] * size["wide"]
    rings = across // 2
    return 1 + 3 * rings * (rings + 1) if HEXES in state.rules else round(pi * across * across / 4)


def _across(state: GameState, area: str) -> int:
    """The width of a round Burst; 0 for any other area."""
    rule = next((each for each in (HEXES, TAPE) if each in state.rules), "")
    return _for_area(state, rule, "across", area) if rule and area.endswith("burst") else 0


def _for_area(state: GameState, rule: str, key: str, area: str) -> int:
    row = RULEBOOK.values(state, rule)[key]
    return row[min(area_points(area), len(row)) - 1]
