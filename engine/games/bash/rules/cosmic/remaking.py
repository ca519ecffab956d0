"""Rewriting someone's sheet by a cosmic power, and restoring it."""

from collections.abc import Mapping
from typing import Any

from longbox.engine.games.bash import STATS
from longbox.engine.games.bash.rules.as_typed import typed_stat
from longbox.engine.games.bash.rules.cosmic.requirements import one_target
from longbox.engine.games.bash.sheets.forms import Written
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.mechanics import effects, roster
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Character, Effect, Extra, Message, Play, Refusal, say


class Remade(Extra, frozen=True):
    was: Written  # each changed key of the written sheet as it first was; None if it was absent


def stats_asked(act: Act) -> dict[str, int]:
    return {name: typed_stat(act, name, 0) for name in STATS if name in act.tactics}


def written_of(who: Character) -> Written:
    from longbox.engine.games.bash.sheets.reading import write

    return write(who.sheet)


def remaking_of(who: Character, name: str, maker: Character) -> Effect | None:
    return next((each for each in effects.named(who, name) if each.source == maker.id), None)


def remake(play: Play, act: Act, name: str, changes: Mapping[str, Any], levels: int, telling: Message) -> None:
    """Rewrite the target's sheet. An effect of that name keeps what each key first was, and the levels spent."""
    target, written = act.targets[0], written_of(act.targets[0])
    earlier = remaking_of(target, name, act.who)
    was: Written = {key: written.get(key) for key in changes}
    was.update(Remade.of(earlier).was if earlier else ())
    roster.rewrite(play, target, written | dict(changes), telling)
    detail = earlier.detail if earlier else effects.unused_number(target, name)
    effects.begin(play, target, Effect(name, detail, levels, act.who.id, quiet=True, extra=Remade(was).stored()))


def as_first_written(who: Character, remaking: Effect) -> Written:
    return {key: value for key, value in (written_of(who) | Remade.of(remaking).was).items() if value is not None}


def unmake(name: str, play: Play, trait: Trait, act: Act) -> None:
    target = one_target(act)
    if not (earlier := remaking_of(target, name, act.who)):
        raise Refusal("bash.greater-uses.unchanged", who=act.who.name, target=target.name, means=act.means.name)
    roster.rewrite(play, target, as_first_written(target, earlier), say("bash.greater-uses.restored"))
    effects.end(play, target, earlier.key)
