"""`Registry`: finding a verb, stored command or presenter by name, importing only the module that holds it."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from importlib import import_module
from pkgutil import resolve_name, walk_packages
from types import ModuleType
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Registry(Generic[T]):
    """Names, each with the "module:attribute" that declares it.

    `built_in` is a generated index. `name_of` gives a declaration's name, and None for any other value.
    """

    def __init__(self, built_in: Mapping[str, str], name_of: Callable[[Any], str | None]) -> None:
        self.built_in, self._name_of = built_in, name_of
        self._loaded: dict[str, T] = {}

    def get(self, name: str) -> T | None:
        """Other packages' games are read only for a name that is not built in."""
        if name not in self._loaded and (home := self.built_in.get(name) or self.from_other_packages.get(name)):
            self._loaded[name] = resolve_name(home)
        return self._loaded.get(name)

    @cached_property
    def from_other_packages(self) -> dict[str, str]:
        from longbox.engine.core.games import BUILT_IN, game, systems

        packages = (game(system).commands for system in systems() if system not in BUILT_IN)
        found = self.scan(*filter(None, packages))
        for name in found.keys() & self.built_in.keys():
            raise ValueError(f"{found[name]} takes the name {name!r}, which {self.built_in[name]} has.")
        return found

    def scan(self, *packages: str) -> dict[str, str]:
        """Import these modules or packages whole, and index what they declare."""
        found: dict[str, str] = {}
        for module in (module for package in packages for module in _modules_in(package)):
            for attribute, value in vars(module).items():
                if (name := self._name_of(value)) and value.__module__ == module.__name__:
                    home = f"{module.__name__}:{attribute}"
                    if found.setdefault(name, home) != home:
                        raise ValueError(f"{home} takes the name {name!r}, which {found[name]} has.")
        return dict(sorted(found.items()))


def _modules_in(package: str) -> Iterator[ModuleType]:
    yield (top := import_module(package))
    for inside in walk_packages(getattr(top, "__path__", []), f"{package}."):
        yield import_module(inside.name)
