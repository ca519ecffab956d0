"""`edit`: renaming a character, or changing stats, powers or any other key of their sheet."""

from typing import Annotated, Any, cast

import tomli

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.games import game_of
from longbox.engine.core.names import pick, someone, squash
from longbox.engine.core.play import Play
from longbox.engine.forms.keys import is_list, keys_of
from longbox.engine.mechanics import roster
from longbox.engine.mechanics.preferences import check_preference
from longbox.engine.sheets.heading import Heading
from longbox.engine.verbs.parameters import Argument, Name
from longbox.engine.verbs.verb import plays
from longbox.events.message import say
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState

_PROSE = ("notes", "mental_malfunction")  # `+=` adds a line to these


class Edit(Command, frozen=True, tag="edit"):
    who: str
    changes: tuple[str, ...]

    def decide(self, play: Play) -> None:
        who = play.character(self.who)
        sheets = game_of(who).sheets
        written, idle = sheets.write(who.sheet), list(sheets.idle_details(who.sheet))
        for change in self.changes:
            _apply(written, change, sheets.SheetForm or Heading)
        roster.rewrite(play, who, written, ", ".join(self.changes))
        for detail in sheets.idle_details(who.sheet):
            if detail not in idle:
                raise Refusal(detail)
        check_preference(play.state, who)


@plays("Setting up", "edit Ember brawn=3 skills+=Stealth", extras=("force",))
def edit(
    state: GameState,
    name: Name,
    *changes: Annotated[
        str, Argument("text", "Also KEY+=ITEM, KEY-=ITEM, powers.NAME.KEY=VALUE. No value clears a key.", "KEY=VALUE")
    ],
) -> Command:
    """Change a sheet. It is checked and priced again."""
    if not changes:
        raise Refusal("editing.nothing")
    typed = tuple(limits.text(change, say("editing.change")) for change in changes)
    return Edit(someone(state, name).id, typed)


def _apply(written: dict[str, Any], change: str, form: type) -> None:
    path, equals, text = change.partition("=")
    if not equals or not path.strip("+-. "):
        raise Refusal("editing.not-a-change", change=change[:200])
    *inside, key = path.rstrip("+- ").split(".")
    place, keys = written, keys_of(form)
    if inside:
        item = _item(written.get(keys.get(squash(inside[0]), "")), ".".join(inside[1:]), inside[0])
        if not isinstance(item, dict):
            raise Refusal("editing.no-keys", item=str(item), inside=inside[0])
        place = cast(dict[str, Any], item)
    key = _key(place, key if inside else keys.get(squash(key), key))
    if place is written and key == "system":
        raise Refusal("editing.same-game")
    if path.endswith("-"):
        item = _item(place.get(key), text, key)
        place[key].remove(item)
    elif path.endswith("+") and not inside and key in _PROSE:
        place[key] = "\n".join(filter(None, (place.get(key), text)))
    elif path.endswith("+"):
        if not isinstance(place.setdefault(key, []), list) or (not inside and key in keys and not is_list(form, key)):
            raise Refusal("editing.not-a-list", key=key)
        place[key].append(_value(text))
    else:
        place[key] = _value(text)


def _key(place: dict[str, Any], typed: str) -> str:
    return next((key for key in place if squash(key) == squash(typed)), typed.strip())


def _item(items: Any, text: str, key: str) -> Any:
    options: dict[str, Any] = {}
    for item in cast(list[Any], items) if isinstance(items, list) else ():
        keyed = cast(dict[str, Any], item) if isinstance(item, dict) else {"name": item}
        options[str(keyed.get("name") or next(iter(keyed.values()), ""))] = item
    return pick(text, options, say("editing.entry", key=key))


def _value(text: str) -> Any:
    """A TOML value, or else the text as it stands."""
    try:
        return tomli.loads(f"value = {text}")["value"] if text.lstrip()[:1] in ("[", "{", '"') else text
    except (ValueError, RecursionError):
        return text
