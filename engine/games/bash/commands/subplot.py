"""A Hero's subplots, and what they earn."""

from typing import Annotated

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.names import choice, pick, someone, squash
from longbox.engine.games.bash import RULEBOOK, purses
from longbox.engine.games.bash.commands.arguments import bash_id, one_of
from longbox.engine.games.bash.downtime import sessions
from longbox.engine.games.bash.rules.campaign.story import Subplot
from longbox.engine.games.bash.traits.gather import figure, has_flag
from longbox.engine.games.bash.traits.hooks import NO_SUBPLOTS
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, Effect, GameState, Play, Refusal, say
from longbox.engine.verbs.parameters import Argument, Name, Title
from longbox.engine.verbs.verb import plays

SUBPLOT = "subplot"
KINDS = ("super", "personal", "professional")
PLAYED = Tally("{}", "session")  # by the key of the subplot's effect
Which = Annotated[str, Argument("text", "Its kind, or a word of its title.", "WHICH")]
Award = Annotated[int, Argument("number", "How many.")]


class SubplotAdd(Command, frozen=True, tag="subplot_add"):
    who: str
    kind: str
    title: str

    def decide(self, play: Play) -> None:
        who = play.character(self.who)
        _check_in_use(play, who)
        known = (each for each in effects.named(who, SUBPLOT) if not each.secret)  # a refusal would confirm a secret
        if any(squash(each.detail) == squash(self.title) for each in known):
            raise Refusal("bash.subplot.has-already", who=who.name)
        effects.begin(play, who, Effect(SUBPLOT, self.title, quiet=True, extra=Subplot(self.kind).stored()))
        play.tell(who, "bash.subplot.subplot", kind=self.kind, title=self.title)


class SubplotPlay(Command, frozen=True, tag="subplot_play"):
    who: str
    title: str
    amount: int
    avoided: bool = False

    def decide(self, play: Play) -> None:
        state, who = play.state, play.character(self.who)
        key = _held(who, self.title).key
        _check_in_use(play, who)
        if PLAYED.of(key).add(play, who) > 1:
            play.forbid(who, "bash.subplot.once-an-issue")
        if self.avoided:
            sessions.award(
                play, who, purses.EARNED_SETBACKS, self.amount, say("bash.subplot.avoided", title=self.title)
            )
            return
        if self.amount > (most := RULEBOOK.values(state, SUBPLOT)["most_points"]):
            play.forbid(who, "bash.subplot.too-many-points", most=most)
        sessions.award(play, who, purses.EARNED_POINTS, figure(state, who, "subplot-award", self.amount), self.title)


class SubplotEnd(Command, frozen=True, tag="subplot_end"):
    who: str
    title: str

    def decide(self, play: Play) -> None:
        who = play.character(self.who)
        effects.end(play, who, _held(who, self.title).key)
        play.tell(who, "bash.subplot.subplot-over", title=self.title)


@plays("Between fights", 'subplot add Ember personal "An ailing father"', rolls=True)
def subplot_add(
    state: GameState, name: Name, kind: Annotated[str, one_of(Argument, "KIND", *KINDS)], title: Title
) -> Command:
    """Give a Hero a subplot."""
    kind, title = choice(kind, KINDS, say("bash.subplot.kind")), limits.name(title, say("bash.subplot.the-title"))
    return SubplotAdd(bash_id(state, name), kind, title)


@plays("Between fights", "subplot face Ember father 2", rolls=True, shared_screen="known")
def subplot_face(state: GameState, name: Name, which: Which, amount: Award = 1) -> Command:
    """Award 1 to 3 Hero Points for dealing with a subplot."""
    return _played(state, name, which, amount, avoided=False)


@plays("Between fights", "subplot avoid Ember father", rolls=True, shared_screen="known")
def subplot_avoid(state: GameState, name: Name, which: Which, amount: Award = 1) -> Command:
    """Give Setbacks for ducking a subplot."""
    return _played(state, name, which, amount, avoided=True)


@plays(rolls=True)
def subplot_play(state: GameState, name: Name, which: Which, amount: Award = 1, *, avoided: bool = False) -> Command:
    """Award Hero Points for dealing with a subplot, or Setbacks if it was `avoided`."""
    return _played(state, name, which, amount, avoided=avoided)


@plays("Between fights", "subplot end Ember father", rolls=True, shared_screen="known")
def subplot_end(state: GameState, name: Name, which: Which) -> Command:
    """Take a finished subplot off the sheet."""
    return SubplotEnd(*_named(state, name, which))


def _played(state: GameState, name: str, which: str, amount: int, *, avoided: bool) -> Command:
    limits.number(amount, say("bash.subplot.the-award"), 1)
    return SubplotPlay(*_named(state, name, which), amount, avoided)


def _check_in_use(play: Play, who: Character) -> None:
    if is_thing(who):
        raise Refusal("bash.subplot.only-heroes", who=who.name, role=who.sheet.role)
    if has_flag(play.state, who, NO_SUBPLOTS):
        play.forbid(who, "bash.subplot.rule-off")


def _held(who: Character, title: str) -> Effect:
    titled = {each.detail: each for each in effects.named(who, SUBPLOT)}
    return pick(title, titled, say("bash.subplot.subplot-of", who=who.name))


def _named(state: GameState, name: str, which: str) -> tuple[str, str]:
    """Their id and the subplot's title. Any word of the title will do, or its kind, if no other shares it."""
    who = someone(state, name)
    if not (subplots := effects.named(who, SUBPLOT)):
        raise Refusal("bash.subplot.has-none", who=who.name)
    near = [each for each in subplots if squash(which) in squash(each.detail) or which.lower() == Subplot.of(each).kind]
    return who.id, (near[0] if len(near) == 1 else _held(who, which)).detail
