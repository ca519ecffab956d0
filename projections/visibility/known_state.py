"""Building the players' copy of the game state, with stand-in figures for the sheets that they cannot read."""

from collections.abc import Callable, Iterable
from copy import copy

from msgspec.structs import replace

from longbox.events import vocabulary as v
from longbox.events.sheet import Effect
from longbox.events.store.log import Log
from longbox.projections.knowledge.known import Knowledge, is_hero, normalized
from longbox.projections.state import Character, Fight, GameState, Map
from longbox.projections.stranger import Stranger
from longbox.projections.timeline.actions import action_of, rows_back_from
from longbox.projections.view import Glance
from longbox.projections.visibility.fields import visible_effect
from longbox.projections.visibility.sheets import HEALTH, UNTOLD, Access, health_of, health_word

# A field in neither list keeps its default.
STATE_PLAIN = (
    "name",
    "system",
    "scale",
    "now",
    "rules",
    "sessions",
    "in_session",
    "fights",
    "pages_fought",
    "ended",
)
STATE_BUILT = ("tables", "fight", "narrator", "characters", "copies", "former_names", "tallies", "map")
CHARACTER_PLAIN = ("id", "group", "injuries", "position")
CHARACTER_OPEN = ("age", "aged")  # as their sheet is
CHARACTER_BUILT = ("sheet", "hits", "lethal", "owner", "secret", "effects", "zones", "pools")
FIGHT_BUILT = ("number", "page", "panel", "priority", "acted", "holding")

STAND_IN_HITS = 100
_MIDDLE = {100: 100, 50: 75, 1: 25, 0: 0}  # of each band of health, in percent


def known_state(access: Access, known: Knowledge, state: GameState, log: Log, head: int) -> GameState:
    cast = {who.id: each for who in state.characters.values() if (each := _character(access, known, who))}
    opened = {v.NARRATOR, *(who.id for who in cast.values() if not isinstance(who, Stranger))}
    narrator = state.narrator
    return GameState(
        **{name: copy(getattr(state, name)) for name in STATE_PLAIN},
        tables=dict(known.tables),
        map=state.map and _map(state.map),
        fight=state.fight and _fight(state.fight, cast, log, head),
        narrator=Character(
            narrator.id,
            narrator.sheet,
            0,
            pools=_pools(access, known, narrator),
            effects=_effects(access, known, narrator),
        ),
        characters=cast,
        tallies={
            span: {who: dict(counts) for who, counts in kept.items() if who in opened}
            for span, kept in state.tallies.items()
        },
    )


def _map(drawn: Map) -> Map:
    """It has every hole and no dent, since a dent may be a secret character's work."""
    holes = {wall: {place: 0 for place, left in hits.items() if not left} for wall, hits in drawn.hits.items()}
    return replace(drawn, hits={wall: each for wall, each in holes.items() if each})


def _character(access: Access, known: Knowledge, who: Character) -> Character | None:
    if who.id in known.secret or who.id not in known.characters:
        return None
    values = {name: copy(getattr(who, name)) for name in CHARACTER_PLAIN}
    values |= {"hits": who.hits, "lethal": who.lethal, "effects": _effects(access, known, who)}
    values["zones"] = tuple(zone for zone in who.zones if not zone.secret)
    values["owner"] = "" if who.owner in known.secret else who.owner
    sheet = access.sheet(known, who.id, who.sheet)
    if known.is_open(who.id):
        values |= {name: copy(getattr(who, name)) for name in CHARACTER_OPEN}
        return Character(sheet=sheet, pools=_pools(access, known, who), **values)
    if not access.sees_hits(known, who.id):
        band = health_of(who.hits, who.sheet.hits)
        sheet = replace(sheet, hits=STAND_IN_HITS)
        values |= {"hits": _MIDDLE[band], "lethal": 0, "health": HEALTH[band]}
    return Stranger(sheet=sheet, seen=known.characters[who.id].seen, **values)


def _pools(access: Access, known: Knowledge, who: Character) -> dict[str, int]:
    return {pool: held for pool, held in who.pools.items() if access.knows_pool(known, pool)}


def glance(access: Access, known: Knowledge, who: Character) -> Glance:
    conditions = list(_effects(access, known, who, workings=False).values()) if who.effects else []
    if access.sees_hits(known, who.id):
        return Glance(who.id, who.hits, who.sheet.hits, conditions)
    return Glance(who.id, UNTOLD, UNTOLD, conditions, health_word(who.hits, who.sheet.hits))


def with_stand_ins(state: GameState, known: Knowledge, true: GameState) -> GameState:
    """Give each closed character the stats that their rolls have shown and, for the rest, the Heroes' middle figure."""
    heroes = [who.sheet for who in state.characters.values() if is_hero(who.sheet)]
    for who in state.characters.values():
        if isinstance(who, Stranger):
            real, shown = true.characters[who.id], known.characters[who.id].stats
            peers = [each.stats for each in heroes if each.system == who.sheet.system]
            stats = {stat: shown.get(stat) or _middle(each.get(stat) for each in peers) for stat in real.sheet.stats}
            who.sheet = replace(who.sheet, stats=stats)
            # No rule can run on an effect without its workings, and those are not known.
            complex_ones = {effect.name for effect in real.effects.values() if effect.extra or effect.grants}
            who.effects = {key: effect for key, effect in who.effects.items() if effect.name not in complex_ones}
    return state


def _middle(figures: Iterable[int | None]) -> int:
    known = sorted(each for each in figures if each is not None)
    return known[(len(known) - 1) // 2] if known else 1


def _effects(access: Access, known: Knowledge, who: Character, *, workings: bool = True) -> dict[str, Effect]:
    """Those on an open sheet keep their `workings`, so that the rules can work out its figures."""
    veils, is_open = known.veils.get(who.id, {}), workings and (who.id == v.NARRATOR or known.is_open(who.id))
    found: dict[str, Effect] = {}
    for key, effect in who.effects.items():
        veil = veils.get(key)
        if (veil and veil.whole) or (effect.quiet and not is_open) or access.betrays(known, who.id, effect):
            continue
        if effect.quiet and effect.source in known.secret:  # such as a seat in a secret vehicle
            continue
        shown = visible_effect(effect, veil, lambda other: other not in known.secret)
        if is_open:
            names = veil.names if veil else ()
            extra = {name: "" if normalized(str(each)) in names else each for name, each in effect.extra.items()}
            shown = replace(shown, quiet=effect.quiet, grants=effect.grants, extra=extra)
        found[shown.key] = shown
    return found


def _fight(fight: Fight, cast: dict[str, Character], log: Log, head: int) -> Fight:
    """Places in the order stand in for the figures that break ties."""
    order = sorted((who for who in fight.priority if who in cast), key=fight.priority.__getitem__, reverse=True)
    places = list(dict.fromkeys(fight.priority[who] for who in order))
    priority = {who: (*fight.priority[who][:1], -places.index(fight.priority[who])) for who in order}
    page, panel = fight.page, fight.panel
    if cast.keys().isdisjoint(panel):
        page, panel = _last_known_panel(log, head, cast, page)
    acted = {who: panels for who, panels in fight.acted.items() if who in cast}
    if page < fight.page:  # the page that they see is played out
        acted = dict.fromkeys(priority, 1)
    elif page == 1:  # an opening panel that has yet to begin
        acted |= {who: 1 for who in panel if who in priority and who not in acted}
    holding = [who for who in fight.holding if who in cast]
    return Fight(fight.number, page, tuple(who for who in panel if who in priority), priority, acted, holding)


def _last_known_panel(log: Log, head: int, cast: dict[str, Character], page: int) -> tuple[int, tuple[str, ...]]:
    """A page that opens with a secret character's panel is not known to have turned."""
    in_secret = False
    for row in rows_back_from(log, head, kinds=[v.PanelBegan, v.PageBegan, v.FightStarted]):
        for event in reversed(action_of(row).events):
            if isinstance(event, v.PanelBegan):
                if not cast.keys().isdisjoint(panel := (event.who, *event.copies)):
                    return page, panel
                in_secret = True
            elif isinstance(event, v.PageBegan) and in_secret and event.page > 1:
                page, in_secret = event.page - 1, False
            elif isinstance(event, v.PageBegan | v.FightStarted):
                return page, opening_panel(log, head, cast.__contains__) if in_secret else ()
    return page, ()


def opening_panel(log: Log, head: int, sees: Callable[[str], bool]) -> tuple[str, ...]:
    """Who would have opened the latest fight if there were no secret characters in it."""
    events = action_of(next(rows_back_from(log, head, kinds=[v.FightStarted]))).events
    surprised = {each.who for each in events if type(each) is v.Held}
    ranks = {each.who: each.priority for each in events if type(each) is v.Joined and each.who not in surprised}
    seen = list(filter(sees, ranks))
    first = max(map(ranks.__getitem__, seen), default=())
    return tuple(who for who in seen if ranks[who] == first)
