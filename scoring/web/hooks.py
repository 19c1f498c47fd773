"""Places on a page that other apps fill, so that the page need not know of those apps."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Link(NamedTuple):
    address: str
    label: str
    icon: str = "next"
    kept_offline: bool = False


class Hook(Generic[P, T]):
    """Filled as the apps get ready, in the order of INSTALLED_APPS."""

    def __init__(self) -> None:
        self._fillers: list[Callable[P, Iterable[T]]] = []

    def filler(self, function: Callable[P, Iterable[T]]) -> Callable[P, Iterable[T]]:
        self._fillers.append(function)
        return function

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        return [thing for fill in self._fillers for thing in fill(*args, **kwargs)]


KEPT_OFFLINE = Hook[[], str]()
"""The addresses that an installed phone fetches ahead."""
