"""The names that completion offers for each kind of argument: characters, powers, skills, rules and references.

Nothing secret is among them.
"""

from collections.abc import Callable, Iterator, Sequence

from longbox.engine.campaign import Campaign
from longbox.engine.core.contract import Game
from longbox.engine.core.games import game_of, games_at, systems
from longbox.engine.history.refs import LAST
from longbox.engine.reports.rules_lookup import games
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Marked
from longbox.projections.state import Character, GameState
from longbox.projections.timeline.actions import timeline_to
from longbox.projections.view import PLAYERS

# The rulebooks' own words for a kind, where the games differ.
_ENTRY_KINDS = {"move": ("move", "maneuver", "attack"), "tactic": ("tactic", "modifier")}
_ONLY_THEIR_OWN = ("power", "weapon", "advantage", "disadvantage", "weakness")


def character_names(state: GameState, order: Callable[[Character], tuple[bool, bool]] | None = None) -> list[str]:
    """Copies come after the name that they share."""
    public = [who for who in state.characters.values() if not who.secret]
    public = sorted(public, key=order) if order else public
    return list(dict.fromkeys(name for who in public for name in (who.group, who.name) if name))


def own_names(state: GameState, who: Character, kinds: Sequence[str]) -> list[str]:
    """What is on their sheet, or on them now."""
    if who.secret:
        return []
    if "weapon" in kinds and game_of(who).has("armoury"):
        return game_of(who).armoury.attack_names(state, who)
    sheet, effects = who.sheet, [each for each in who.effects.values() if not each.secret]
    specialties = [f"{skill.name}/{each}" for skill in sheet.skills for each in skill.specialties]
    by_kind = {
        "power": [power.name for power in (*sheet.powers, *(power for each in effects for power in each.grants))],
        "weapon": [gear.name for gear in sheet.equipment],
        "stat": list(sheet.stats),
        "skill": [*(skill.name for skill in sheet.skills), *specialties],
        "advantage": [each.name for each in sheet.advantages],
        "disadvantage": [each.name for each in sheet.disadvantages],
        "weakness": [each.detail or each.name for each in sheet.weaknesses],
        "condition": [each.name for each in effects if not each.quiet],
    }
    names = [name for kind in kinds for name in by_kind.get(kind, ())]
    return [name for name in names if "weapon" not in kinds or understands(state, who, kinds, name)]


def common_names(campaign: Campaign | None, who: Character | None, kind: str) -> Iterator[str]:
    """What the campaign and its rules offer to anyone."""
    if kind == "game":
        yield from systems()
    elif kind in ("branch", "mark", "chapter"):
        yield from _references(campaign, kind) if campaign else ()
    elif kind in ("lore", "subject"):
        yield from _remembered(campaign, kind) if campaign else ()
    elif kind not in _ONLY_THEIR_OWN:
        for game in [game_of(who)] if who else games_at(campaign.table()) if campaign else games():
            yield from _in_the_rules(game, kind)


def understands(state: GameState, who: Character, kinds: Sequence[str], text: str) -> bool:
    """Whether their game takes `text` for an attack, a power, or a stat or skill of theirs."""
    game = game_of(who)
    reader: Callable[[GameState, Character, str], str]
    try:
        if "weapon" in kinds:
            reader = game.attacks.means_named
        elif "power" in kinds:
            reader = game.uses.power_named
        elif "stat" in kinds or "skill" in kinds:
            reader = game.checks.ability_named
        else:
            return False
        reader(state, who, text)
    except Refusal:
        return False
    return True


def _remembered(campaign: Campaign, kind: str) -> list[str]:
    from longbox.projections.memory.lore import lore_in
    from longbox.projections.memory.recall import Memory

    memory = Memory(campaign.view(PLAYERS))
    people = [each.group or each.name for each in memory.people.values()] if kind == "subject" else []
    return list(dict.fromkeys([*people, *lore_in(memory)]))


def _references(campaign: Campaign, kind: str) -> list[str]:
    log, state = campaign.journal.log, campaign.table()
    if kind == "branch":
        return log.branches()
    if kind == "mark":
        events = (event for action in timeline_to(log, campaign.head(), kinds=[Marked]) for event in action.events)
        return [*(event.name for event in events if isinstance(event, Marked)), LAST]
    counts = {"session": state.sessions, "fight": state.fights}
    return [f"{what}:{number}" for what, count in counts.items() for number in range(count, 0, -1)]


def _in_the_rules(game: Game, kind: str) -> list[str]:
    rulebook = game.rulebook
    match kind:
        case "label" | "label=":
            return [label + kind.removeprefix("label") for label in game.labels]
        case "catalogue":
            return list(game.catalogue.entries())
        case "use" | "pool":
            return list(game.choices(kind))
        case "topic":
            return [entry.name for _, entry in rulebook.items()]
        case "skill" if skills := game.open_skills():
            return list(skills)
        case _:
            return [key for key, _ in rulebook.items(*_ENTRY_KINDS.get(kind, [kind]))]
