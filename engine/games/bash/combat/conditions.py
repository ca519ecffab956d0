"""`effect`: putting on and lifting conditions and stat changes; and the automatic struggle against bonds."""

import re

from longbox.engine.core.names import choice, pick, squash
from longbox.engine.games.bash import RULEBOOK, STATS
from longbox.engine.games.bash.combat.lasting_harm import struggle
from longbox.engine.games.bash.combat.wounds import die
from longbox.engine.games.bash.knock_outs import wake
from longbox.engine.games.bash.traits.gather import has_flag, held_by, spellings_of
from longbox.engine.games.bash.traits.hooks import NEVER_DIES
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.games.bash.traits.timers import due
from longbox.engine.mechanics import deferred_commands, effects
from longbox.engine.mechanics.stat_changes import STAT_CHANGE
from longbox.engine.mechanics.stored_commands import Use
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Character, Effect, GameState, Play, Refusal, Wording, say

_WRITTEN = re.compile(r"([^:]*?)(?: ([0-9]{1,5}))? ?(?:: ?(.*?)(?: ([0-9]{1,5}))?)?")
ALTERNATIVES = ("action", "slips-bonds")  # the qualities of a power that could take the check's place


def effect_named(state: GameState, who: Character, text: str) -> Effect:
    """A change such as "brawn-1", a condition such as "immobilized 30" or "nullified: Flight", or any other word."""
    if change := re.fullmatch(rf"({'|'.join(STATS)}) ?([+-][0-9]{{1,2}})", text.lower()):
        return Effect(STAT_CHANGE, change[1] + change[2], int(change[2]))
    known = {squash(name): key for name, key in RULEBOOK.names("condition").items()}
    written = _WRITTEN.fullmatch(text)
    if not written or squash(written[1]) not in known:
        return Effect(f"'{text.lower()}'" if text.lower() in RULEBOOK else text.lower())
    rule = known[squash(written[1])]
    values = RULEBOOK.values(state, rule)
    detail = written[3] and _detail(state, who, values.get("of", ""), written[3])
    return Effect(rule, detail or "", int(written[2] or written[4] or values.get("level", 0)))


def begin(play: Play, who: Character, effect: Effect) -> None:
    if effect.name == effects.DEAD:
        if has_flag(play.state, who, NEVER_DIES):
            play.forbid(who, "bash.conditions.no-killing")
        die(play, who, say("bash.conditions.narrators-say"), surely=True)
        return
    values = RULEBOOK.values(play.state, effect.name) if effect.name in RULEBOOK else {}
    if values.get("of") and not effect.detail:
        raise Refusal("bash.conditions.say-which", of=values["of"], condition=effect.name)
    if values.get("pages") and not effect.until:
        effect = effects.for_pages(play.state, effect, values["pages"])
    effects.begin(play, who, effect)
    if effect.name == effects.UNCONSCIOUS:
        due(play, who, "knocked-out")


def end(play: Play, who: Character, effect: Effect) -> None:
    if effect.name == effects.UNCONSCIOUS:
        if who.hits <= 0:
            play.forbid(who, "bash.conditions.no-hits", hits=who.hits)
        wake(play, who)
    effects.end(play, who, effect.key, say("bash.conditions.lifted"))


def _detail(state: GameState, who: Character, kind: str, text: str) -> str:
    if kind == "stat":
        return choice(text, STATS, say("bash.acts.stat"))
    if kind == "power":
        return pick(text, spellings_of(who.sheet.powers), say("bash.acts.power-of", who=who.name))
    if kind == "item":
        from longbox.engine.games.bash.combat.gadgets import item_named

        return item_named(state, who, text).name
    return text


def struggle_or_wait(play: Play, who: Character, bonds: Effect) -> None:
    """The check is deferred for a character who has a power to use instead."""
    if can_only_struggle(play.state, who):
        struggle(play, who, bonds)
    else:
        struggle_by_default(play, who, bonds.name)


def can_only_struggle(state: GameState, who: Character) -> bool:
    return all(held.barred or held.qualities.isdisjoint(ALTERNATIVES) for held in held_by(state, who).values())


def struggle_by_default(play: Play, who: Character, plight: Wording) -> None:
    deferred_commands.keep(play, who, deferred_commands.IDLE, Use(who.id, "break-free"))
    play.note("bash.conditions.will-struggle", who=who.name, plight=plight)


@step
def forgo_struggle(play: Play, trait: Trait, act: Act) -> None:
    effects.end(play, act.who, deferred_commands.IDLE)
