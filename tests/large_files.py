"""Large JSON that is no tournament, for tests and benchmarks."""

import json

from referee.formats.tournaments import Export, write_export
from tests.tournaments import tournament_of


def shapes(size):
    def many(item, opening=b"[", closing=b"]"):
        return opening + (item + b",") * (size // (len(item) + 1)) + item + closing

    def inside(field, content):
        export = write_export(Export("Cup", tournament_of(4), ())) | {field: "HERE"}
        return json.dumps(export).encode().replace(b'"HERE"', content)

    yield "empty lists", many(b"[]")
    yield "empty objects", many(b"{}")
    yield "numbers", many(b"0")
    yield "records of something else", many(b'{"id": 1, "title": "A book", "tags": ["a", "b"]}')
    yield "one text", b'"' + b"a" * size + b'"'
    yield "one wide text", ('"😀' + "a" * size + '"').encode()
    yield "one number", b"1" * size
    yield "deep", b"[" * (size // 2) + b"]" * (size // 2)
    yield "wrapped", b'{"data":' * 200 + many(b"{}") + b"}" * 200
    yield "cut short", many(b"{}", closing=b"")
    yield "fields", b"{" + b",".join(b'"%07x":0' % n for n in range(size // 12)) + b"}"
    yield "one field again and again", many(b'"a":0', b"{", b"}")
    yield "UTF-16", many(b"{}")[: size // 2 // 3 * 3].decode().encode("utf-16") + b"]\0"
    for field in ("name", "settings", "entrants", "rounds", "log"):
        yield f"junk as {field}", inside(field, many(b"{}"))
    yield "junk as a round", inside("rounds", b'[{"tables":' + many(b"[]") + b"}]")
    table = b'{"entrants":[1,2],"forfeits":[' + b"1," * min(size // 60, 900_000) + b"1]}"
    yield "long lists at a table", inside("rounds", b'[{"tables":' + many(table) + b"}]")
    yield "large lines of log", inside("log", many(b'{"at":[' + b"[]," * 2000 + b"0]}"))
    yield "a log at its limit", inside("log", many(b'{"x": "' + b"a" * 44 + b'"}'))
