"""A character's sheet as terminal text, and the text for Hits, stats, pools and effects that other output shares."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from longbox.cli.output.numbers import counted
from longbox.cli.output.terminal import hits_bar
from longbox.engine.core.games import game
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.narration.titles import effect_title, points


def sheet_lines(data: dict[str, Any]) -> Iterator[Line]:
    yield [Styled(data["name"], "strong"), f"  {facts_text(data)}"]
    yield data["health"] or [hits_bar(data["hits"], data["max_hits"]), f" {hits_text(data)}"]
    if data["stats"]:
        yield stats_text(data["stats"])
    yield from ([Styled(f"{heading}: ", "strong"), *text] for heading, text in standing_sections(data).items())
    yield from section_lines(data["sections"])


def facts_text(data: dict[str, Any]) -> str:
    facts = [
        data["role"],
        data["cost"] and counted(data["cost"], "point"),
        "" if data["age"] is None else f"age {data['age']}",
        data["secret"] and "secret",
    ]
    return ", ".join(filter(None, facts))


def hits_text(data: dict[str, Any]) -> str:
    if data["health"]:
        return data["health"]
    lethal = f", {data['lethal']} Lethal" if data["lethal"] else ""
    return f"{data['hits']}/{data['max_hits']} {game(data['system']).terms.hits}{lethal}"


def stats_text(stats: Mapping[str, int]) -> str:
    return "  ".join(f"{stat.title()} {value}" for stat, value in stats.items())


def standing_sections(data: dict[str, Any]) -> dict[str, list[str]]:
    """How they stand today, by heading."""
    static: dict[str, int] = data.get("static") or {}
    texts = {
        "Static": ", ".join(f"{key.title()} {value}" for key, value in static.items()),
        "Pools": pools_text(data["system"], data["pools"]),
        "Conditions": effects_text(data["system"], data["effects"]),
        "Injuries": ", ".join(data["injuries"]),
    }
    return {heading: [text] for heading, text in texts.items() if text}


def section_lines(sections: Mapping[str, Sequence[str]]) -> Iterator[Line]:
    for heading, lines in sections.items():
        if len(joined := ", ".join(lines)) < 60 and not any("," in line for line in lines):
            yield [Styled(f"{heading}: ", "strong"), joined]
        else:
            yield Styled(heading, "strong")
            yield from (f"  {line}" for line in lines)


def pools_text(system: str, pools: Mapping[str, int], *, brief: bool = False) -> str:
    """With `brief`, pools that the game counts as one are added up, and they come in the game's order."""
    terms, shown = game(system).terms, dict[str, int]()
    for pool, amount in pools.items():
        name = terms.joint_pools.get(pool, pool) if brief else pool
        shown[name] = shown.get(name, 0) + amount
    order = dict.fromkeys([*terms.pool_order, *shown] if brief else shown)
    return ", ".join(points(shown[pool], pool) for pool in order if shown.get(pool))


def effects_text(system: str, effects: Iterable[Mapping[str, Any]]) -> str:
    def text(effect: Mapping[str, Any]) -> str:
        title = effect_title(system, effect["name"], effect["detail"], effect["level"])
        return " ".join(filter(None, (title, f"by {effect['by']}" if "by" in effect else "", effect["until"])))

    return ", ".join(map(text, effects))
