"""JSON that is too large to parse on trust, as parsing can take thirty times its size in memory.

It is checked for syntax, and then unfolded only as far as the reader goes. Reading stops at the
first piece that has a fault.
"""

import codecs
import json
import re
from collections.abc import Iterator, Sequence
from itertools import count
from mmap import mmap
from typing import Any

import msgspec
from msgspec import Raw

from referee.fault_codes import Code
from referee.faults import Fault, Path, Refused, refuse_any
from referee.formats.reading import Node, parse_json

LARGE_FILE = 1024 * 1024
_PIECE = 8 * 1024
"""A value up to this size is parsed whole."""
_LONGEST_TEXT = 2 * 1024 * 1024
_MOST_FIELDS, _MOST_ITEMS = 100, 10**6


Content = bytes | mmap


def parse_file(content: Content) -> object:
    """Like `parse_json`, for a reader that goes by way of `Node`."""
    if len(content) <= LARGE_FILE or not re.search(rb"\S", content):
        return parse_json(content[:LARGE_FILE])
    try:
        if (encoding := json.detect_encoding(content[:4])).startswith("utf-8"):
            start = len(codecs.BOM_UTF8) if encoding == "utf-8-sig" else 0
        else:
            content, start = str(content, encoding).encode(), 0
        whole = msgspec.json.decode(memoryview(content)[start:], type=Raw)
    except UnicodeError:
        raise Refused([Fault(Code.NOT_UNICODE)]) from None
    except RecursionError:
        raise Refused([Fault(Code.NESTED_TOO_DEEP)]) from None
    except msgspec.DecodeError as error:
        found = re.search(r"\(byte (\d+)\)", str(error))
        at = start + int(found[1]) if found else len(content)
        raise Refused([Fault(Code.NOT_JSON, (), _place(content, at))]) from None
    return _unfolded(whole, (), [])


def _place(content: Content, at: int) -> dict[str, int]:
    pieces = (content[start : min(start + LARGE_FILE, at)] for start in range(0, at, LARGE_FILE))
    line = 1 + sum(piece.count(b"\n") for piece in pieces)
    return {"line": line, "column": at - content.rfind(b"\n", 0, at)}


class _Unfolded(Node):
    """A large list or object, whose members are still text."""

    __slots__ = ()

    def __getitem__(self, name: str) -> Node:
        field = super().__getitem__(name)
        return _unfolded(field.value, field.path, field.faults)

    def items(self, most: int, code: Code = Code.TOO_MANY_ITEMS) -> Sequence[Node]:
        if isinstance(self.value, list) and len(self.value) <= most:
            return _Items(self.value, self.path, self.faults)
        return super().items(most, code)


class _Items(Sequence[Node]):
    def __init__(self, pieces: list[Raw], path: Path, faults: list[Fault]) -> None:
        self.pieces, self.path, self.faults = pieces, path, faults

    def __len__(self) -> int:
        return len(self.pieces)

    def __getitem__(self, index: Any) -> Any:
        return _unfolded(self.pieces[index], (*self.path, index), self.faults)


def _unfolded(piece: object, path: Path, faults: list[Fault]) -> Node:
    refuse_any(faults)
    if not isinstance(piece, Raw):  # a field that is not there
        return Node(piece, path, faults)
    opening = bytes(memoryview(piece)[:1])
    if len(piece) > _PIECE and opening == b"{":
        return _Unfolded(_fields(piece, path), path, faults)
    if len(piece) > _PIECE and opening == b"[" and (items := _items(piece, path)) is not None:
        return _Unfolded(items, path, faults)
    if len(piece) > _LONGEST_TEXT:
        raise Refused([Fault(Code.VALUE_TOO_LARGE, path)])
    return Node(parse_json(bytes(piece)), path, faults)


class _Name(str):
    __slots__ = ()


def _fields(piece: Raw, path: Path) -> dict[_Name, Raw]:
    seen: set[str] = set()

    def name_once(_: type, name: str) -> _Name:
        if name in seen:
            raise _Stop(Fault(Code.REPEATED_FIELD, (), {"value": name}))
        if len(seen) == _MOST_FIELDS or len(name) > _PIECE:
            raise _Stop(Fault(Code.VALUE_TOO_LARGE, path))
        seen.add(name)
        return _Name(name)

    try:
        return msgspec.json.decode(piece, type=dict[_Name, Raw], dec_hook=name_once)
    except _Stop as stop:
        raise Refused(stop.args) from None
    except UnicodeError:
        raise Refused([Fault(Code.NOT_UNICODE)]) from None


def _items(piece: Raw, path: Path) -> list[Raw] | None:
    """None for a vast list of anything but objects, which no format of ours has."""
    counter: Iterator[int] = count(1)

    class Counted(msgspec.Struct, gc=False):
        def __post_init__(self) -> None:
            if next(counter) > _MOST_ITEMS:
                raise _Stop(Fault(Code.TOO_MANY_ITEMS, path, {"limit": _MOST_ITEMS}))

    try:
        if len(piece) > _LONGEST_TEXT:  # counted first, without keeping any
            msgspec.json.decode(piece, type=list[Counted])
    except _Stop as stop:
        raise Refused(stop.args) from None
    except msgspec.ValidationError:
        return None
    return msgspec.json.decode(piece, type=list[Raw])


class _Stop(Exception):
    """Not a `ValueError`, which msgspec would take for its own."""
