"""`invoke` and `expose`: bringing an advantage or disadvantage into play, and exposing someone to a weakness."""

from typing import Annotated

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.names import everyone, ids, pick, someone
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.sides import in_bash
from longbox.engine.games.bash.traits.gather import traits_from, traits_of
from longbox.engine.games.bash.traits.hooks import EXPOSE, INVOKE
from longbox.engine.games.bash.traits.questions import Exposure, Invoking
from longbox.engine.toolkit import Character, Feature, GameState, Play, Refusal, say
from longbox.engine.verbs.parameters import Actor, Argument, Names, Option, flag
from longbox.engine.verbs.verb import plays


class Expose(Command, frozen=True, tag="expose"):
    who: tuple[str, ...]
    thing: str
    off: bool = False

    def decide(self, play: Play) -> None:
        for who in play.characters(self.who):
            if who.sheet.system != "bash":
                raise Refusal("bash.expose.other-game", who=who.name)
            steps = EXPOSE.ask(traits_of(play.state, who), Exposure(play.state, who, self.thing, self.off))
            if not steps:
                known = tuple(each.detail for each in who.sheet.weaknesses)
                raise Refusal("bash.expose.no-weakness", who=who.name, thing=self.thing, off=self.off, known=known)
            play.follow(steps)


@plays("Playing", "expose Ember cold", rolls=True)
def expose(
    state: GameState,
    *names: Names,
    thing: Annotated[str, Argument("weakness", "What a weakness on the sheet names.", "THING")],
    off: Annotated[bool, flag("Take it away.")] = False,
) -> Command:
    """Expose characters to a weakness, or to the source of their powers."""
    thing = limits.name(thing, say("bash.expose.the-thing")).lower()
    return Expose(ids(everyone(state, *names)), thing, off)


class Invoke(Command, frozen=True, tag="invoke"):
    who: str
    trait: str
    words: tuple[str, ...] = ()
    vs: int | None = None

    def decide(self, play: Play) -> None:
        state, who = play.state, play.character(self.who)
        feature = _feature(who, self.trait)
        entry = RULEBOOK[feature.rule] if feature.rule else None
        if (self.words and not (entry and "takes-words" in entry.qualities)) or (
            self.vs is not None and not (entry and "difficulty" in entry.values)
        ):
            raise Refusal("bash.invoke.takes-no-more", feature=feature.name)
        called_on = (trait for trait in traits_of(state, who).all if trait.rule == feature.rule)
        steps = INVOKE.ask(traits_from(*called_on), Invoking(state, who, self.words, self.vs))
        if steps:
            play.follow(steps[:1])
        elif entry and entry.automated and "judged-too" not in entry.qualities:
            raise Refusal("bash.invoke.automatic", entry.summary, feature=feature.name)
        else:
            play.tell(who, "bash.invoke.invoked", feature=feature.name)


@plays("Playing", "invoke Ember contacts", rolls=True)
def invoke(
    state: GameState,
    name: Actor,
    trait: Annotated[str, Argument("trait", "An advantage or disadvantage of theirs.")],
    *words: Annotated[str, Argument("power", "Powers, where it needs them.", "WHAT", optional=True)],
    vs: Annotated[int | None, Option("number", "The difficulty, where it calls for a check.")] = None,
) -> Command:
    """Bring an advantage or disadvantage into play."""
    difficulty = None if vs is None else limits.number(vs, say("bash.invoke.the-difficulty"))
    limits.number(len(words), say("bash.invoke.the-words"), most=10)
    who = in_bash(someone(state, name))
    return Invoke(who.id, _feature(who, trait).name, tuple(map(limits.name, words)), difficulty)


def _feature(who: Character, text: str) -> Feature:
    features = {each.name: each for each in (*who.sheet.advantages, *who.sheet.disadvantages)}
    return pick(text, features, say("bash.invoke.trait-of", who=who.name))
