"""How each event changes the game state."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from longbox.events import vocabulary as v
from longbox.events.message import say
from longbox.projections.state import Character, Fight, GameState, Map

E = TypeVar("E", bound=v.Event)
Fold = Callable[[GameState, E], None]

NOT_FOLDABLE = (LookupError, ValueError, TypeError)  # what a fold raises when an event does not fit the state
DOES_NOT_FOLLOW = say("damage.does-not-follow")

# Every event is listed, so that a new one cannot be ignored by accident. None means it changes no state.
FOLDS: dict[type[v.Event], Fold[Any] | None] = dict.fromkeys((
    v.Rolled, v.Stood, v.Judged, v.Attacked, v.KnockedBack, v.Happened, v.Noted, v.Marked, v.Ruled, v.Retconned,
    v.EncounterPrepared, v.EncounterStarted, v.Fated, v.LoreWritten, v.LoreRevealed, v.LoreClosed, v.Carried,
))  # fmt: skip


def _folds(kind: type[E]) -> Callable[[Fold[E]], None]:
    return lambda change: FOLDS.__setitem__(kind, change)


def _fight(state: GameState) -> Fight:
    if state.fight is None:
        raise LookupError("no fight is on")
    return state.fight


def _map_with(state: GameState, wall: int) -> Map:
    if state.map is None or not 0 <= wall < len(state.map.walls):
        raise LookupError("there is no such wall")
    return state.map


def _forget(state: GameState, who: str) -> None:
    if who == v.NARRATOR:
        state.memos.clear()
    else:
        state.memos.pop(who, None)


@_folds(v.CampaignBegan)
def fold_campaign_began(state: GameState, event: v.CampaignBegan) -> None:
    state.name, state.system, state.scale, state.now = event.name, event.system, event.scale, event.now


@_folds(v.RuleSwitched)
def fold_rule_switched(state: GameState, event: v.RuleSwitched) -> None:
    if event.on:
        state.rules[event.rule] = event.value
    else:
        del state.rules[event.rule]
    state.memos.clear()


@_folds(v.TableReplaced)
def fold_table_replaced(state: GameState, event: v.TableReplaced) -> None:
    if event.values is None:
        del state.tables[event.name]
    else:
        state.tables[event.name] = event.values
    state.memos.clear()


@_folds(v.SessionStarted)
def fold_session_started(state: GameState, event: v.SessionStarted) -> None:
    state.sessions, state.in_session = event.number, True


@_folds(v.SessionEnded)
def fold_session_ended(state: GameState, event: v.SessionEnded) -> None:
    state.in_session = False


@_folds(v.SpanEnded)
def fold_span_ended(state: GameState, event: v.SpanEnded) -> None:
    state.tallies.pop(event.span, None)
    if event.span not in ("day", "scene"):  # one step of the clock may end any number of these
        state.ended[event.span] = state.ended.get(event.span, 0) + 1


@_folds(v.TimePassed)
def fold_time_passed(state: GameState, event: v.TimePassed) -> None:
    state.now = event.now


@_folds(v.Added)
def fold_added(state: GameState, event: v.Added) -> None:
    sheet = event.sheet
    state.characters[event.who] = Character(event.who, sheet, sheet.hits, event.group, event.by, event.secret)
    if event.group and not event.secret:
        state.copies[event.group] = max(event.number, state.copies.get(event.group, 0))


@_folds(v.Rewritten)
def fold_rewritten(state: GameState, event: v.Rewritten) -> None:
    character = state.characters[event.who]
    if character.name != event.sheet.name:
        state.former_names.pop(character.name, None)
        state.former_names[character.name] = event.who
    character.sheet, character.hits = event.sheet, event.hits
    _forget(state, event.who)


@_folds(v.Revealed)
def fold_revealed(state: GameState, event: v.Revealed) -> None:
    if not (event.part or event.power):
        who = state.characters[event.who]
        who.secret = False
        if who.group:
            state.copies[who.group] = max(who.copy_number, state.copies.get(who.group, 0))


@_folds(v.Removed)
def fold_removed(state: GameState, event: v.Removed) -> None:
    del state.characters[event.who]
    for span, kept in list(state.tallies.items()):
        if kept.pop(event.who, None) and not kept:
            del state.tallies[span]
    _forget(state, event.who)


@_folds(v.Aged)
def fold_aged(state: GameState, event: v.Aged) -> None:
    character = state.characters[event.who]
    character.age, character.aged = event.age, event.stats
    _forget(state, event.who)


@_folds(v.Gained)
def fold_gained(state: GameState, event: v.Gained) -> None:
    pools = state.holder(event.who).pools
    pools[event.pool] = pools.get(event.pool, 0) + event.amount


@_folds(v.Spent)
def fold_spent(state: GameState, event: v.Spent) -> None:
    state.holder(event.who).pools[event.pool] -= event.amount


@_folds(v.EffectBegan)
def fold_effect_began(state: GameState, event: v.EffectBegan) -> None:
    held, key = state.holder(event.who).effects, event.effect.key
    if key in held and held[key].secret and not event.effect.secret:  # its place in the order would tell of the old
        del held[key]
    held[key] = event.effect
    _forget(state, event.who)


@_folds(v.EffectEnded)
def fold_effect_ended(state: GameState, event: v.EffectEnded) -> None:
    del state.holder(event.who).effects[event.key]
    _forget(state, event.who)


@_folds(v.Tallied)
def fold_tallied(state: GameState, event: v.Tallied) -> None:
    span = state.tallies.get(event.span)
    if span is None:  # the usual case, since most tallies last one panel
        if event.value:
            state.tallies[event.span] = {event.who: {event.name: event.value}}
        return
    counts = span.setdefault(event.who, {})
    counts[event.name] = event.value
    if not event.value:  # a zero leaves no trace, so equal tallies are equal states
        del counts[event.name]
        if not counts:
            del span[event.who]
        if not span:
            del state.tallies[event.span]


@_folds(v.FightStarted)
def fold_fight_started(state: GameState, event: v.FightStarted) -> None:
    state.fights, state.fight = event.number, Fight(event.number)


@_folds(v.FightEnded)
def fold_fight_ended(state: GameState, event: v.FightEnded) -> None:
    state.pages_fought += _fight(state).page
    state.fight = None
    state.tallies.pop("page", None)
    state.tallies.pop("panel", None)


@_folds(v.Joined)
def fold_joined(state: GameState, event: v.Joined) -> None:
    fight = _fight(state)
    fight.priority[event.who] = event.priority
    if event.waits:
        fight.acted[event.who] = 1


@_folds(v.Left)
def fold_left(state: GameState, event: v.Left) -> None:
    fight = _fight(state)
    del fight.priority[event.who]
    fight.panel = tuple(who for who in fight.panel if who != event.who)
    if event.who in fight.holding:
        fight.holding.remove(event.who)


@_folds(v.PageBegan)
def fold_page_began(state: GameState, event: v.PageBegan) -> None:
    fight = _fight(state)
    fight.page, fight.panel, fight.acted, fight.holding = event.page, (), {}, []
    state.tallies.pop("page", None)


@_folds(v.PanelBegan)
def fold_panel_began(state: GameState, event: v.PanelBegan) -> None:
    fight = _fight(state)
    fight.panel = (event.who,) + event.copies  # noqa: RUF005  # unpacking takes three times as long
    for who in fight.panel:
        if who in fight.holding:
            fight.holding.remove(who)
        else:
            fight.acted[who] = fight.acted.get(who, 0) + 1
    state.tallies.pop("panel", None)


@_folds(v.Held)
def fold_held(state: GameState, event: v.Held) -> None:
    fight = _fight(state)
    if not event.spent:
        fight.holding.append(event.who)
        return
    if event.who in fight.holding:
        fight.holding.remove(event.who)
    fight.acted.setdefault(event.who, 1)


@_folds(v.Damaged)
def fold_damaged(state: GameState, event: v.Damaged) -> None:
    character = state.characters[event.who]
    character.hits = event.hits
    if event.lethal:
        character.lethal += event.lost


@_folds(v.Healed)
def fold_healed(state: GameState, event: v.Healed) -> None:
    character = state.characters[event.who]
    character.hits = event.hits
    character.lethal -= event.lethal


@_folds(v.Injured)
def fold_injured(state: GameState, event: v.Injured) -> None:
    state.characters[event.who].injuries.append(event.injury)


@_folds(v.Mended)
def fold_mended(state: GameState, event: v.Mended) -> None:
    state.characters[event.who].injuries.remove(event.injury)


@_folds(v.Placed)
def fold_placed(state: GameState, event: v.Placed) -> None:
    character = state.characters[event.who]
    if (character.position is None) != (event.position is None):
        _forget(state, event.who)
    character.position, state.map = event.position, state.map or Map()


@_folds(v.MapDrawn)
def fold_map_drawn(state: GameState, event: v.MapDrawn) -> None:
    state.map = None if event.cleared else Map(event.name, event.walls, event.opened, event.spots, event.extent)


@_folds(v.WallBuilt)
def fold_wall_built(state: GameState, event: v.WallBuilt) -> None:
    drawn = state.map or Map()
    state.map = replace(drawn, walls=(*drawn.walls, event.wall))


@_folds(v.WallDamaged)
def fold_wall_damaged(state: GameState, event: v.WallDamaged) -> None:
    drawn = _map_with(state, event.wall)
    sections = drawn.hits.get(event.wall, {}) | {event.section: event.hits}
    state.map = replace(drawn, hits=drawn.hits | {event.wall: sections})


@_folds(v.DoorSet)
def fold_door_set(state: GameState, event: v.DoorSet) -> None:
    drawn = _map_with(state, event.wall)
    opened = {*drawn.opened, event.wall} if event.open else set(drawn.opened) - {event.wall}
    state.map = replace(drawn, opened=tuple(sorted(opened)))


@_folds(v.SpotNamed)
def fold_spot_named(state: GameState, event: v.SpotNamed) -> None:
    drawn = state.map or Map()
    spots = drawn.spots | {event.name: event.square}
    state.map = replace(drawn, spots={name: square for name, square in spots.items() if square})


@_folds(v.ZoneMade)
def fold_zone_made(state: GameState, event: v.ZoneMade) -> None:
    character = state.characters[event.who]
    character.zones = (*(zone for zone in character.zones if zone.key != event.zone.key), event.zone)


@_folds(v.ZoneEnded)
def fold_zone_ended(state: GameState, event: v.ZoneEnded) -> None:
    character = state.characters[event.who]
    character.zones = tuple(zone for zone in character.zones if zone.key != event.key)
