"""How a game declares its house rules. Readers and forms are driven by these declarations."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

Value = str | int | bool | None
Chosen = Mapping[str, Any]


@dataclass(frozen=True)
class Option:
    name: str
    default: Value | Callable[[Chosen, int], Value]
    """A value, or a function of the options declared before this one and the number of sides."""
    values: tuple[Value, ...] | range = (False, True)

    def usual(self, chosen: Chosen, sides: int) -> Value:
        return self.default(chosen, sides) if callable(self.default) else self.default
