"""Damage against protection, losing Endurance, being staggered, knocked out or killed; `damage` and `heal`."""

from longbox.engine.core import tactics
from longbox.engine.games.blues import RULEBOOK, credit
from longbox.engine.games.blues.extras import GearExtra
from longbox.engine.games.blues.gather import check_able, is_barrier, powers_on, run_due, traits_of, upkeep
from longbox.engine.games.blues.hooks import PROTECTION, STRUCK, Blow, Threat
from longbox.engine.mechanics import effects, healing, roster, shapes
from longbox.engine.mechanics.additive_rolls import total
from longbox.engine.mechanics.effects import DEAD, UNCONSCIOUS
from longbox.engine.mechanics.stored_commands import Damage, Heal
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Part, Play, Refusal
from longbox.events.vocabulary import Damaged

STAGGERED, HOLES = "staggered", "holes"


class FromWounds(Extra, frozen=True):
    """Marks a condition that healing lifts, unlike one that the Narrator imposed."""

    wounds: bool = False


def protection(state: GameState, who: Character, kind: str = "") -> list[Part]:
    parts = list(PROTECTION.ask(traits_of(state, who), Threat(state, who, kind)))
    parts += [Part(gear.name, result=worth) for gear in who.sheet.equipment if (worth := GearExtra.of(gear).protection)]
    if RULEBOOK.values(state, "protection")["adds_up"]:
        return parts
    return sorted(parts, key=lambda part: part.result)[-1:]


def land(play: Play, blow: Blow) -> None:
    state, who = play.state, blow.target
    layers = [] if blow.exact else protection(state, who, blow.kind)
    rating, soak = 0 if blow.exact else blow.rating, total(layers)
    lost = max(0, blow.rating - soak)
    lethal = blow.lethal and not is_barrier(who)
    play.emit(Damaged(who.id, lost, who.hits - lost, rating, soak, blow.by.id if blow.by else "", lethal, blow.why))
    if len(layers) > 1:
        credit(play, "protection")
    play.follow(STRUCK.ask(traits_of(state, who), blow))
    if is_barrier(who) and lost and who.hits > 0 and not blow.exact:
        holes = who.effects.get(HOLES, Effect(HOLES)).level + 1
        play.tell(who, "blues.harm.hole")
        effects.begin(play, who, Effect(HOLES, level=holes, quiet=True))
    reckon(play, who, lethal=lethal and lost > 0)


def state_due(state: GameState, who: Character, lethal: bool = False) -> str:
    """The condition that their Endurance calls for; empty when they are fit."""
    limits = RULEBOOK.values(state, "endurance")
    if lethal and who.hits <= -who.sheet.hits * limits["dead_at_times_full"]:
        return DEAD
    if who.hits < limits["unconscious_below"]:
        return UNCONSCIOUS
    return STAGGERED if who.hits <= limits["staggered_at"] else ""


def reckon(play: Play, who: Character, *, lethal: bool = False) -> None:
    """Bring their condition into line with their Endurance."""
    if is_barrier(who):
        if who.hits <= 0:
            play.tell(who, "blues.harm.destroyed")
            roster.leave(play, who)
        return
    if DEAD in who.effects:
        return
    due, was_out = state_due(play.state, who, lethal), UNCONSCIOUS in who.effects
    for condition in (STAGGERED, UNCONSCIOUS):
        if condition != due and condition in who.effects and FromWounds.of(who.effects[condition]).wounds:
            effects.end(play, who, condition)
    if due and (due not in who.effects or who.effects[due].until):
        if not was_out or due == DEAD:
            play.tell(who, "blues.harm.threshold", hits=who.hits)
        succumb(play, who, Effect(due, extra=FromWounds(wounds=True).stored()))


def succumb(play: Play, who: Character, condition: Effect) -> None:
    """Be staggered, knocked out or killed, with all that follows."""
    effects.begin(play, who, condition)
    run_due(play, who, STAGGERED if condition.name == STAGGERED else "fallen")
    upkeep(play)


def damage(play: Play, who: Character, command: Damage) -> None:
    tactics.allow(command.tactics, [])
    if command.how == "rolled":
        raise Refusal("blues.harm.not-rolled")
    upkeep(play)
    check_able(play, who, "target")
    if command.how == "incoming" and shapes.passes_through(play, who, powers_on(who), command.kind):
        return
    land(play, Blow(who, command.amount, command.kind, command.lethal, exact=command.how == "exact"))


def heal(play: Play, who: Character, command: Heal) -> None:
    healing.heal(play, who, command.amount, lethal_first=command.lethal)
    reckon(play, who)
