"""`effect`: putting a condition or a temporary stat change on a character, or taking it off."""

import re
from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from longbox.engine.core import limits, secret_names
from longbox.engine.core.calendar import Duration
from longbox.engine.core.command import Command
from longbox.engine.core.games import game_for
from longbox.engine.core.names import everyone, squash
from longbox.engine.core.play import Play
from longbox.engine.mechanics import amounts, effects, fights
from longbox.engine.verbs.parameters import Argument, Option, flag
from longbox.engine.verbs.verb import plays
from longbox.events.message import Message, say
from longbox.events.refusal import Refusal
from longbox.events.sheet import Effect, Span
from longbox.projections.state import Character, GameState

CHANGE = re.compile(r"([a-z ]+)[+-][0-9]+", re.IGNORECASE)
SPANS: dict[str, Span] = {
    "scene": "scene",
    "fight": "scene",
    "day": "day",
    "session": "session",
    "issue": "session",
    "arc": "arc",
    "ever": "ever",
}


class Affect(Command, frozen=True, tag="effect"):
    names_effects: ClassVar[bool] = True
    effects: dict[str, Effect]  # by whom it is on
    span: Span | Literal[""] = ""
    pages: int = 0
    time: Duration | None = None
    until: str = ""  # whose next panel ends it
    off: bool = False
    more: tuple[dict[str, Effect], ...] = ()  # further effects on them
    amount_dice: str = ""  # how many times `pages` or `time`

    def decide(self, play: Play) -> None:
        state, times = play.state, amounts.rolled(play, self.amount_dice, least=1) if self.amount_dice else 1
        for target, effect in (each for named in (self.effects, *self.more) for each in named.items()):
            who = play.holder(target)
            conditions = game_for(state, who).conditions
            if not self.off:
                if (notice := _in_vain(who, effect)) and notice not in play.notices:
                    play.notices.append(notice)
                conditions.begin(play, who, self._timed(play, effect, times))
                continue
            if not (held := _held(who, effect)):
                raise Refusal("affect.not-under", who=who.name)
            for each in held:
                conditions.end(play, who, each)

    def _timed(self, play: Play, effect: Effect, times: int) -> Effect:
        if self.until:
            fight, who = fights.current(play.state), play.character(self.until)
            return replace(effect, until="page", page=fight.page + (who.id in fight.acted), panel=who.id)
        if self.pages:
            return effects.for_pages(play.state, effect, self.pages * times)
        if self.time:
            return replace(effect, until="time", ends=self.time.times(times).after(play.state.now))
        return replace(effect, until=self.span) if self.span else effect


def _in_vain(who: Character, effect: Effect) -> Message | None:
    """Why a change will not do what it seems to."""
    if CHANGE.fullmatch(effect.name):
        return say("affect.only-a-label", effect=effect.name)
    if effect.key in who.effects and CHANGE.fullmatch(effect.detail):
        return say("affect.counts-once", who=who.name, detail=effect.detail)
    return None


@plays("Playing", "effect Ember brawn-1", example_options=["for=3p"], rolls=True)
def effect(
    state: GameState,
    *names: Annotated[str, Argument("character", 'Names, or "scene".')],
    what: Annotated[str | Sequence[str], Argument("condition", "A condition or a change.")],
    lasting: Annotated[
        str,
        Option(
            "text", "3p or 1d4p for pages, scene, session, arc, ever, or a time.", "LENGTH", tuple(SPANS), word="for"
        ),
    ] = "",
    until: Annotated[str, Option("character", "It ends as their next panel begins.")] = "",
    off: Annotated[bool, flag("Lift it.")] = False,
) -> Command:
    """Put a condition on, or take it off.

    Several changes can go on at once: `brawn-1 agility-1`. The rules of the kind "condition" list the conditions.
    """
    span = SPANS.get(lasting.strip().lower())
    typed = re.fullmatch(r"(.*[0-9)!%]) ?(p|pages?|turns?|rounds?)", lasting.strip().lower())
    pages, time, dice = 0, None, ""
    if typed:
        pages, dice = amounts.quantity(typed[1], say("affect.pages"), 1)
        pages = pages or 1
    elif lasting and not span:
        time, dice = amounts.length_of_time(lasting)
    if until and lasting:
        raise Refusal("affect.one-end")
    texts = [what] if isinstance(what, str) else list(what or [""])
    while len(names) > 1 and _is_change(state, names[-1]):
        names, texts = names[:-1], [names[-1], *texts]
    cast = [state.narrator] if [squash(name) for name in names] == ["scene"] else everyone(state, *names)
    texts = [limits.name(text, say("affect.effect")) for text in texts]
    first, *more = (
        {who.id: game_for(state, who).conditions.effect_named(state, who, text) for who in cast} for text in texts
    )
    if off and secret_names.are_hidden():
        _check_are_known(state, [first, *more])
    return Affect(first, span or "", pages, time, everyone(state, until)[0].id if until else "", off, tuple(more), dice)


def _check_are_known(state: GameState, lifted: Sequence[dict[str, Effect]]) -> None:
    """On the players' screen, a secret effect is answered like one that they are not under."""
    for who, effect in ((state.holder(target), each) for named in lifted for target, each in named.items()):
        if all(each.secret for each in _held(who, effect)):
            raise Refusal("affect.not-under", who=who.name)


def _held(who: Character, effect: Effect) -> list[Effect]:
    return [each for each in who.effects.values() if effect.key in (each.key, each.name)]


def _is_change(state: GameState, word: str) -> bool:
    """Such as brawn-1, as opposed to a name such as thug-2."""
    change = CHANGE.fullmatch(word)
    return change is not None and any(change[1].lower() in who.sheet.stats for who in state.characters.values())
