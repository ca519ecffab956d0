"""A player's permissions at a live table: which verbs, options and characters they may use, and when.

Anything that a verb's `SeatMay` does not open is closed.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from longbox.engine.campaign import Campaign
from longbox.engine.core.command import Command
from longbox.engine.core.games import games_at
from longbox.engine.core.names import someone
from longbox.engine.core.outcome import Outcome
from longbox.engine.core.request import Draft, Request
from longbox.engine.core.roll_options import entered_dice, tactics_from
from longbox.engine.core.seats import players_view
from longbox.engine.mechanics.called_rolls import Called, call_on
from longbox.engine.mechanics.fights import needs_a_panel
from longbox.engine.mechanics.rehearsal import rehearse
from longbox.engine.mechanics.stored_commands import Check
from longbox.engine.narration.known_outcomes import is_known, known_refusal
from longbox.engine.seating.offers import open_row
from longbox.engine.verbs.call import Call
from longbox.engine.verbs.parameters import Misuse
from longbox.engine.verbs.verb import SeatMay, Verb
from longbox.events.refusal import FileFault, Forbidden, Refusal
from longbox.projections.state import Character, GameState
from longbox.projections.view import View, Viewer

_TARGETS_ROLLS = ("defense", "soak")


class NotAllowed(Refusal):
    """This viewer may not ask for that, whatever the rules would say."""


class _Known(Exception):
    """Carries a refusal that was made from what the seat knows, and so needs no censoring."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def controlled_by(state: GameState, hero: str) -> list[Character]:
    """The Hero first, then what they own, and what that owns."""
    found = [state.characters[hero]] if hero in state.characters else []
    for owner in found:  # it grows as it is read
        found += (who for who in state.characters.values() if who.owner == owner.id and who not in found)
    return found


def has_the_panel(state: GameState, who: Character) -> bool:
    """Outside a fight everyone has. A thing that takes no panels acts in its owner's."""
    if not state.fight or who.id in state.fight.panel:
        return True
    return who.owner in state.fight.panel and not needs_a_panel(state, who)


class Seat:
    """One request from the player of the Hero whose id is `hero`.

    While an offer holds back part of the last roll's action, `told` is how many of its events the players know.
    """

    def __init__(self, campaign: Campaign, hero: str, told: int | None = None) -> None:
        self._campaign, self._hero, self._told = campaign, campaign.table().characters[hero], told
        self.viewer = Viewer(players=True, seat=self._hero.name)
        self._drafted: Command | None = None

    @cached_property
    def _view(self) -> View:
        return self._fresh_view()

    def _fresh_view(self) -> View:
        view = self._campaign.view(self.viewer)
        row = open_row(view) if self._told is not None else None
        return view.after(row.parent) if row and row.parent else view

    @cached_property
    def own_rollers(self) -> list[str]:
        """Those whose real dice this seat may enter."""
        return [who.id for who in controlled_by(self._view.state, self._hero.id) if self._hero.sheet.rolls == "own"]

    def permit(self, verb: Verb[Any], values: Mapping[str, Any]) -> SeatMay:
        """Refuse a verb, an option or a tactic that is closed."""
        may = permit_verb(verb)
        arguments = {each.name for each in verb.signature.arguments}
        words = {each.name: each.word for each in verb.signature.options}
        for name, value in values.items():
            if name not in arguments and name not in may.options and value is not False:
                raise NotAllowed("seats.narrators-option", option=words.get(name, name))
        for word in tactics_from(values.get("tactics", ())):
            if not any(word in game.seat_tactics for game in games_at(self._view.state)):
                raise NotAllowed("seats.narrators-option", option=word)
        return may

    def play(self, verb: Verb[Any], values: Mapping[str, Any], request: Request) -> Outcome:
        """Call it with the write lock held. Whatever it raises is fit for the seat to see."""
        may = self.permit(verb, values)
        request = replace(request, asker=self._hero.id, viewer=self.viewer, told=self._told)
        if may.when == "after-a-roll":
            values = self._after_a_roll(verb, values)
        else:
            request = replace(request, guard=partial(self._guarded, may.when))
        try:
            if may.when == "after-a-roll" and values.get("action") is None:
                return self._feat(verb, values, request)
            return self._campaign.perform(verb, values, request)
        except _Known as known:
            raise known.refusal from None
        except (NotAllowed, FileFault):
            raise
        except Refusal as refusal:
            raise self._as_known(refusal, values, request) from None

    def quoted(self, verb: Verb[Any], values: Mapping[str, Any], words: str) -> Callable[[Campaign], object]:
        """A command inside another, whose rule pays for acting out of turn."""
        if self.permit(verb, values).when != "in-turn":
            raise NotAllowed("seats.narrators-verb", command=verb.command)
        request = Request(words=words, guard=partial(self._guarded, "any-time"))
        return lambda past: past.perform(verb, values, request)

    def _as_known(self, refusal: Refusal, values: Mapping[str, Any], request: Request) -> Refusal:
        self._campaign.journal.discard()  # a refused play leaves the state half changed
        if isinstance(refusal, Misuse):
            return refusal
        view = self._fresh_view()
        typed = [*re.split("[ :=]", request.words), *(each for each in values.values() if isinstance(each, str))]
        if not (isinstance(refusal, Forbidden) or is_known(view, refusal.advice, typed)):
            refusal = Refusal(refusal.message, details=refusal.faults)
        if (known := known_refusal(view, refusal, typed)) is not refusal:
            known = self._refusal_on(view.playable_state) or known
        return Refusal("seats.forbidden", who=known.args[0], why=known.why) if isinstance(known, Forbidden) else known

    def _refusal_on(self, known: GameState) -> Refusal | None:
        """One that follows from what the seat knows gives nothing away."""
        try:
            if self._drafted:
                rehearse(known, self._drafted)
        except Refusal as refusal:
            return refusal
        return None

    def _feat(self, verb: Verb[Any], values: Mapping[str, Any], request: Request) -> Outcome:
        """With no action named it may play a new command, and may change no old one."""
        if self._told is not None:  # a new command would meet what is held back
            raise NotAllowed("seats.name-the-action")
        try:
            plan = self._campaign.plan_of(lambda now: now.perform(verb, values, request), request.asker)
        except Refusal as refusal:
            if refusal.code == "quoted.cannot-stand-in":
                raise NotAllowed("seats.name-the-action") from None
            raise
        return Call(self._campaign, request).play(plan)

    def _after_a_roll(self, verb: Verb[Any], values: Mapping[str, Any]) -> dict[str, Any]:
        """Names are given in full, so that no secret character can answer to a part of one."""
        state, signature = self._view.state, verb.signature
        parameters = (each for each in (*signature.arguments, *signature.options) if each.kind == "character")
        named = {each.name: someone(state, values[each.name]) for each in parameters if each.name in values}
        actor = named[signature.arguments[0].name]
        self._require_control(state, [actor.id])
        exact = {**values, **{name: who.name for name, who in named.items()}}
        if "dice" in values:
            entered = entered_dice(state, values["dice"])
            self.require_own_dice({real.who or actor.id for real in entered})
            exact["dice"] = [
                f"{real.label}:{state.holder(real.who or actor.id).name}={','.join(map(str, real.faces))}"
                for real in entered
            ]
        if (number := values.get("action")) is not None:
            row = open_row(self._campaign.view(self.viewer))
            if not row or number not in self._view.log.versions(row.origin):
                raise Refusal("seats.too-late")
        return exact

    def _guarded(self, when: str, draft: Draft) -> Draft:
        """The command is drafted on what the seat knows, so no name or refusal can reach a secret."""

        def guarded(state: GameState) -> Command:
            journal = self._campaign.journal
            known = players_view(journal.log, journal.last.head, state, self.viewer, now=state).playable_state
            try:
                command = self._checked(when, draft(known), state, known)
            except Refusal as refusal:
                raise _Known(refusal) from None
            if when != "any-time":  # a quoted command is played in the past
                self._drafted = command
            return command

        return guarded

    def _checked(self, when: str, command: Command, state: GameState, known: GameState) -> Command:
        if command.mods or getattr(command, "modifier_dice", ""):
            raise NotAllowed("seats.narrators-modifier")
        named: str | tuple[str, ...] = getattr(command, "who", ())
        actors = [*filter(None, [named] if isinstance(named, str) else named), *getattr(command, "copies", ())]
        if when == "with-the-panel" and not actors:
            mine = {who.id for who in controlled_by(known, self._hero.id)}
            if state.fight and not (state.fight.panel and mine.issuperset(state.fight.panel)):
                raise Refusal("seats.not-your-panel")
            return command
        self._require_control(known, actors)
        if when == "in-turn" and not all(_may_act(state, state.characters[who], command) for who in actors):
            raise Refusal("seats.not-your-panel")
        if not command.dice:
            return command
        # Dice that name nobody would go to whoever first made such a roll.
        self.require_own_dice(
            {real.who or ("" if real.label in _TARGETS_ROLLS else actors[0]) for real in command.dice}
        )
        return replace(command, dice=tuple(replace(real, who=real.who or actors[0]) for real in command.dice))

    def _require_control(self, state: GameState, actors: list[str]) -> None:
        if not actors or not {who.id for who in controlled_by(state, self._hero.id)}.issuperset(actors):
            raise NotAllowed("seats.not-yours", hero=self._hero.name)

    def require_own_dice(self, rollers: Iterable[str]) -> None:
        if self._hero.sheet.rolls != "own":
            raise NotAllowed("seats.no-real-dice", hero=self._hero.name)
        if not set(rollers).issubset(self.own_rollers):
            raise NotAllowed("seats.others-dice")


def permit_verb(verb: Verb[Any]) -> SeatMay:
    if (may := verb.settings.get("seat")) is None:
        raise NotAllowed("seats.narrators-verb", command=verb.command)
    return may


def _may_act(state: GameState, who: Character, command: Command) -> bool:
    is_called = isinstance(command, Check) and call_on(who) == Called(command.ability, command.vs)
    return is_called or has_the_panel(state, who)
