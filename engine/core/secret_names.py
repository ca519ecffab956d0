"""Stopping typed names from matching secret characters on a screen that players watch.

That way no answer can confirm one.
"""

from collections.abc import Collection, Generator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from longbox.projections.state import Character, GameState

# The only secret names that may be used, or None for all of them.
_ALLOWED: ContextVar[Collection[str] | None] = ContextVar("allowed_secret_names", default=None)


def are_hidden() -> bool:
    return _ALLOWED.get() is not None


def nameable(state: GameState) -> Collection[Character]:
    cast, allowed = state.characters.values(), _ALLOWED.get()
    if allowed is None:
        return cast
    return [who for who in cast if not who.secret or who.name in allowed or who.group in allowed]


def hidden() -> AbstractContextManager[None]:
    return _allowing(())


def allowed(names: Collection[str] | None = None) -> AbstractContextManager[None]:
    """For names that were not typed, or that are typed in order to reveal them. The default is every name."""
    return _allowing(names) if are_hidden() else nullcontext()


@contextmanager
def _allowing(names: Collection[str] | None) -> Generator[None]:
    before = _ALLOWED.set(names)
    try:
        yield
    finally:
        _ALLOWED.reset(before)
