"""Sidekick or Pet, Alter Ego, Arch-Enemy, Rogue's Gallery, Normal and Involuntary Change."""

from math import ceil

from longbox.engine.games.bash import RULEBOOK, purses
from longbox.engine.games.bash.choices import Choice, chosen
from longbox.engine.games.bash.combat.checks import passes
from longbox.engine.games.bash.combat.wounds import restore
from longbox.engine.games.bash.knock_outs import fall_if_spent
from longbox.engine.games.bash.rules.figures import values_of
from longbox.engine.games.bash.rules.keys import BODY, TRAINING
from longbox.engine.games.bash.sides import is_named_by, principals
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Allowance, Figure, Powers
from longbox.engine.games.bash.traits.gather import category_of
from longbox.engine.games.bash.traits.questions import Invoking, Pair, Subject
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.pools import Purse
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Character, Effect, GameState, Play, Refusal, Sheet, Step, say
from longbox.events.sheet import AWAY
from longbox.events.vocabulary import Damaged, Joined, Left

ALTER_EGO, ORDINARY = "alter-ego", "out-of-costume"
DORMANT = Effect(AWAY, "other self")


@hooks.ALLOWS("sidekick")
def lowers_scale(trait: Trait, pair: Pair) -> Allowance | None:
    share = values_of(trait, pair)["share"]
    return Allowance(scale=ceil(pair.state.scale * share)) if _tied(trait, pair) else None


@hooks.ALLOWS("arch-enemy", "rogues-gallery")
def arms_enemies(trait: Trait, pair: Pair) -> Allowance | None:
    figures, shared = values_of(trait, pair), trait.rule == "rogues-gallery"
    if pair.other is pair.who:
        return Allowance({purses.SHARED_DICE: figures["dice"]}) if shared else None
    if not _tied(trait, pair) or with_the_heroes(pair.other):
        return None
    short = max(0, pair.who.sheet.cost - figures["within"] - pair.other.sheet.cost)
    return Allowance({purses.PERSONAL_SETBACKS: short, purses.HERO_DICE: 0 if shared else figures["dice"]})


@hooks.LENDS("rogues-gallery", on="dice")
def lends_shared_dice(trait: Trait, pair: Pair) -> list[Purse] | None:
    return [(pair.who, purses.SHARED_DICE)] if _tied(trait, pair) else None


@hooks.DUE("sidekick", "arch-enemy", "rogues-gallery", on="added")
def asks_for_a_name(trait: Trait, subject: Subject) -> Step | None:
    return None if trait.detail else lambda play: play.note("bash.relationships.names-nobody", rule=trait.name)


@hooks.DUE("sidekick", on="met")
@step
def checks_sidekicks_traits(play: Play, trait: Trait, subject: Subject) -> None:
    """A sidekick's advantages take two disadvantages, and the Hero may carry one of them."""
    carried = len(subject.who.sheet.disadvantages) > len(subject.who.sheet.advantages)
    for other in principals(subject.state):
        is_short = other.sheet.advantages and len(other.sheet.disadvantages) + carried < 2
        if is_short and is_named_by(subject.state, other, trait):
            play.note("bash.relationships.sidekick-advantage", sidekick=other.name)
            return


def _tied(trait: Trait, pair: Pair) -> bool:
    return pair.other is not pair.who and is_named_by(pair.state, pair.other, trait)


# An Alter Ego


@hooks.ALLOWS(ALTER_EGO)
def shares_pools(trait: Trait, pair: Pair) -> Allowance | None:
    return Allowance(shares=True) if _tied(trait, pair) and _is_first(pair) else None


@hooks.LENDS(ALTER_EGO, on="points")
def lends_points(trait: Trait, pair: Pair) -> list[Purse] | None:
    return purses.hero_points(pair.who) if _tied(trait, pair) else None


@hooks.LENDS(ALTER_EGO, on="dice")
def lends_dice(trait: Trait, pair: Pair) -> list[Purse] | None:
    return [(pair.who, purses.HERO_DICE)] if _tied(trait, pair) else None


def _is_first(pair: Pair) -> bool:
    """Where each sheet names the other, the one that was added first holds the pools."""
    order = list(pair.state.characters)
    named_back = any(each.rule == ALTER_EGO for each in pair.other.sheet.advantages)
    return not named_back or order.index(pair.who.id) < order.index(pair.other.id)


def _other_self(state: GameState, who: Character) -> Character | None:
    for first in principals(state):
        for feature in (each for each in first.sheet.advantages if each.rule == ALTER_EGO):
            trait = Trait(feature.rule, feature.name, detail=feature.detail)
            for second in principals(state):
                if second is not first and is_named_by(state, second, trait) and (who is first or who is second):
                    return second if who is first else first
    return None


@hooks.INVOKE(ALTER_EGO)
def changes_self(trait: Trait, call: Invoking) -> Step:
    other = _other_self(call.state, call.who)
    if other is None:
        raise Refusal("bash.relationships.no-alter-ego", who=call.who.name)
    return lambda play: _swap(play, call.who, other)


@hooks.DUE(ALTER_EGO, on="met")
def second_self_waits(trait: Trait, subject: Subject) -> Step | None:
    """Once both sheets are at the table, the second waits off stage."""
    other = _other_self(subject.state, subject.who)
    if other is None or DORMANT.key in subject.who.effects:
        return None
    return lambda play: effects.begin(play, other, DORMANT)


def _swap(play: Play, one: Character, other: Character) -> None:
    """The absent self replaces the present one, and takes over its lost Hits and its place in any fight."""
    leaving, coming = (other, one) if DORMANT.key in one.effects else (one, other)
    play.tell(leaving, "bash.relationships.changed", coming)
    fight = play.state.fight
    if fight and leaving.id in fight.priority:
        if coming.id not in fight.priority:
            waits = leaving.id not in fight.panel and leaving.id in fight.acted
            play.emit(Joined(coming.id, fight.priority[leaving.id], waits=waits))
        play.emit(Left(leaving.id))
    effects.end(play, coming, DORMANT.key)
    effects.begin(play, leaving, DORMANT)
    more = (leaving.sheet.hits - leaving.hits) - (coming.sheet.hits - coming.hits)
    reason = say("bash.relationships.same-body")
    if more < 0:
        restore(play, coming, -more, reason)
    lethal = min(max(0, more), max(0, leaving.lethal - coming.lethal))
    for lost, is_lethal in ((lethal, True), (more - lethal, False)):
        if lost > 0:
            play.emit(Damaged(coming.id, lost, coming.hits - lost, lethal=is_lethal, why=(reason,)))
    fall_if_spent(play, coming)


# Changing form


@hooks.INVOKE("normal")
def changes_form(trait: Trait, call: Invoking) -> Step:
    return lambda play: effects.toggle(play, call.who, Effect(ORDINARY))


@hooks.INVOKE("involuntary-change")
@step
def resists_change(play: Play, trait: Trait, call: Invoking) -> None:
    other = _other_self(call.state, call.who)
    present = other if other and DORMANT.key in call.who.effects else call.who
    if effects.standing(present) and passes(play, present, "Mind", call.difficulty(play, trait)):
        play.tell(present, "bash.relationships.resisted")
    elif other:
        _swap(play, call.who, other)
    else:
        effects.toggle(play, call.who, Effect(ORDINARY))


@hooks.POWERS(ORDINARY)
def loses_powers(trait: Trait, subject: Subject) -> Powers:
    return Powers(lost=tuple(power for power in subject.who.sheet.powers if category_of(power) != TRAINING))


@hooks.BUILD("normal", on=BODY)
def caps_stats_always(trait: Trait, sheet: Sheet) -> Figure | None:
    return Figure(most=RULEBOOK["normal"].values["most"]) if Choice.ALWAYS in chosen(trait) else None


@hooks.FIGURE(ORDINARY, on=BODY)
def caps_stats(trait: Trait, subject: Subject) -> Figure:
    return Figure(most=RULEBOOK.values(subject.state, "normal")["most"])
