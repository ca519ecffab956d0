"""Adding a character or numbered copies to the state, replacing a sheet, removing someone, and name clashes."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from longbox.engine.core.games import game, game_of
from longbox.engine.core.names import is_narrator, squash
from longbox.engine.core.play import Play
from longbox.engine.mechanics.clock import is_fighting
from longbox.events.message import Wording, say
from longbox.events.refusal import Refusal
from longbox.events.sheet import Sheet
from longbox.events.vocabulary import Added, Left, Removed, Rewritten
from longbox.projections.state import Character, GameState


def enter(
    play: Play, sheet: Sheet, *, count: int | None = None, owner: str = "", secret: bool = False
) -> list[Character]:
    """With `count`, or when there are or were others of the name, they are numbered copies.

    A secret has no say in a public name or number, which would give it away.
    """
    state = play.state
    secret = secret or bool(owner and state.holder(owner).secret)
    highest = _highest_numbers(state) if secret else state.copies
    group = next((name for name in highest if squash(name) == squash(sheet.name)), "")
    numbered = count is not None or bool(highest.get(group))
    if not group and (numbered or sheet.role == "minion"):
        group = sheet.name
    taken = {squash(each.name) for each in state.characters.values() if secret or not each.secret}
    number = highest.get(group, 0)
    if not numbered and group and squash(group) in taken:
        numbered, number = True, 1  # the one without a number counts as the first
    entered: list[Character] = []
    for _ in range(count or 1):
        if numbered:
            number += 1
            while squash(f"{group} {number}") in taken:
                number += 1
        else:
            check_name_is_free(state, sheet.name, secret=secret)
        who = play.new_id()
        play.emit(
            Added(who, replace(sheet, name=f"{group} {number}") if numbered else sheet, group, number, owner, secret)
        )
        entered.append(state.characters[who])
        life = game(sheet.system).life
        life.settle(play, entered[-1])
        life.welcome(play, entered[-1])
    _rename_secret_namesakes(play, entered)
    return entered


def _highest_numbers(state: GameState) -> dict[str, int]:
    """By group, counting the secret copies who are present."""
    highest = dict(state.copies)
    for who in state.characters.values():
        if who.secret and who.group:
            highest[who.group] = max(who.copy_number, highest.get(who.group, 0))
    return highest


def _rename_secret_namesakes(play: Play, named: Sequence[Character]) -> None:
    """Each secret character whose name a public one has just taken gets the next number that is free."""
    state, claimed = play.state, {squash(who.name) for who in named if not who.secret}
    for who in [who for who in state.characters.values() if who.secret and squash(who.name) in claimed]:
        stem, number = (who.group, _highest_numbers(state)[who.group]) if who.copy_number else (who.name, 1)
        taken = {squash(each.name) for each in state.characters.values()}
        names = (f"{stem} {nth}" for nth in itertools.count(number + 1))
        name = next(each for each in names if squash(each) not in taken)
        play.note("roster.secret-renamed", was=who.name, now=name)
        play.emit(Rewritten(who.id, replace(who.sheet, name=name), who.hits, say("roster.gives-up-name")))


def leave(play: Play, who: Character) -> None:
    if is_fighting(play.state, who):
        play.emit(Left(who.id))
    play.emit(Removed(who.id))


def new_sheet(state: GameState, who: Character, written: Mapping[str, Any]) -> Sheet:
    """What their sheet would be, checked and priced. It is refused if it has any fault."""
    from longbox.engine.forms.faults import Faults

    faults = Faults(rules=state.rules)
    sheet = game_of(who).sheets.read(written, faults)
    faults.refuse_if_any(say("roster.new-sheet", who=who.name))
    return sheet


def rewrite(play: Play, who: Character, written: Mapping[str, Any], change: Wording) -> None:
    """Replace a sheet with one in written form. Hits already lost stay lost."""
    sheet, was = new_sheet(play.state, who, written), who.name
    if squash(sheet.name) != squash(was):
        check_name_is_free(play.state, sheet.name, secret=who.secret)
    play.emit(Rewritten(who.id, sheet, who.hits + sheet.hits - who.sheet.hits, change))
    # A secret name is written on no other sheet, and the name that copies share is still theirs.
    if who.name != was and not who.secret and squash(was) != squash(who.group):
        _rename_on_sheets(play, was, who)
    game_of(who).life.settle(play, who)
    _rename_secret_namesakes(play, [who])


def _rename_on_sheets(play: Play, was: str, renamed: Character) -> None:
    for who in play.state.characters.values():
        sheet = game_of(who).sheets.with_new_name(who.sheet, was, renamed)
        if sheet != who.sheet:
            play.emit(Rewritten(who.id, sheet, who.hits, say("roster.follows-new-name")))


def settle_all(play: Play) -> None:
    """After the campaign's rules or figures have changed."""
    for who in list(play.state.characters.values()):
        game_of(who).life.settle(play, who)


def is_taken(state: GameState, name: str, *, secret: bool = True) -> bool:
    """For someone who will not be `secret`, only public names count."""
    return any(squash(each.name) == squash(name) for each in state.characters.values() if secret or not each.secret)


def check_name_is_free(state: GameState, name: str, *, secret: bool = True) -> None:
    if is_narrator(name) or squash(name) in ("", "scene") or "*" in name:
        raise Refusal("roster.reserved-name", name=name)
    if is_taken(state, name, secret=secret):
        raise Refusal("roster.name-taken", name=name)
