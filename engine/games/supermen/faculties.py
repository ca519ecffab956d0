"""`Faculty`: listing and naming the abilities, powers, skills and knowledge that can be rolled or trained."""

from collections.abc import Iterator
from typing import Literal, get_args

from msgspec import Struct

from longbox.engine.core.names import pick
from longbox.engine.games.supermen import ABILITIES, ATTRIBUTES
from longbox.engine.games.supermen.extras import SheetExtra
from longbox.engine.games.supermen.scores import is_guest, power_rank, score
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, GameState, say

Kind = Literal["ability", "attribute", "power", "skill", "knowledge", "new use"]
ABILITY, ATTRIBUTE, POWER, SKILL, KNOWLEDGE, NEW_USE = get_args(Kind)
STUDIED, BEGUN, TRIED = Tally("studied:{}"), Tally("begun:{}"), Tally("tried:{}")
ZERO_GRAVITY = "zero gravity"


class Faculty(Struct, frozen=True):
    kind: Kind
    name: str
    level: int = 0

    @property
    def title(self) -> str:
        return self.name.title() if self.kind in (ABILITY, ATTRIBUTE) else self.name


def knowledge(state: GameState, who: Character) -> dict[str, int]:
    """The sheet's Knowledge Scores, with what has been studied since."""
    written = SheetExtra.of(who.sheet).knowledge
    areas = (*written, *BEGUN.by_subject(state, who))
    return {area: written.get(area, 0) + STUDIED.of(area).get(state, who) for area in areas}


def learned(state: GameState, who: Character) -> Iterator[Faculty]:
    """Their powers, skills and knowledge."""
    yield from (Faculty(POWER, power.name, power_rank(state, who, power)) for power in who.sheet.powers)
    yield from (Faculty(SKILL, skill.name, skill.bonus) for skill in who.sheet.skills)
    yield from (Faculty(KNOWLEDGE, area, level) for area, level in knowledge(state, who).items())


def faculties(state: GameState, who: Character) -> dict[str, Faculty]:
    if is_guest(who):
        found = [Faculty(ABILITY, name, level) for name, level in who.stats.items()]
    else:
        found = [Faculty(ABILITY, name, score(state, who, name)) for name in ABILITIES]
        found += [Faculty(ATTRIBUTE, name, score(state, who, name)) for name in ATTRIBUTES]
        found += [Faculty(NEW_USE, name) for name in (ZERO_GRAVITY, *TRIED.by_subject(state, who))]
    return {faculty.name: faculty for faculty in (*found, *learned(state, who))}


def faculty_named(state: GameState, who: Character, text: str) -> Faculty:
    return pick(text, faculties(state, who), say("supermen.checks.faculty-of", who=who.name))
