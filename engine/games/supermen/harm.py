"""Protection, losing and regaining DP, and the injury roll that can bring Death Points; `damage` and `heal`."""

from msgspec import Struct

from longbox.engine.core import tactics
from longbox.engine.games.supermen import PERMANENT_INJURIES, RULEBOOK, credit, death, mutants
from longbox.engine.games.supermen.body import PARTS, part_dp
from longbox.engine.games.supermen.extras import GearExtra, SheetExtra
from longbox.engine.games.supermen.hooks import Trial, power_parts
from longbox.engine.games.supermen.rolls import attempt, term
from longbox.engine.games.supermen.scores import powers_on, resist_death
from longbox.engine.mechanics import effects, healing, shapes
from longbox.engine.mechanics.additive_rolls import total
from longbox.engine.mechanics.effects import DEAD, KNOCK_OUT, UNCONSCIOUS
from longbox.engine.mechanics.stored_commands import Damage, Heal
from longbox.engine.toolkit import Character, Effect, GameState, Message, Play, Refusal, say
from longbox.events.vocabulary import Damaged, Injured, Mended

VITAL = ("head", "neck")
WOUNDS = {part: f"{part} wound" for part in PARTS}  # the stored names of injuries


class Blow(Struct, frozen=True):
    target: Character
    damage: int
    kind: str = ""
    lethal: bool = False
    by: Character | None = None
    part: str = ""
    exact: bool = False  # no protection applies
    why: tuple[Message, ...] = ()


def protection(state: GameState, who: Character, kind: str = "", reaction: int | None = None) -> int:
    """Skin Temper, armor and powers. A mutant's reaction to radiation goes on the Radiation Roll, and not here."""
    armor = sum(GearExtra.of(gear).protection for gear in who.sheet.equipment)
    armor += total(power_parts(state, who, "protection", kind))
    if reaction is None:
        reaction = mutants.reaction_to(who, kind) or 0
    return (SheetExtra.of(who.sheet).skin_temper or 0) + armor + (0 if "radiation" in kind else reaction)


def land(play: Play, blow: Blow) -> None:
    who, conscious = blow.target, death.is_conscious(blow.target)
    reaction = mutants.react(play, who, blow.kind) if mutants.is_substance(blow.kind) else 0
    if reaction and not blow.exact:
        credit(play, "mutants")
    damage, soak = (0, 0) if blow.exact else (blow.damage, protection(play.state, who, blow.kind))
    lost, why = max(0, blow.damage - soak), blow.why
    if soak < 0:
        damage, soak, why = 0, 0, (*why, say("supermen.harm.reaction", damage=damage, more=-soak))
    play.emit(Damaged(who.id, lost, who.hits - lost, damage, soak, blow.by.id if blow.by else "", blow.lethal, why))
    if not lost or DEAD in who.effects:
        return
    if blow.part and lost >= part_dp(who.sheet.hits, blow.part):
        if WOUNDS[blow.part] not in who.injuries:
            play.emit(Injured(who.id, WOUNDS[blow.part]))
        if blow.part in VITAL:
            _knock_out(play, who)
    grave = who.hits < (0 if blow.lethal else -who.sheet.hits)
    if grave and (margin := attempt(play, injury_roll(play.state, who))) < 0:
        death.take_death_points(play, who, -margin, say("supermen.harm.injury-roll"), conscious=conscious)
        return
    effects.end(play, who, death.ASLEEP, say("supermen.harm.hurt"))
    fall_if_spent(play, who)


def injury_roll(state: GameState, who: Character) -> Trial:
    parts = (
        term("base", RULEBOOK.values(state, "injuries")["base"]),
        term("resist-death", resist_death(state, who)),
        term("dp", who.hits),
        term("permanent-injuries", -who.pools.get(PERMANENT_INJURIES, 0)),
    )
    return Trial(who, "injury", tuple(part for part in parts if part.result))


def fall_if_spent(play: Play, who: Character) -> None:
    if who.hits <= 0 and DEAD not in who.effects:
        _knock_out(play, who)


def recover(play: Play, who: Character) -> None:
    """After healing: wake if above 0, and lose the wounds to limbs once whole."""
    if who.hits > 0 and KNOCK_OUT in who.injuries:
        play.emit(Mended(who.id, KNOCK_OUT))
        effects.end(play, who, UNCONSCIOUS, say("supermen.harm.comes-round"))
    if who.hits >= who.sheet.hits:
        for wound in [wound for wound in WOUNDS.values() if wound in who.injuries]:
            play.emit(Mended(who.id, wound))


def damage(play: Play, who: Character, command: Damage) -> None:
    tactics.allow(command.tactics, [])
    if command.how == "rolled":
        raise Refusal("supermen.harm.not-rolled")
    if command.how == "incoming" and shapes.passes_through(play, who, powers_on(play.state, who), command.kind):
        return
    land(play, Blow(who, command.amount, command.kind, command.lethal, exact=command.how == "exact"))


def heal(play: Play, who: Character, command: Heal) -> None:
    healing.heal(play, who, command.amount, lethal_first=command.lethal)
    recover(play, who)


def _knock_out(play: Play, who: Character) -> None:
    if KNOCK_OUT not in who.injuries:
        play.emit(Injured(who.id, KNOCK_OUT))
        credit(play, "injuries")
        effects.begin(play, who, Effect(UNCONSCIOUS))
