"""What `sheet` shows: each section and line of a printed sheet, with knowledge, training and Percent Control."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from longbox.engine.games.supermen import body, control, mutants, training
from longbox.engine.games.supermen.attacks import attack_parts, defense, means_of
from longbox.engine.games.supermen.checks import RECOGNITION
from longbox.engine.games.supermen.extras import PowerExtra, SheetExtra
from longbox.engine.games.supermen.faculties import knowledge
from longbox.engine.games.supermen.growth import free_raises
from longbox.engine.games.supermen.harm import protection
from longbox.engine.games.supermen.learning import daily_minutes, hours
from longbox.engine.games.supermen.life import POOLS
from longbox.engine.games.supermen.sanity.terror import WEIRDNESS
from longbox.engine.games.supermen.scores import Nature, amount_of, point_multiplier, power_rank, resist_death, scores
from longbox.engine.mechanics import shapes
from longbox.engine.mechanics.additive_rolls import total
from longbox.engine.toolkit import Character, GameState, Message, Power, Wording, say


def figures(state: GameState, who: Character) -> dict[str, Any]:
    today = scores(state, who)
    ranks = {power.name: power_rank(state, who, power) for power in who.sheet.powers}
    return life_figures(state, who) | {
        "stats": today,
        "mature": dict(who.sheet.stats),
        "mass": round(body.mass(state, today)),
        "vp": body.vp(today),
        "resist_death": resist_death(state, who),
        "defense": -total(defense(state, who)),
        "protection": protection(state, who),
        "point_multiplier": point_multiplier(state, who) / 100,
        "recognition": SheetExtra.of(who.sheet).recognition or 0,
        "pools": dict.fromkeys(POOLS, 0) | who.pools,
        "powers": [{"name": name, "level": rank, "rank": rank, "cost": 0} for name, rank in ranks.items()],
    }


def life_figures(state: GameState, who: Character) -> dict[str, Any]:
    """Those that a guest has too."""
    held = training.held(state, who, state.now.date())
    return {
        "knowledge": knowledge(state, who),
        "training": {name: points / training.WHOLE for name, points in held.items()},
        "control": control.shortfalls(state, who),
        "daily_minutes": daily_minutes(state, who),
        "weirdness": WEIRDNESS.get(state, who),
        "reactions": mutants.reactions(who),
    }


def priority(state: GameState, who: Character) -> str:
    return f"1d10{scores(state, who)['agility']:+}"


def sections(state: GameState, who: Character) -> Iterator[tuple[Wording, Sequence[Wording]]]:
    sheet, shown = who.sheet, figures(state, who)
    yield _heading("when-mature"), [f"{name.title()} {sheet.stats[name]}" for name in who.aged if name in sheet.stats]
    yield _heading("body"), [say(f"supermen.figures.{key}", value=shown[key]) for key in ("mass", "vp", "resist_death")]
    yield _heading("dp-by-part"), [f"{part} {body.part_dp(sheet.hits, part)}" for part in body.PARTS]
    to_hit = say("supermen.view.defense", defense=-shown["defense"])
    yield _heading("defenses"), [to_hit, say("supermen.view.protection", protection=shown["protection"])]
    yield _heading("attacks"), [_attack_text(state, who, *means) for means in means_of(state, who).items()]
    yield say("headings.powers"), [_power_text(state, who, power) for power in sheet.powers]
    yield say("headings.skills"), [f"{each.name} {each.bonus} ({each.specialties[0].title()})" for each in sheet.skills]
    yield from life_sections(state, who)
    yield _heading("also"), list(_also(state, who))
    yield say("headings.equipment"), [gear.name for gear in sheet.equipment]
    yield say("headings.notes"), sheet.notes.splitlines()


def life_sections(state: GameState, who: Character) -> Iterator[tuple[Wording, Sequence[Wording]]]:
    shown = life_figures(state, who)
    yield _heading("knowledge"), [f"{area} {level}%" for area, level in shown["knowledge"].items()]
    yield _heading("training-points"), [f"{name} {points:g}" for name, points in shown["training"].items()]
    yield _heading("percent-control"), [f"{name} {percent}%" for name, percent in shown["control"].items()]
    yield _heading("study-and-practice"), [say("supermen.view.daily", time=hours(shown["daily_minutes"]))]
    yield _heading("weirdness-bonus"), [f"{shown['weirdness']:+}"] if shown["weirdness"] else []
    yield (_heading("reactions"), [f"{substance} {bonus:+}" for substance, bonus in shown["reactions"].items()])


def _heading(name: str) -> Message:
    return say(f"supermen.headings.{name}")


def _attack_text(state: GameState, who: Character, name: str, damage: int) -> Message:
    needs = total(attack_parts(state, who, name))
    return say("supermen.view.attack", name=name, needs=needs, damage=damage)


def _also(state: GameState, who: Character) -> Iterator[Wording]:
    extra = SheetExtra.of(who.sheet)
    yield from (nature for nature in get_args(Nature) if getattr(extra, nature))
    yield from (f"{key.title()} {percent}%" for key in ("mutation", RECOGNITION) if (percent := getattr(extra, key)))
    if raises := free_raises(state, who):
        yield say("supermen.view.free-raises", raises=raises)


def _power_text(state: GameState, who: Character, power: Power) -> Message:
    rank = power_rank(state, who, power)
    grown = say("supermen.view.when-grown", rank=power.level) if rank != power.level else ""
    effects = list(shapes.described(power, lambda it: amount_of(state, who, power, it), say("supermen.view.metres")))
    notes = [
        grown,
        power.type,
        say("supermen.view.item") if PowerExtra.of(power).item else "",
        *(effects or [say("supermen.view.judged")]),
        "" if shapes.is_on(who, shapes.switch_of(power)) else say("supermen.view.off"),
    ]
    return say("supermen.view.power", name=power.name, rank=rank, notes=tuple(filter(None, notes)))
