"""The hook machinery (`Trait`, `TopicHook`, `Flag`), by which a procedure asks rules and combines their answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from itertools import product
from typing import TYPE_CHECKING, Any, Generic, Literal, Never, NoReturn, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.rulebook.entries import Rulebook
from longbox.events.sheet import Effect, Power
from longbox.events.vocabulary import Part
from longbox.projections.state import Character, GameState

if TYPE_CHECKING:
    from longbox.engine.core.play import Play

Q = TypeVar("Q")
A = TypeVar("A")
T = TypeVar("T", bound=str)


class Trait(Struct, frozen=True):
    """One rule as one character has it: a power, a limitation on one, an advantage, a condition, an option."""

    rule: str
    name: str
    level: int = 0
    detail: str = ""
    power: Power | None = None  # the power that it is, or that it modifies
    effect: Effect | None = None
    on: bool = True

    @property
    def key(self) -> str:
        """What its parts and outcomes name as their cause: the effect that it is, or else its rule."""
        return self.effect.key if self.effect else self.rule


Answer = Callable[[Trait, Q], A | None]

_ByTopic = Mapping[str, tuple[tuple[Answer[Any, Any], Trait], ...]]  # never changed, so that it can be shared


class Plug(Struct, frozen=True):
    """One answer, as it is registered for a rule."""

    hook: str
    topic: str
    answer: Answer[Any, Any]
    always: bool
    steady: bool = True  # it does not keep its hook's answers from being cached


class Traits:
    """Everything that bears on one character, sorted by the hooks and topics that it answers.

    A procedure that runs often tests `HOOK in traits.answers` before it builds a question that nothing would answer.
    """

    __slots__ = ("_rulebook", "all", "answers", "memo", "token", "unsteady")

    def __init__(self, rulebook: Rulebook, traits: Iterable[Trait] = ()) -> None:
        self._rulebook = rulebook
        self.all: list[Trait] = []
        self.answers: dict[TopicHook[Any, Any, Any], _ByTopic] = {}
        self.unsteady: set[str] = set()  # the topics of cached hooks that must be asked afresh each time
        self.token = object()  # stands for these traits in another's memo, without keeping them alive
        self.memo: dict[Any, Any] = {}  # for anything worked out from these traits alone
        for trait in traits:
            self.add(trait)

    def add(self, trait: Trait) -> None:
        self.all.append(trait)
        for plug in self._rulebook.plugs(trait.rule):
            if trait.on or plug.always:
                self._join(self._rulebook.hooks[plug.hook], {plug.topic: ((plug.answer, trait),)})
                if not plug.steady:
                    self.unsteady.add(plug.topic)

    def extend(self, others: "Traits") -> None:
        """The same as adding each of them, without sorting their answers again."""
        self.all += others.all
        self.unsteady |= others.unsteady
        mine, theirs = self.answers, others.answers
        self.answers = theirs | mine
        for hook in mine:
            if hook in theirs:
                self._join(hook, theirs[hook])

    def _join(self, hook: "TopicHook[Any, Any, Any]", topics: _ByTopic) -> None:
        if hook not in self.answers:
            self.answers[hook] = topics
            return
        self.answers[hook] = joined = dict(self.answers[hook])
        for topic, answers in topics.items():
            joined[topic] = joined.get(topic, ()) + answers

    def has(self, rule: str) -> bool:
        return any(trait.rule == rule and trait.on for trait in self.all)

    def level(self, rule: str) -> int:
        return max((trait.level for trait in self.all if trait.rule == rule and trait.on), default=0)


class TopicHook(Generic[Q, A, T]):
    """A question of type Q on one of a closed set of topics, T. An answer returns an A or None, and changes nothing.

    A topic or a rule that does not exist raises LookupError, whether an answer is registered for it or it is asked.
    `stamp` marks each answer with the key of the trait that gave it. With `always`, powers that are off answer too.
    What comes of a `cached` hook is kept for as long as the traits stay the same, if every answer to it is `steady`.
    """

    def __init__(
        self,
        rulebook: Rulebook,
        name: str,
        topics: Iterable[T | Literal[""]] = ("",),
        *,
        always: bool = False,
        cached: bool = False,
        stamp: Callable[[Any, str], A] | None = None,
    ) -> None:
        self.name = name
        self.topics = frozenset(topics)
        self._rulebook = rulebook
        self._always = always
        self._cached = cached
        self._stamp = stamp
        rulebook.declare_hook(self)

    def __call__(
        self, *rules: str, on: T | tuple[T, ...] | Literal[""] = "", always: bool = False, steady: bool = False
    ) -> Callable[[Answer[Q, A]], Answer[Any, Any]]:
        """Decorate a function that answers for `rules` on one or more topics, with `always` even if switched off.

        A `steady` answer rests only on the question, the campaign's rules, and the sheets and effects of the scene and
        of those who are in the question. It reads no Hits, pool, tally, position, fight or clock.
        """
        always, steady = always or self._always, steady or not self._cached
        topics = (on,) if isinstance(on, str) else on
        for topic in topics:
            if topic not in self.topics:
                self._refuse(topic)

        def register(answer: Answer[Q, A]) -> Answer[Q, A]:
            for rule, topic in product(rules, topics):
                self._rulebook.plug(rule, Plug(self.name, topic, answer, always, steady))
            return answer

        return register

    def ask(self, traits: Traits, question: Q, on: T | Literal[""] = "") -> Sequence[A]:
        if self not in traits.answers or on not in (topics := traits.answers[self]):
            return () if on in self.topics else self._refuse(on)
        found: list[A] = []
        for answer, trait in topics[on]:
            if (given := answer(trait, question)) is not None:
                found.append(self._stamp(given, trait.key) if self._stamp else given)
        return found

    def answers(self, traits: Traits, on: T | Literal[""] = "") -> Sequence[tuple[Answer[Q, A], Trait]]:
        """The functions that `ask` would call, each with its trait. If there are none, no question need be built."""
        if self not in traits.answers or on not in (topics := traits.answers[self]):
            return () if on in self.topics else self._refuse(on)
        return topics[on]

    def _refuse(self, topic: str) -> NoReturn:
        raise LookupError(f'The hook "{self.name}" has no topic "{topic}". It has {sorted(self.topics)}.')


Hook = TopicHook[Q, A, Never]  # a question that has no topics


class Flag(TopicHook[Q, bool, Never]):
    """A yes-or-no question, true if any trait says so.

    An entry that lists it in `flags` always says so. A rule that says so only at times registers a function.
    """

    def __init__(self, rulebook: Rulebook, name: str, *, cached: bool = False) -> None:
        super().__init__(rulebook, name, cached=cached)
        rulebook.flags[name] = Plug(name, "", _yes, always=False)

    def holds(self, traits: Traits, question: Q) -> bool:
        return self in traits.answers and any(self.ask(traits, question))


def _yes(trait: Trait, question: object) -> bool:
    return True


def stamp_part(part: Part, key: str) -> Part:
    """A `stamp` for hooks that are answered with a Part. One that names its cause already keeps it."""
    return part if part.rule else replace(part, rule=key)


def stamp_step(given: Any, key: str) -> Any:
    """A `stamp` for hooks that are answered with a function of the Play, or else with an event."""
    if not callable(given):
        return given

    def caused(play: "Play") -> object:
        return play.caused_by(key, given)

    return caused


def step(play_out: Callable[["Play", Trait, Q], A]) -> Callable[[Trait, Q], Callable[["Play"], A]]:
    """Decorate a function that rolls or emits, to make an answer that hands it back for the procedure to run."""

    @wraps(play_out)
    def answer(trait: Trait, question: Q) -> Callable[["Play"], A]:
        return lambda play: play_out(play, trait, question)

    return answer


def power_of(trait: Trait) -> Power:
    """For an answer that only a power, or something on a power, gives."""
    if trait.power is None:
        raise LookupError(f"{trait.name} is not part of a power")
    return trait.power


def effect_of(trait: Trait) -> Effect:
    if trait.effect is None:
        raise LookupError(f"{trait.name} is not an effect")
    return trait.effect


class Subject(Struct, frozen=True, gc=False):
    """The simplest question: one character, in one state.

    The collector of cycles does not track questions, which makes them cheaper. So never keep one in a state's memos.
    """

    state: GameState
    who: Character


def effect_trait(effect: Effect, name: str = "") -> Trait:
    return Trait(effect.name, name or effect.name, effect.level, effect.detail, effect=effect)


Gather = Callable[[GameState, Character], Traits]


def memoized(gather: Gather) -> Gather:
    """Keep a character's traits in `GameState.memos`, which the fold clears when they could change."""

    def traits_of(state: GameState, who: Character) -> Traits:
        try:
            return state.memos[who.id]
        except KeyError:
            pass
        traits = state.memos[who.id] = gather(state, who)
        return traits

    return traits_of
