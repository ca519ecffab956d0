"""What each insanity, such as amnesia, depression or a phobia, does as it sets in and when it is set off."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec.structs import replace

from longbox.engine.core import limits
from longbox.engine.core.calendar import HOUR, Duration
from longbox.engine.games.supermen import RULEBOOK, credit
from longbox.engine.games.supermen.charts import entry
from longbox.engine.games.supermen.faculties import KNOWLEDGE, SKILL
from longbox.engine.games.supermen.hooks import BARRED, BONUS_POOL, GATE, TRIGGER, Acting, Gate, Situation, Trial
from longbox.engine.games.supermen.rolls import attempt, passes, plain_roll, saving_throw
from longbox.engine.games.supermen.sanity.insanity import EPISODE, MAJOR, Symptom, stun
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import UNCONSCIOUS
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.rulebook.hooks import Trait, effect_of
from longbox.engine.toolkit import Character, Effect, GameState, Message, Part, Play, Step, Wording, say

Reaction = Callable[[Play, Character, Effect], object]
MOODS = ("mania", "depression")
LAST_MOOD = Tally("last mood")  # its place in MOODS, from 1
RITUAL = Tally("steps added to the ritual")


def reacts(rule: str, *situations: Situation | Literal["onset"]) -> Callable[[Reaction], Reaction]:
    """Decorate what an insanity does in these situations, if it is still held by then."""

    def register(reaction: Reaction) -> Reaction:
        @TRIGGER(rule, on=situations)
        def answer(trait: Trait, who: Character) -> Step:
            key = effect_of(trait).key
            return lambda play: key in who.effects and reaction(play, who, who.effects[key])

        return reaction

    return register


def save_of(state: GameState, who: Character, rule: str, severity: int, of: Wording = "") -> Trial:
    save = saving_throw(state, who, "save", "newoen", Part(RULEBOOK[rule].name, result=-severity))
    return replace(save, of=of or save.of)


def missed_by(play: Play, who: Character, effect: Effect, of: Wording = "") -> int:
    return max(0, -attempt(play, save_of(play.state, who, effect.name, effect.level, of)))


def _settling(state: GameState, who: Character, severity: int) -> Gate:
    slower = severity * RULEBOOK.values(state, "depression")["percent_slower"]
    slowly = say("supermen.symptoms.depression", percent=slower)
    save = save_of(state, who, "depression", severity)
    return Gate(save, say("supermen.symptoms.cannot-settle"), lambda play: play.tell(who, slowly), slower)


@GATE("depression")
def _settle_before_work(trait: Trait, acting: Acting) -> Gate | None:
    """Someone in an episode may have it twice over, and only the worse counts."""
    worst = max(effects.named(acting.who, trait.rule), key=lambda effect: effect.level)
    return _settling(acting.state, acting.who, trait.level) if acting.work and trait.effect is worst else None


@reacts("depression", "work")
def _try_to_work(play: Play, who: Character, effect: Effect) -> None:
    passes(play, [_settling(play.state, who, effect.level)])


@reacts("megalomania", "challenge")
@reacts("paranoia", "stranger")
@reacts("reaction-formation", "opportunity")
@reacts("suicidal", "opportunity", "session")
def _give_way(play: Play, who: Character, effect: Effect) -> None:
    if missed_by(play, who, effect):
        play.tell(who, f"supermen.lapses.{effect.name}")


@reacts("amnesia", "onset")
def _forget(play: Play, who: Character, effect: Effect) -> None:
    if effect.detail == MAJOR:
        play.tell(who, "supermen.symptoms.amnesia/major")
    else:
        days = _sphere(play, effect.level)
        play.tell(who, "supermen.symptoms.amnesia", days=days)


@GATE("amnesia")
def _recall_before_use(trait: Trait, acting: Acting) -> Gate | None:
    who, faculty, effect = acting.who, acting.skill or acting.faculty, trait.effect
    if effect is None or effect.detail != MAJOR or faculty is None or faculty.kind not in (SKILL, KNOWLEDGE):
        return None
    extra = Symptom(effect.name).stored()
    recalled = Effect("recalled", faculty.name, until=effect.until, ends=effect.ends, quiet=True, extra=extra)
    if recalled.key in who.effects:
        return None
    save = save_of(acting.state, who, trait.rule, trait.level)
    forgotten = say("supermen.symptoms.cannot-recall", name=faculty.name)
    return Gate(save, forgotten, lambda play: effects.begin(play, who, recalled))


def _stirring(state: GameState, who: Character, severity: int) -> Gate:
    return Gate(save_of(state, who, "catatonia", severity), say("supermen.symptoms.motionless"))


@GATE("catatonia")
def _stir_before_acting(trait: Trait, acting: Acting) -> Gate | None:
    return _stirring(acting.state, acting.who, trait.level) if acting.deliberate else None


@reacts("catatonia", "action")
def _try_to_stir(play: Play, who: Character, effect: Effect) -> None:
    passes(play, [_stirring(play.state, who, effect.level)])


@reacts("fugue-states", "stress")
def _fall_into_fugue(play: Play, who: Character, effect: Effect) -> None:
    if missed := missed_by(play, who, effect):
        _begin_for(play, who, Effect("fugue"), _sphere(play, missed) * HOUR)


@BARRED("fugue")
def _fugue_bars_action(trait: Trait, acting: Acting) -> Message | None:
    return say("supermen.symptoms.in-a-fugue") if acting.deliberate else None


@reacts("migraines", "stress")
def _get_headache(play: Play, who: Character, effect: Effect) -> None:
    if missed := missed_by(play, who, effect):
        _begin_for(play, who, Effect("headache", level=effect.level), _sphere(play, missed))


@BONUS_POOL("headache")
def _headache_hinders(trait: Trait, acting: Acting) -> Part:
    return Part(trait.name, result=-trait.level)


@reacts("mania", "night")
def _lose_sleep(play: Play, who: Character, effect: Effect) -> None:
    if not missed_by(play, who, effect, say("supermen.symptoms.bedtime")):
        return
    sleepless = missed_by(play, who, effect, say("supermen.symptoms.midnight"))
    play.tell(who, "supermen.symptoms.mania/sleepless" if sleepless else "supermen.symptoms.mania")


@reacts("manic-depressive", "morning")
def _morning_mood(play: Play, who: Character, effect: Effect) -> None:
    mood = _any_mood(play, who) if missed_by(play, who, effect) else ""
    if mood:
        play.tell(who, "supermen.symptoms.manic-depressive", mood=mood)
    _swing(play, who, effect, mood)


@reacts("manic-depressive", "stress")
def _mood_swing(play: Play, who: Character, effect: Effect) -> None:
    if missed_by(play, who, effect):
        last = LAST_MOOD.get(play.state, who)
        _swing(play, who, effect, MOODS[last % 2] if last else _any_mood(play, who))


@reacts("obsessive-compulsive", "stimulus")
def _perform_ritual(play: Play, who: Character, effect: Effect) -> None:
    if missed := missed_by(play, who, effect):
        grows = missed >= _figures(play, effect)["grows_at"]
        steps = RITUAL.add(play, who, int(grows)) + 1
        play.tell(who, "supermen.symptoms.obsessive-compulsive", grows=grows, steps=steps)


@reacts("phobia", "fear")
def _face_fear(play: Play, who: Character, effect: Effect) -> None:
    missed, figures = missed_by(play, who, effect), _figures(play, effect)
    if missed >= figures["blocks_at"]:
        play.tell(who, "supermen.symptoms.phobia/blocks")
    elif missed >= figures["faints_at"]:
        play.tell(who, "supermen.symptoms.phobia/faints")
        _begin_for(play, who, Effect(UNCONSCIOUS), figures["faint_minutes"])
    elif missed >= figures["freezes_at"]:
        play.tell(who, "supermen.symptoms.phobia/freezes")
        stun(play, who)
    else:
        play.tell(who, "supermen.symptoms.phobia/flees" if missed else "supermen.symptoms.phobia/firm")


def _any_mood(play: Play, who: Character) -> str:
    return MOODS[plain_roll(play, who, "mood", "1d2") > 1]


def _swing(play: Play, who: Character, effect: Effect, mood: str) -> None:
    for other in MOODS:
        if other != mood:
            effects.end(play, who, f"{other}:{EPISODE}")
    if mood:
        effects.begin(play, who, replace(effect, name=mood, detail=EPISODE, extra=Symptom(effect.name).stored()))
        LAST_MOOD.set(play, who, MOODS.index(mood) + 1)


def _begin_for(play: Play, who: Character, effect: Effect, minutes: int) -> None:
    ends, held = Duration(minutes=minutes).after(play.state.now), who.effects.get(effect.key)
    if held is None or (held.ends and held.ends < ends):
        effects.begin(play, who, replace(effect, until="time", ends=ends))


def _sphere(play: Play, result: int) -> int:
    credit(play, "action-charts")
    return min(limits.NUMBER, entry(play.state, "sphere", result))


def _figures(play: Play, effect: Effect) -> dict[str, Any]:
    return RULEBOOK.values(play.state, effect.name)
