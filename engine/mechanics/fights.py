"""Turn order in a fight: starting and joining, priority, surprise, advancing panels and pages, holding and ending.

Turns belong to a character's id, never to a place in a list.
"""

from collections.abc import Iterable, Sequence

from longbox.engine.core.games import game_of
from longbox.engine.core.play import Play
from longbox.engine.mechanics import clock, deferred_commands, effects
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.tallies import Tally
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.events.sheet import AWAY, HERO_ROLES, Effect
from longbox.events.vocabulary import FightEnded, FightStarted, Held, Joined, Left, PageBegan, PanelBegan, Placed
from longbox.projections.state import Character, Fight, GameState

ATTACKS = Tally("attacks", "panel")  # in the games that count them
INTERRUPTING = Tally("interrupting", "panel")  # on someone who has paid to act in this panel
PANEL_LOST = "panel-lost"  # an effect on someone whose panel has gone on something else
_WAITS = Tally("waits for the end of the page", "page")  # 1, or else _GIVES_WAY
_GIVES_WAY = 2  # they wait only for their new place in the order
_TIME_UP = say("effects.time-up")


def current(state: GameState) -> Fight:
    if state.fight is None:
        raise Refusal("fights.none")
    return state.fight


def has_lost_panel(state: GameState, who: Character) -> bool:
    """Someone with several panels in a page loses only the one that the effect names."""
    lost = who.effects.get(PANEL_LOST)
    return lost is not None and not 0 < lost.level < current(state).acted.get(who.id, 0)


def fighters(state: GameState) -> list[Character]:
    """In order of priority."""
    fight = current(state)
    return [*map(state.characters.__getitem__, _in_order(fight, fight.priority))]


def _in_order(fight: Fight, ids: Iterable[str]) -> list[str]:
    return sorted(ids, key=fight.priority.__getitem__, reverse=True)


def takes_panels(state: GameState, who: Character) -> bool:
    return standing(who) and game_of(who).turns.panels(state, who) > 0


def ready(state: GameState) -> list[Character]:
    """Those who join a new fight without being named."""
    return [who for who in state.characters.values() if who.on_stage and not who.secret and takes_panels(state, who)]


def send_off(play: Play, who: Character) -> None:
    if clock.is_fighting(play.state, who):
        play.emit(Left(who.id))
    if who.position:
        play.emit(Placed(who.id, None))
    if who.on_stage:
        effects.begin(play, who, Effect(AWAY))


def bring_on(play: Play, who: Character) -> None:
    for effect in effects.named(who, AWAY):
        effects.end(play, who, effect.key)


def start(play: Play, cast: Sequence[Character], surprised: Sequence[Character] = ()) -> None:
    """The surprised lose their panels in the first page."""
    play.emit(FightStarted(play.state.fights + 1))
    join(play, cast)
    if surprised:
        _turn_page(play, current(play.state))
    for who in surprised:
        play.tell(who, "encounters.surprised")
    for who in surprised:
        play.emit(Held(who.id, spent=True))
    advance(play)


def join(play: Play, newcomers: Sequence[Character]) -> None:
    """Copies share a priority. Whoever's place in this page has gone by waits for the next."""
    fight = current(play.state)
    present = fighters(play.state)
    game = game_of(*newcomers, *present[:1])
    shared = {each.group: fight.priority[each.id] for each in present if each.group}
    now = fight.priority[fight.panel[0]] if fight.panel else None
    for who in newcomers:
        if who.id in fight.priority:
            raise Refusal("fights.already-in", who=who.name)
        bring_on(play, who)
        priority = shared.get(who.group) or game.turns.priority(play, who)
        if who.group:
            shared[who.group] = priority
        play.emit(Joined(who.id, priority, waits=who.id not in fight.acted and now is not None and priority >= now))


def finish(play: Play) -> None:
    fight = current(play.state)
    clock.page_ends(play, fight.page)
    play.emit(FightEnded(fight.number))
    clock.end_timed(play)
    effects.end_span(play, "scene")


def end_scene(play: Play) -> None:
    if play.state.fight:
        finish(play)
    else:
        effects.end_span(play, "scene")


def advance(play: Play) -> None:
    """Begin the next panel, or the next page."""
    state, fight = play.state, current(play.state)
    if not fight.priority:
        raise Refusal("fights.empty")
    turned = False
    while True:
        play.run_deferred()  # it may remove or fell whoever is next
        if fight.page and (who := _next_up(state)):
            if begin_panel(play, who):
                return
        elif turned:  # everyone is down; pages still turn, for whatever is ticking
            play.note("fights.nobody-standing")
            return
        else:
            turned = True
            _turn_page(play, fight)


def hold(play: Play, *, last: bool = False) -> None:
    """Whoever's panel it is waits, and play moves on. With `last`, it comes back to them as the page ends."""
    panel = current(play.state).panel
    if not panel:
        raise Refusal("fights.no-panel")
    for who in play.characters(panel):
        if ATTACKS.get(play.state, who):
            refuse_seat_a_second_act(play, who)
        wait(play, who, last=last or deferred_commands.RESUMED in who.effects)
    advance(play)


def refuse_seat_a_second_act(play: Play, who: Character) -> None:
    """Only the Narrator may allow one. What was played stands when it is decided again."""
    if play.command.asker and not play.again:
        raise Refusal("seats.already-acted", who=who.name)


def wait(play: Play, who: Character, *, last: bool) -> None:
    if who.id not in current(play.state).holding:
        play.emit(Held(who.id))
    _WAITS.set(play, who, int(last))


def others_to_act(state: GameState) -> bool:
    """Whether anyone has yet to begin a panel in this page."""
    return any(who.id not in current(state).acted and takes_panels(state, who) for who in fighters(state))


def move_on(play: Play) -> None:
    """End the panel, with whatever its takers do by default. Any who do that and keep their panel may still act."""
    fight, kept = current(play.state), False
    for who in [play.state.characters[each] for each in fight.panel if each in fight.priority]:
        if who.id not in fight.holding and deferred_commands.play_out(play, who, deferred_commands.IDLE):
            kept |= PANEL_LOST not in who.effects
    if not kept:
        advance(play)


def tied_heroes(state: GameState, who: Character) -> list[Character]:
    """The other Heroes whose priority is the same as this Hero's, but for the tie-break."""
    priority = current(state).priority
    heroes = [each for each in fighters(state) if each.sheet.role in HERO_ROLES and standing(each)]
    tied = [each for each in heroes if priority[each.id][:1] == priority.get(who.id, ())[:1]]
    return [each for each in tied if each is not who] if who in tied else []


def could_go_first(state: GameState, who: Character) -> Character | None:
    """The tied Hero whose panel has begun, if they have made no attack in it and `who` has yet to act."""
    fight = current(state)
    if who.id in fight.acted or state.tallies.get("panel"):
        return None
    return next(
        (each for each in tied_heroes(state, who) if (each.id,) == fight.panel and fight.acted[each.id] == 1), None
    )


def go_first(play: Play, who: Character) -> None:
    """Tied Heroes change places, for the rest of the fight."""
    fight = current(play.state)
    if not could_go_first(play.state, who):
        move_on(play)
    if who.id in fight.panel:
        return
    if not (other := could_go_first(play.state, who)):
        raise Refusal("fights.not-holding", who=who.name)
    places = fight.priority[who.id], fight.priority[other.id]
    play.emit(Joined(who.id, max(places)))
    play.emit(Joined(other.id, min(places)))
    put_off_panel(play)
    if not begin_panel(play, who):
        advance(play)


def put_off_panel(play: Play) -> None:
    """Whoever's panel it is gets it back after the one that cuts in, unless they have made its attack."""
    fight = current(play.state)
    for who in fighters(play.state):
        if who.id in fight.panel and who.id not in fight.holding and standing(who) and not ATTACKS.get(play.state, who):
            play.emit(Held(who.id))
            _WAITS.set(play, who, _GIVES_WAY)


def up_next(state: GameState) -> Character | None:
    """Whose panel follows this one, unless what falls due changes that."""
    return _next_up(state) or next((who for who in fighters(state) if takes_panels(state, who)), None)


def begin_panel(play: Play, who: Character) -> bool:
    """Run what is due. False if that leaves nobody standing to take the panel."""
    state, fight = play.state, current(play.state)
    taken = fight.acted.get(who.id, 0)
    held = who.id in fight.holding
    group = sharing = [who]
    if who.group:
        group = [each for each in fighters(state) if each.group == who.group]
        sharing = [each for each in group if standing(each) and fight.acted.get(each.id, 0) == taken]
        sharing = [each for each in sharing if not held or each.id in fight.holding]
    play.emit(PanelBegan(sharing[0].id, tuple([each.id for each in sharing[1:]])))
    for each in sharing if held else ():
        deferred_commands.play_out(play, each, deferred_commands.RESUMED)
    if held:  # what is due has already run
        return True
    if taken:
        return _run_for(play, sharing, extra=True)
    if running_out := _running_out(state):
        # The fallen take no panel, so what waits on theirs ends as their place goes by.
        now, cast = fight.priority[who.id], state.characters
        fallen = [each for each, priority in fight.priority.items() if priority > now and not standing(cast[each])]
        due = {*fallen, *[each.id for each in group]}
        for holder, effect in running_out:
            if effect.panel in due:
                effects.end(play, holder, effect.key, _TIME_UP)
    return _run_for(play, sharing, extra=False)


def _running_out(state: GameState) -> list[tuple[Character, Effect]]:
    """The effects that are in their last page, each with whom it is on."""
    page = current(state).page
    return [
        (who, effect)
        for who in (state.narrator, *state.characters.values())
        if who.effects
        for effect in who.effects.values()
        if effect.until == "page" and effect.page <= page
    ]


def _run_for(play: Play, sharing: Sequence[Character], *, extra: bool) -> bool:
    """Run what is due as their panel begins, and say whether any of them can still take it."""
    for each in sharing:
        if each.id in play.state.characters:
            turns = game_of(each).turns
            (turns.extra_panel_begins if extra else turns.panel_begins)(play, each)
    play.run_deferred()
    return any(each.id in current(play.state).priority and standing(each) for each in sharing)


def _next_up(state: GameState) -> Character | None:
    fight, cast = current(state), state.characters
    sharing = [each for each in fight.panel if each in fight.priority and each not in fight.holding]
    for who in map(cast.__getitem__, _in_order(fight, sharing) if sharing[1:] else sharing):
        if standing(who) and fight.acted[who.id] < game_of(who).turns.panels(state, who):
            return who
    last = None
    for key in _in_order(fight, fight.priority):
        if key not in fight.holding:
            if key not in fight.acted and takes_panels(state, cast[key]):
                return cast[key]
        elif standing(cast[key]) and (waits := _WAITS.get(state, cast[key])):
            if waits == _GIVES_WAY:
                return cast[key]
            last = last or cast[key]
    return last


def _turn_page(play: Play, fight: Fight) -> None:
    for holder, effect in _running_out(play.state):
        effects.end(play, holder, effect.key, _TIME_UP)
    play.emit(PageBegan(fight.page + 1))
    if fight.page > 1:
        clock.page_ends(play, fight.page - 1)
        clock.end_timed(play)
    if cast := fighters(play.state):
        game_of(cast[0]).turns.page_begins(play, cast)


def notice_out_of_turn(play: Play, who: Character) -> None:
    fight = play.state.fight
    if fight and who.id not in fight.panel and not INTERRUPTING.get(play.state, who) and needs_a_panel(play.state, who):
        play.note("fights.out-of-turn" if who.id in fight.priority else "fights.not-in", who=who.name)


def needs_a_panel(state: GameState, who: Character) -> bool:
    """False for a thing, which acts on someone else's."""
    return bool(game_of(who).turns.panels(state, who))
