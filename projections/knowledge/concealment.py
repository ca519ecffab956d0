"""Which secrets bear on one action: hidden (veiled) effects, and who has dealings with a secret character."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, cast

import msgspec

from longbox.events import vocabulary as v
from longbox.events.sheet import Effect
from longbox.projections.knowledge.known import Knowledge, Veil, names_on, normalized

PLAIN_TO_SEE = ("unconscious", "dead")  # when they follow from damage or time
_OPTIONS = ("type", "dice", "mods", "amendments", "kept_ids", "asker")  # what every stored command may have
_FREE_TEXT = ("reason", "purpose", "kind", "name")
_TITLED = (["scene"], ["arc_start"], ["session_start"])  # the commands whose title names no effect
_decode_command = msgspec.json.Decoder(dict[str, Any]).decode


class Concealment:
    """`known` has everyone who is in the action, and the veils from before it."""

    def __init__(self, known: Knowledge, events: Sequence[v.Event], secret: bool, command: Callable[[], str]) -> None:
        self.known, self.events, self.secret, self._command = known, events, secret, command

    @cached_property
    def fields(self) -> dict[str, list[str]]:
        """The texts in each field of the stored command: ids, keys, and what was typed."""
        stored = _decode_command(self._command() or "{}")
        return {name: _texts(value) for name, value in stored.items() if name not in ("nonces", "amended_with")}

    @cached_property
    def typed(self) -> set[str]:
        return {normalized(text) for name, texts in self.fields.items() if name != "type" for text in texts}

    @cached_property
    def own_words(self) -> dict[str, set[str]]:
        """By field, the texts that were made up for this command. A secret of the same name must not hide them."""
        own = {name: set(map(normalized, self.fields.get(name, ()))) for name in (*_FREE_TEXT, "title", "effects")}
        begun = [event.effect for event in self.events if type(event) is v.EffectBegan and not event.rule]
        own["effects"] &= {normalized(text) for effect in begun for text in (effect.name, effect.detail)}
        if self.fields.get("type") not in _TITLED:  # its title is an effect's, which may be a secret one
            holders = (v.NARRATOR, *(who for party in self.parties for who in party))
            keys = (key for who in holders for key in self.veils[0].get(who, ()))
            own["title"] -= {normalized(key.partition(":")[2]) for key in keys}
        own["title"] |= {normalized(effect.name) for effect in begun if normalized(effect.detail) in own["title"]}
        return own

    def is_own_word(self, text: str) -> bool:
        return any(text in each for each in self.own_words.values())

    @cached_property
    def parties(self) -> list[list[str]]:
        """The characters that the command names, a list for each part that they play in it."""
        present = self.known.characters
        named = [texts for name, texts in self.fields.items() if name not in _OPTIONS]
        return [party for texts in named if (party := list(filter(present.__contains__, texts)))]

    @cached_property
    def dealings(self) -> dict[str, set[str]]:
        """For each character, those who act on them here or whom they act on."""
        found: dict[str, set[str]] = {}
        for event in self.events:
            who, effect = getattr(event, "who", ""), getattr(event, "effect", None)
            if other := getattr(event, "target", "") or getattr(event, "by", "") or (effect and effect.source):
                found.setdefault(who, set()).add(other)
                found.setdefault(other, set()).add(who)
        for party in self.parties:
            others = {each for other in self.parties if other is not party for each in other}
            for who in party if others else ():
                found.setdefault(who, set()).update(others)
        return found

    def strangers(self, who: str) -> list[str]:
        """The secret characters that someone has dealings with."""
        return [other for other in self.dealings.get(who, ()) if other in self.known.secret]

    @cached_property
    def prepared(self) -> set[str]:
        """Those whom the action adds or edits."""
        return {event.who for event in self.events if type(event) is v.Added or type(event) is v.Rewritten}

    @cached_property
    def veils(self) -> tuple[dict[str, dict[str, Veil]], dict[str, dict[str, Veil]]]:
        """Those that hold at any moment of the action, and those that are left after it."""
        during, after = dict(self.known.veils), dict(self.known.veils)
        for event in self.events:
            if isinstance(event, v.EffectBegan):
                who, key = event.who, event.effect.key
                veil = self._veil(event, during)
                held = {other: each for other, each in after.get(who, {}).items() if other != key}
                after[who] = held | {key: veil} if veil else held
                if veil or key in during.get(who, ()):
                    during[who] = during.get(who, {}) | {key: veil} if veil else held
            elif isinstance(event, v.EffectEnded) and event.key in after.get(event.who, ()):
                after[event.who] = {key: veil for key, veil in after[event.who].items() if key != event.key}
        return during, {who: held for who, held in after.items() if held}

    def _veil(self, event: v.EffectBegan, veils: dict[str, dict[str, Veil]]) -> Veil | None:
        who, effect = event.who, event.effect
        if effect.name in PLAIN_TO_SEE and not effect.detail and normalized(effect.name) not in self.typed:
            return None
        if who in self.known.secret:  # all that they have is hidden for now, and comes out with them
            return self._whole(effect) if self.secret and who not in self.prepared and not effect.quiet else None
        if effect.secret or self.secret:
            return self._whole(effect)
        held = veils.get(who, {})
        if self._follows_from(event, [*held.values(), *veils.get(v.NARRATOR, {}).values()]):
            return self._whole(effect)
        is_renewed_openly = normalized(effect.name) in self.typed or effect.detail in self.fields.get("title", ())
        if (before := held.get(effect.key)) and (event.rule or not is_renewed_openly):
            return before
        theirs = {name for other in self.strangers(who) for name in names_on(self.known.sheets[other])}
        given = {normalized(text) for text in (effect.detail, *_texts(effect.extra))} & theirs
        return Veil(tuple(sorted(given)), whole=effect.quiet) if given else None

    def _follows_from(self, event: v.EffectBegan, veils: Sequence[Veil]) -> bool:
        """With no key to say what caused it, whatever begins as time goes by may be a hidden effect's doing."""
        hidden = [veil for veil in veils if veil.whole]
        if event.rule:
            return any(normalized(event.rule) in veil.names for veil in hidden)
        return any(veil.active for veil in hidden) and any(
            isinstance(each, v.TimePassed | v.PanelBegan) for each in self.events
        )

    def _whole(self, effect: Effect) -> Veil:
        granted = (name for power in effect.grants for name in (power.name, power.rule))
        names = dict.fromkeys(normalized(name) for name in (effect.key, effect.name, effect.detail, *granted) if name)
        has_figures = bool(effect.grants or effect.level)
        is_word = (
            not (has_figures or effect.detail or effect.extra or effect.quiet) and normalized(effect.name) in self.typed
        )
        return Veil(tuple(names), active=has_figures or not effect.quiet, word=effect.name if is_word else "")


def _texts(value: object) -> list[str]:
    if isinstance(value, str):
        return [value]
    texts: list[str] = []
    if isinstance(value, (dict, list)):
        for each in cast("dict[str, Any]", value).values() if isinstance(value, dict) else cast("list[Any]", value):
            texts += _texts(each)
    return texts
