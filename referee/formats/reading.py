"""Reading untrusted JSON so that every fault is found, each with its path."""

import json
import unicodedata
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from referee.cards import ALL_CARDS, Card, Cards, parse_card
from referee.fault_codes import Code
from referee.faults import Fault, Path, Refused, refuse_any

T = TypeVar("T")

_MISSING = object()
_MOST_CARDS = 2 * len(ALL_CARDS)  # loose, so that a repeated card is reported as that
_MOST_UNKNOWN_FIELDS = 20
_MOST_FAULTS = 300
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI"}  # they garble the text after them


def parse_json(content: bytes) -> object:
    """Accepts UTF-8, -16 and -32, with or without a byte order mark."""
    if not content.strip():
        raise Refused([Fault(Code.EMPTY_DOCUMENT)])
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except Refused:
        raise
    except json.JSONDecodeError as error:
        fault = Fault(Code.NOT_JSON, (), {"line": error.lineno, "column": error.colno})
    except UnicodeDecodeError:
        fault = Fault(Code.NOT_UNICODE)
    except RecursionError:
        fault = Fault(Code.NESTED_TOO_DEEP)
    except ValueError:
        fault = Fault(Code.NUMBER_TOO_LONG)
    raise Refused([fault])


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise Refused([Fault(Code.REPEATED_FIELD, (), {"value": name})])
        fields[name] = value
    return fields


def read(data: object, reader: Callable[["Node"], T]) -> T:
    """What `reader` makes of `data`, or `Refused` with all that it found wrong."""
    root = data if isinstance(data, Node) else Node(data, (), [])
    result = reader(root)
    refuse_any(root.faults)
    return result


class Node:
    """A JSON value and its place in the document.

    A method that finds a fault notes it and returns a stand-in, so that reading goes on. `read`
    never lets a stand-in out.
    """

    __slots__ = ("faults", "path", "value")

    def __init__(self, value: object, path: Path, faults: list[Fault]) -> None:
        self.value, self.path, self.faults = value, path, faults

    def __getitem__(self, name: str) -> "Node":
        if isinstance(self.value, dict):
            return Node(self.value.get(name, _MISSING), (*self.path, name), self.faults)
        # The parent has been refused, so its fields have nothing to add.
        return Node(_MISSING, (*self.path, name), [])

    @property
    def present(self) -> bool:
        return self.value is not _MISSING

    @property
    def given(self) -> bool:
        """An optional field may be left out or be null."""
        return self.present and self.value is not None

    def refuse(self, code: Code, **values: Any) -> None:
        if len(self.faults) >= _MOST_FAULTS:
            raise Refused([*self.faults[:_MOST_FAULTS], Fault(Code.MORE_FAULTS)])
        if self.present:
            self.faults.append(Fault(code, self.path, {"value": self.value, **values}))
        else:
            self.faults.append(Fault(Code.REQUIRED, self.path))

    def fields(self, known: Collection[str], code: Code = Code.UNKNOWN_FIELD) -> None:
        """Unknown fields are refused because a misspelt one would silently change a score."""
        if not isinstance(self.value, dict):
            self.refuse(Code.NOT_AN_OBJECT)
            return
        for name in [name for name in self.value if name not in known][:_MOST_UNKNOWN_FIELDS]:
            self[name].refuse(code, value=name, valid=tuple(known))

    def items(self, most: int, code: Code = Code.TOO_MANY_ITEMS) -> Sequence["Node"]:
        if not isinstance(self.value, list):
            self.refuse(Code.NOT_A_LIST)
        elif len(self.value) > most:
            self.refuse(code, limit=most)
        else:
            return [Node(item, (*self.path, n), self.faults) for n, item in enumerate(self.value)]
        return []

    def number(self, allowed: range) -> int:
        if type(self.value) is int and self.value in allowed:
            return self.value
        self.refuse(Code.BAD_NUMBER, low=allowed[0], high=allowed[-1])
        return allowed[0]

    def one_of(self, valid: Collection[T]) -> T:
        for value in valid:
            if type(value) is type(self.value) and value == self.value:
                return value
        self.refuse(Code.BAD_CHOICE, valid=tuple(valid))
        return next(iter(valid))

    def flag(self, default: bool = False) -> bool:
        return self.one_of((False, True)) if self.given else default

    def text(self, most: int) -> str:
        """Exactly as it was sent."""
        if not isinstance(self.value, str):
            self.refuse(Code.NOT_TEXT)
        elif len(self.value) > most:
            self.refuse(Code.TEXT_TOO_LONG, limit=most)
        elif any(map(_unfit, self.value)):
            self.refuse(Code.BAD_CHARACTERS)
        elif all(unicodedata.category(letter)[0] in "CZ" for letter in self.value):
            self.refuse(Code.EMPTY_TEXT)
        else:
            return self.value
        return "?"

    def name(self, most: int) -> str:
        """Text that people read, so stray spaces and the way an accent is encoded do not count."""
        tidied = self.value
        if isinstance(tidied, str) and len(tidied) <= most * 100:
            tidied = unicodedata.normalize("NFC", " ".join(tidied.split()))
        return Node(tidied, self.path, self.faults).text(most)

    def card(self) -> Card:
        if isinstance(self.value, str) and (card := parse_card(self.value)):
            return card
        self.refuse(Code.BAD_CARD)
        return ALL_CARDS[0]

    def cards(self) -> Cards:
        return tuple(item.card() for item in self.items(_MOST_CARDS))


def _unfit(letter: str) -> bool:
    broken = unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff"
    return broken or unicodedata.bidirectional(letter) in _REORDERING
