"""Keeping words on an object that readers of every language share."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from django.utils.translation import get_language

T = TypeVar("T")


class cached_by_language(Generic[T]):
    """Like `cached_property`, with a value for each language."""

    def __init__(self, function: Callable[[Any], T]) -> None:
        self._function = function

    def __get__(self, instance: object, owner: type | None = None) -> T:
        name = f"{self._function.__name__} in {get_language()}"
        kept: dict[str, T] = vars(instance)
        if name not in kept:
            kept[name] = self._function(instance)
        return kept[name]
