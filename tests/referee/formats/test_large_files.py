import json
import re

import pytest

from referee import Refused, read_record
from referee.formats import large_files
from referee.formats.large_files import parse_file
from referee.formats.reading import parse_json
from referee.formats.tournaments import read_export
from tests.large_files import shapes
from tests.records import TEN_NIL, claim, record
from tests.tournaments import played_export

SHAPES = dict(shapes(3 * 2**20))


def outcome(reader, parse, content):
    try:
        return reader(parse(content))
    except Refused as refused:
        return refused.faults[0].code, refused.faults[0].path


def padded(content):
    """Every list and object is too large to be parsed whole."""
    return re.sub(rb"([\[{])", rb"\1" + b" " * 9000, content) + b" " * large_files.LARGE_FILE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("system", ["swiss", "knockout"])
def test_a_large_export_reads_like_a_small_one(encoding, system):
    small = played_export(5, rounds=2, deals=2, system=system).replace(
        b"Player", "Ąžuolas".encode()
    )
    large = padded(small).decode().encode(encoding)
    assert read_export(parse_file(large)) == read_export(parse_json(small))


@pytest.mark.parametrize(
    "data",
    [
        record(deals=[TEN_NIL, claim(0, 4, 1), {"points": [3, 4], "sweeps": []}]),
        record(sides=[["Aino", "Eero"], ["Ona", "Jonas"]]),
        record(sides=[["Aino", "Eero"], ["Ona"]]),
        record(deals=[TEN_NIL, {"piles": [["AS", "XX"], None]}]),
        record(deals=[TEN_NIL]) | {"dealz": []},
    ],
    ids=range(5),
)
def test_a_large_record_reads_or_fails_like_a_small_one(data):
    small = json.dumps(data).encode()
    assert outcome(read_record, parse_file, padded(small)) == outcome(
        read_record, parse_json, small
    )


@pytest.mark.parametrize("shape", SHAPES)
def test_junk_is_refused_without_being_parsed(shape, monkeypatch):
    parsed = []

    def counting(content):
        parsed.append(len(content))
        return parse_json(content)

    monkeypatch.setattr(large_files, "parse_json", counting)
    with pytest.raises(Refused):
        read_export(parse_file(SHAPES[shape]))
    assert sum(parsed) < 20_000


def test_a_slip_in_the_syntax_is_placed():
    content = b" " * large_files.LARGE_FILE + b'\n{"name":\n  oops}'
    with pytest.raises(Refused) as refused:
        parse_file(content)
    assert refused.value.faults[0].values == {"line": 3, "column": 3}
