"""Death Points and dying, and what may follow: spontaneous combustion, an astral form or a ghost."""

from longbox.engine.core.games import game
from longbox.engine.games.supermen import DEATH_POINTS, FATE_POINTS, RULEBOOK, credit
from longbox.engine.games.supermen.extras import PowerExtra
from longbox.engine.games.supermen.rolls import attempt, chance, plain_roll, saving_throw, term
from longbox.engine.games.supermen.scores import is_a, is_guest, mapping, power_rank
from longbox.engine.games.supermen.training import routines
from longbox.engine.mechanics import effects, pools
from longbox.engine.mechanics.effects import DEAD, UNCONSCIOUS
from longbox.engine.toolkit import Character, Effect, GameState, Play, Power, Wording, say

ASLEEP, ASTRAL, GHOST, HAUNT = "asleep", "astral", "ghost", "haunt"
LEAST_ROLL = 2


def is_conscious(who: Character) -> bool:
    return UNCONSCIOUS not in who.effects and ASLEEP not in who.effects


def take_death_points(play: Play, who: Character, points: int, reason: Wording, *, conscious: bool) -> None:
    pools.gain(play, who, DEATH_POINTS, points, reason)
    if DEAD not in who.effects:
        effects.begin(play, who, Effect(DEAD))
        aftermath(play, who, conscious=conscious)
        if who.pools.get(FATE_POINTS):
            play.note("supermen.death.fate-would-save", who=who.name)


def aftermath(play: Play, who: Character, *, conscious: bool) -> None:
    for routine in routines(who):
        effects.end(play, who, routine.key)
    _combust(play, who)
    _linger(play, who, conscious)
    effects.end(play, who, ASLEEP)
    effects.end(play, who, ASTRAL)


def lay_to_rest(play: Play, who: Character, reason: Wording) -> None:
    effects.end(play, who, GHOST, reason)
    effects.end(play, who, HAUNT, reason)


def is_physical(state: GameState, who: Character, power: Power) -> bool:
    if not is_guest(who):
        return PowerExtra.of(power).physical
    category = game(who.sheet.system).rulebook[power.rule].category if power.rule else ""
    return category not in mapping(state, who)["not_physical"]


def _combust(play: Play, who: Character) -> None:
    state = play.state
    energy = mapping(state, who)["body_dp"] if is_guest(who) else who.sheet.hits
    for power in who.sheet.powers:
        rank = power_rank(state, who, power)
        if rank <= 0 or not is_physical(state, who, power):
            continue
        if (roll := plain_roll(play, who, "combustion", "1d100", power.name)) <= rank:
            quality = rank - roll + RULEBOOK.values(state, "spontaneous-combustion")["quality"]
            play.tell(who, "supermen.death.combustion", power=power.name, quality=quality, ep=energy)


def _linger(play: Play, who: Character, conscious: bool) -> None:
    figures = RULEBOOK.values(play.state, "ghosts")
    save = saving_throw(play.state, who, GHOST, "willpower")
    if ASTRAL not in who.effects:
        if not _slips_free(play, who, conscious):
            return
        if conscious:
            credit(play, "ghosts")
        save = save.plus(term("dreaming", save.target // figures["dreaming_divisor"] - save.target))
    effects.begin(play, who, Effect(GHOST if attempt(play, save) >= 0 else HAUNT))


def _slips_free(play: Play, who: Character, conscious: bool) -> bool:
    """Whether a sleeper happened to be astral, or someone awake refuses to go."""
    figures = RULEBOOK.values(play.state, "ghosts")
    if ASLEEP in who.effects:
        percent = figures["gifted_percent" if is_a(who, "wizard") or is_a(who, "psychic") else "percent"]
        return attempt(play, chance(who, ASTRAL, say("supermen.death.asleep"), percent)) >= 0
    refusal = saving_throw(play.state, who, "refuse", "newoen", term("refusing", -figures["refusing"]))
    hopeless = refusal.target + play.modifier(who, "refuse") < LEAST_ROLL
    return conscious and not hopeless and attempt(play, refusal) >= 0
