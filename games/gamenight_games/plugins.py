"""What installed packages register by their entry points."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import Any, TypeVar

T = TypeVar("T")

OWN_PACKAGE = "gamenight"


class Unfit(Exception):
    """What is wrong with something that a package has registered."""


@cache
def registered_in(group: str) -> tuple[EntryPoint, ...]:
    """In the same order on every machine, with our own first."""
    found = entry_points(group=group)
    return tuple(sorted(found, key=lambda each: (not is_own(each), each.name, _package(each))))


def is_own(entry: EntryPoint) -> bool:
    return _package(entry) == OWN_PACKAGE


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def left_out(entry: EntryPoint, reason: str) -> str:
    return f"the plug-in {entry.name} of the package {_package(entry)} is left out: {reason}"


def _package(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else "?"


class Registry(Mapping[str, T]):
    """Holds what is `given`, and then what `find` names. A plug-in that fails is left out.

    Each is imported when it is first asked for, so a plug-in may itself import and use a registry.
    `admit` takes its name and its object, and gives what to keep or raises `Unfit`.
    """

    def __init__(
        self,
        find: Callable[[], Iterable[tuple[str, EntryPoint]]],
        admit: Callable[[str, Any], T],
        given: Mapping[str, T] = {},
    ) -> None:
        self._find, self._admit, self._given = find, admit, given
        self._loaded = dict(given)
        self._faults: dict[EntryPoint, str] = {}

    def __getitem__(self, name: str) -> T:
        if name not in self._loaded and (entry := self._entries[name]) not in self._faults:
            try:
                self._loaded[name] = self._admit(name, entry.load())
            except (Exception, SystemExit) as error:
                if is_own(entry):
                    raise ImportError(f"{entry.value} is broken") from error
                self._faults[entry] = str(error) if isinstance(error, Unfit) else describe(error)
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return (name for name in (*self._given, *self._entries) if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def is_plug_in(self, name: str) -> bool:
        """Whether it comes from somebody else's package."""
        return name in self._strangers

    def faults(self) -> list[str]:
        """Loads all, and says why each one that is left out is."""
        len(self)
        return [left_out(entry, reason) for entry, reason in self._faults.items()]

    @cached_property
    def _strangers(self) -> frozenset[str]:
        return frozenset(name for name, entry in self._entries.items() if not is_own(entry))

    @cached_property
    def _entries(self) -> dict[str, EntryPoint]:
        entries: dict[str, EntryPoint] = {}
        for name, entry in self._find():
            if name in self._given or name in entries:
                owner = _package(entries[name]) if name in entries else OWN_PACKAGE
                self._faults[entry] = f"the package {owner} has that name already"
            else:
                entries[name] = entry
        return entries
