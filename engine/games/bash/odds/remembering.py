"""The `remembered` decorator, which caches a method's results for one odds calculation."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


class Remembering:
    def __init__(self) -> None:
        self.answers: dict[object, Any] = {}


R = TypeVar("R", bound=Remembering)


def remembered(method: Callable[[R, *Arguments], T]) -> Callable[[R, *Arguments], T]:
    """Unlike `functools.cache`, it costs nothing to set up, and two objects can share their answers."""

    def remembering(owner: R, *arguments: *Arguments) -> T:
        key = (method, arguments)
        if (answer := owner.answers.get(key)) is None:
            answer = owner.answers[key] = method(owner, *arguments)
        return answer

    return remembering
