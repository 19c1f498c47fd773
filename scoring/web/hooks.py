"""A hook lets other apps add to a page, so that the page need not know of those apps."""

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
    """Functions are registered as the apps get ready, in the order of INSTALLED_APPS."""

    def __init__(self) -> None:
        self._functions: list[Callable[P, Iterable[T]]] = []

    def register(self, function: Callable[P, Iterable[T]]) -> Callable[P, Iterable[T]]:
        self._functions.append(function)
        return function

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        return [thing for function in self._functions for thing in function(*args, **kwargs)]


KEPT_OFFLINE = Hook[[], str]()
"""The addresses that an installed phone fetches ahead."""
