"""Gaining, worsening and lifting an insanity: rolling on the two tables, severity, duration and onset."""

from bisect import bisect_left
from datetime import datetime
from typing import Final, Literal

from msgspec import field
from msgspec.structs import replace

from longbox.engine.core.calendar import Duration
from longbox.engine.core.names import pick
from longbox.engine.games.supermen import RULEBOOK, Grade, credit
from longbox.engine.games.supermen.hooks import TERROR, TRIGGER, traits_from
from longbox.engine.games.supermen.rolls import PERCENTILE, plain_roll
from longbox.engine.mechanics import effects
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Play, Refusal, say

MINOR: Final = "minor"
MAJOR: Final = "major"
LATENT, EPISODE = "latent", "episode"
MOST_TABLE_ROLLS = 100  # a replaced table might otherwise call for rolls without end
_LATENT_DETAIL = "{} at {}"  # stored; it keeps two bouts of one insanity apart


class Latent(Extra, frozen=True):
    """An insanity that has yet to set in."""

    name: str
    grade: Grade
    ends: str  # in ISO form, or empty for never


class Symptom(Extra, frozen=True):
    """Marks an episode, personality or recovered memory, which lasts as long as its insanity does."""

    insanity: str = field(default="", name="of")


def check_opted_in(state: GameState) -> None:
    if TERROR not in state.rules:
        raise Refusal("supermen.insanity.switched-off")


def kinds() -> dict[str, str]:
    return {name: key for name, key in RULEBOOK.names("condition").items() if "insanity" in RULEBOOK[key].qualities}


def kind_named(text: str) -> str:
    return pick(text, kinds(), say("supermen.insanity.insanity"))


def insanities(who: Character) -> list[Effect]:
    return [effect for effect in who.effects.values() if effect.detail in (MINOR, MAJOR) and effect.name in RULEBOOK]


def episodes(who: Character) -> list[Effect]:
    return [effect for effect in who.effects.values() if effect.detail == EPISODE]


def impose(
    play: Play,
    who: Character,
    kind: str = "",
    *,
    grade: Grade | Literal[""] = "",
    severity: int | None = None,
    worse_by: int = 0,
    lasting: Effect,
    onset: Duration | None = None,
) -> None:
    """Roll whatever is not given. It ends as `lasting` does."""
    state = play.state
    check_opted_in(state)
    if kind:
        grades: list[Grade] = [each for each in (MINOR, MAJOR) if each in RULEBOOK[kind].qualities]
        if grade and grade not in grades:
            raise Refusal("supermen.insanity.no-such-grade", name=RULEBOOK[kind].name, grade=grade)
        found: list[tuple[str, Grade]] = [(kind, grade or grades[0])]
    else:
        if not grade:
            minor = plain_roll(play, who, "class", PERCENTILE) <= RULEBOOK.values(state, TERROR)["minor_percent"]
            grade = MINOR if minor else MAJOR
        found = _roll_kinds(play, who, grade)
    for name, its_grade in found:
        level = severity or plain_roll(play, who, "severity", "1d10") + worse_by
        effect = replace(lasting, name=name, detail=its_grade, level=level)
        if onset:
            extra = Latent(name, its_grade, effect.ends.isoformat() if effect.ends else "").stored()
            starts = onset.after(state.now)
            key = _LATENT_DETAIL.format(effect.key, starts)
            effects.begin(play, who, Effect(LATENT, key, level, until="time", ends=starts, quiet=True, extra=extra))
            play.tell(who, "supermen.insanity.latent", when=starts.isoformat(" ", "minutes"))
        else:
            _set_in(play, who, effect)


def surface(play: Play, who: Character, now: datetime) -> None:
    for latent in [each for each in _latent(who) if each.ends and each.ends <= now]:
        effects.end(play, who, latent.key)
        due = Latent.of(latent)
        effect = Effect(due.name, due.grade, latent.level)
        if due.ends:
            effect = replace(effect, until="time", ends=datetime.fromisoformat(due.ends))
        _set_in(play, who, effect)


def lift(play: Play, who: Character, kind: str, grade: Grade | Literal[""]) -> None:
    """With no kind, all of them. Any that has yet to set in goes too."""
    held = [(each, each.name, each.detail) for each in insanities(who)]
    held += [(each, Latent.of(each).name, Latent.of(each).grade) for each in _latent(who)]
    lifted = [effect for effect, name, its_grade in held if kind in ("", name) and grade in ("", its_grade)]
    if not lifted:
        raise Refusal("supermen.insanity.not-held", who=who.name)
    for effect in lifted:
        effects.end(play, who, effect.key, say("supermen.conditions.lifted"))
        clear_after(play, who, effect.name)


def clear_after(play: Play, who: Character, kind: str) -> None:
    for effect in _brought_by(who, kind):
        effects.end(play, who, effect.key)


def _latent(who: Character) -> list[Effect]:
    return [effect for effect in effects.named(who, LATENT) if effect.quiet]


def _brought_by(who: Character, kind: str) -> list[Effect]:
    return [effect for effect in who.effects.values() if Symptom.of(effect).insanity == kind]


def worsen(play: Play, who: Character, effect: Effect, by: int) -> None:
    effects.begin(play, who, replace(effect, level=effect.level + by))


def stun(play: Play, who: Character) -> None:
    """It costs them their next panel."""
    rounds, fight = RULEBOOK.values(play.state, "stunned")["rounds"], play.state.fight
    page = fight.page - (who.id not in fight.acted or who.id in fight.panel) if fight else 0
    effects.begin(play, who, Effect("stunned", until="page", page=page + rounds))
    credit(play, "stunned")


def _set_in(play: Play, who: Character, effect: Effect) -> None:
    """A second bout of the same thing keeps the worse severity and the later end."""
    if held := who.effects.get(effect.key):
        longer = max(held, effect, key=lambda each: each.ends or datetime.max)
        effects.begin(play, who, replace(longer, level=max(held.level, effect.level), extra=held.extra))
        for brought in _brought_by(who, effect.name):
            effects.begin(play, who, replace(brought, until=longer.until, ends=longer.ends))
    else:
        if all(each.name != effect.name for each in insanities(who)):
            clear_after(play, who, effect.name)
        effects.begin(play, who, effect)
        play.follow(TRIGGER.ask(traits_from(play.state, [effect]), who, "onset"))


def _roll_kinds(play: Play, who: Character, grade: Grade) -> list[tuple[str, Grade]]:
    found: list[tuple[str, Grade]] = []
    pending: list[Grade] = [grade]
    for _ in range(MOST_TABLE_ROLLS):
        grade = pending.pop(0)
        chart = RULEBOOK.values(play.state, f"{grade}-insanity")
        row = bisect_left(chart["up_to"], plain_roll(play, who, "kind", PERCENTILE, grade))
        for result in chart["results"][min(row, len(chart["results"]) - 1)].lower().split(" and "):
            if result in (MINOR, MAJOR):
                pending.append(result)
            else:
                found.append((kind_named(result), grade))
        if not pending:
            break
    return found
