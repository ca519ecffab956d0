"""`record`: noting the fate of a foe or anyone else, and sending them off stage."""

from typing import Annotated, cast, get_args

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.games import game_of
from longbox.engine.core.names import candidates, choice, everyone, ids, squash
from longbox.engine.core.play import Play
from longbox.engine.mechanics import fights
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.reports.subjects import meant_now, subject_named
from longbox.engine.verbs.call import Call, Plan
from longbox.engine.verbs.parameters import Argument, Names, Option
from longbox.engine.verbs.verb import writes
from longbox.events.message import say
from longbox.events.sheet import Effect
from longbox.events.vocabulary import Fate, Fated
from longbox.projections.memory.recall import Memory
from longbox.projections.state import GameState

FATES: tuple[Fate, ...] = get_args(Fate)


class RecordFate(Command, frozen=True, tag="record_fate"):
    who: tuple[str, ...]
    fate: Fate
    text: str = ""

    def decide(self, play: Play) -> None:
        for each in self.who:
            play.emit(Fated(each, self.fate, self.text))
            who = play.state.characters.get(each)
            if who is None:
                continue
            conditions = game_of(who).conditions
            if self.fate == DEAD and DEAD not in who.effects:
                conditions.begin(play, who, Effect(DEAD))
            elif self.fate != DEAD and DEAD in who.effects:  # they never found the body
                conditions.end(play, who, who.effects[DEAD])
            if each in play.state.characters and not self.secret:
                fights.send_off(play, who)


@writes("Between fights", "record Undertow jailed", extras=("secret",), logs_words=False)
def record(
    call: Call,
    *names: Names,
    what: Annotated[str, Argument("text", "jailed, escaped, dead or at-large.", "FATE", FATES)],
    note: Annotated[str, Option("text", "Where, or how.")] = "",
) -> Plan:
    """Record what became of someone, and send them off stage. It also takes those who have been removed."""
    if len(names) > 1 and squash(names[-1] + what) == squash("at large"):
        names, what = names[:-1], "at-large"
    outcome, note = cast(Fate, choice(what, FATES, say("memory.a-fate"))), limits.text(note, say("notes.note"))

    def draft(state: GameState) -> Command:
        present = [name for name in names if candidates(state, name)]
        departed = [name for name in names if name not in present]
        found = list(ids(everyone(state, *present))) if present or not departed else []
        secret = bool(found) and all(state.characters[who].secret for who in found)
        if departed:
            memory = Memory(call.shown_view(state))
            subjects = (subject_named(memory, name, with_lore=False) for name in departed)
            gone = [person for each in subjects for person in meant_now(memory, each.people)]
            found, secret = found + [each.id for each in gone], secret or any(each.secret for each in gone)
        return RecordFate(tuple(dict.fromkeys(found)), outcome, note, secret=secret)

    return call.plan(draft)
