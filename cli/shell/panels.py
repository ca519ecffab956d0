"""When `play` moves to the next turn without `next`: on Enter after a used panel, or the next character's attack."""

from collections.abc import Iterator, Sequence
from itertools import islice

from longbox.cli.parsing.lookup import command_names, family_of, syntax_in
from longbox.cli.parsing.syntax import HELP
from longbox.cli.parsing.words import typed_words
from longbox.cli.shell.implied_actor import acting, has_alone, in_panel_of
from longbox.cli.shell.orders import Order, fight_end_order, next_order, order_at
from longbox.cli.shell.shorthand import with_its_command
from longbox.engine.campaign import Campaign
from longbox.engine.core import secret_names
from longbox.engine.core.command import Command, decode_command
from longbox.engine.core.games import game_of
from longbox.engine.core.names import candidates, everyone, ids
from longbox.engine.encounters import encounter_named
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.fights import could_go_first, current, fighters, has_lost_panel, up_next
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.mechanics.stored_commands import Attack, Check, Contest, Use
from longbox.engine.reports.completions import understands
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import PanelBegan
from longbox.projections.state import Character, GameState
from longbox.projections.timeline.actions import action_of, rows_back_from
from longbox.projections.view import NARRATORS

_ACTS = ("attack", "use")
_AFTER_A_FIGHT = ("encounter start", "fight start", "session end")
_LOOK_BACK = 20  # actions; the prompt asks after every line


def is_used(campaign: Campaign) -> bool:
    """Whether anything has been done in this panel, other than by someone out of turn."""
    panel = acting(campaign.table())
    if not _able_to_act(campaign.table()):
        return True
    for command in _in_this_panel(campaign):
        if isinstance(command, Attack | Check | Contest | Use):
            actors = [command.who] if isinstance(command.who, str) else command.who
            if any(who.id in actors for who in panel):
                return True
        elif not command.aside:
            return True
    return False


def is_spent(campaign: Campaign) -> bool:
    """Whether everyone in this panel has lost it, or has made their attack and declared no more to come."""
    state = campaign.table()
    panel = set(ids(acting(state)))
    latest = islice(_in_this_panel(campaign), _LOOK_BACK + len(panel)) if panel else ()
    made = [each for each in latest if isinstance(each, Attack) and panel.intersection(each.who)]
    attackers = {who for each in made for who in each.who}
    declared = ((who, each.tactics) for each in made if each.tactics for who in acting(state) if who.id in each.who)
    is_open = any(game_of(who).has_attacks_left(state, who, tactics) for who, tactics in declared)
    return bool(panel) and attackers.issuperset(ids(_able_to_act(state))) and not is_open


def _able_to_act(state: GameState) -> list[Character]:
    return [who for who in acting(state) if standing(who) and not has_lost_panel(state, who)]


def next_panel(state: GameState) -> list[Character]:
    """Those who will share the coming panel."""
    if not acting(state) or not (coming := up_next(state)):
        return []
    copies = [who for who in fighters(state) if who.group and who.group == coming.group and standing(who)]
    return [coming, *(who for who in copies if who is not coming)]


def takes_over(campaign: Campaign, coming: Sequence[Character]) -> bool:
    """Whether another attack is taken to be by those `coming`. The prompt must say so, and a shared one cannot."""
    panel = ids(acting(campaign.table()))
    if not coming or secret_names.are_hidden() or any(who.secret or who.id in panel for who in coming):
        return False
    return is_spent(campaign)


def _in_this_panel(campaign: Campaign) -> Iterator[Command]:
    """Newest first."""
    for row in rows_back_from(campaign.journal.log, campaign.head()):
        if any(isinstance(event, PanelBegan) for event in action_of(row).events):
            return
        yield decode_command(row.command)


def unused_panel(state: GameState) -> Refusal:
    who = acting(state)[0]
    whose = "This panel" if who.secret else f"{who.group_name}'s panel"
    return Refusal(f"{whose} has not been used, so Enter does not end it.", "Type `next` to pass it.")


def moving_on(campaign: Campaign, line: str) -> list[Order]:
    """The orders to play, if the line can only be meant for the coming panel, or for after a fight that is won."""
    return _past_the_fight(campaign, line) or _to_next_panel(campaign, line)


def _past_the_fight(campaign: Campaign, line: str) -> list[Order]:
    state = campaign.table()
    if not state.fight or not line.lstrip().lower().startswith(("enc", "fig", "ses")):
        return []
    if secret_names.are_hidden():  # whether it worked would tell if a secret foe is standing
        return []
    if any(standing(who) and not with_the_heroes(who) for who in fighters(state)):
        return []
    order = order_at(campaign, state, line, None)
    if not (order and order.verb and order.verb.command in _AFTER_A_FIGHT) or order.as_written:
        return []
    typed = syntax_in(order.verb, state).split(order.words[2:])
    if HELP in typed.options or "dry_run" in order.given or (order.name == "session" and not state.in_session):
        return []
    # A mistyped name is refused now, before anything is ended.
    if order.name == "encounter":
        encounter_named(campaign.view(NARRATORS), " ".join(typed.arguments))
    else:
        for name in typed.arguments:
            everyone(state, name)
    return [fight_end_order(state), order]


def _to_next_panel(campaign: Campaign, line: str) -> list[Order]:
    state, first = campaign.table(), line.split()[0].lower()
    if first not in _ACTS and family_of(first):
        return []
    if not (sharing := next_panel(state)):
        return []
    panel, coming = acting(state), sharing[0]
    theirs = in_panel_of(state, sharing)
    try:
        order = order_at(campaign, theirs, line, None)
    except Refusal:
        words = typed_words(line)
        is_a_weapon = not command_names(None, first) and understands(state, coming, ["weapon"], first)
        if takes_over(campaign, sharing) and (is_a_weapon or with_its_command(theirs, words) != words):
            raise  # or it would be read again, for the one whom the prompt calls done
        return []
    if not (order and order.verb and order.name in _ACTS) or order.as_written:
        return []
    typed = syntax_in(order.verb, state).split(order.words[1:], unfinished=True)
    if not typed.arguments or not (actors := candidates(state, typed.arguments[0])):
        return []
    actor, now = next((who for who in actors if who.on_stage and standing(who)), actors[0]), panel[0]
    sides = {with_the_heroes(who) for word in typed.arguments[1:] for who in candidates(state, word)}
    if order.name == "attack" and sides != {not with_the_heroes(actor)}:  # its first name may well be a target's
        return []
    if not order.implied and could_go_first(state, actor) and not is_used(campaign):
        return [next_order(state, actor.name), order]
    if coming in panel and actor in panel and order.name == "attack":  # a speedster goes again
        return [next_order(state), order] if len(panel) == 1 and is_spent(campaign) else []
    if actor not in sharing or coming in panel or coming.secret or not is_used(campaign):
        return []
    if order.name == "use":
        return _power_of_the_next(campaign, sharing, actor, order, "".join(typed.arguments[1:2]))
    strikes_back = sides == {with_the_heroes(now)} and not order.target_is_implied
    is_theirs = strikes_back or has_alone(state, actor, now, "weapon", typed.means)
    if not is_theirs and (not typed.means or understands(state, actor, ["weapon"], typed.means)):
        is_theirs = takes_over(campaign, sharing)
    return [next_order(state), order] if is_theirs or not order.implied else []


def _power_of_the_next(
    campaign: Campaign, sharing: Sequence[Character], actor: Character, order: Order, text: str
) -> list[Order]:
    state, game = campaign.table(), game_of(actor)
    now, is_theirs = acting(state)[0], not order.implied
    if understands(state, actor, ["power"], text):
        name, escape = game.uses.power_named(state, actor, text), game.escape_of(state, actor)
        if escape and escape.move == name:
            is_theirs |= not game_of(now).escape_of(state, now) or takes_over(campaign, sharing)
            if is_theirs and escape.is_automatic and actor.id not in current(state).holding:
                return [next_order(state)]
        elif has_alone(state, actor, now, "power", text):
            is_theirs = True
        elif "off" not in order.given and not game.may_follow_an_attack(name):
            is_theirs |= takes_over(campaign, sharing)
    return [next_order(state), order] if is_theirs else []
