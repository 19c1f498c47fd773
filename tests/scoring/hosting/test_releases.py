"""What each release stored must open whole in every later one. Never change those files."""

import gzip
import json
from pathlib import Path

import pytest

from referee import read_record, score_match, write_record, write_score
from referee.fault_codes import Code
from referee.formats.tournaments import read_export, write_export
from referee.games.laws import Law
from tests.servers import serving

RELEASES = sorted((Path(__file__).parents[2] / "releases").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def load(release, name):
    return json.loads((release / name).read_text("utf-8"))


def as_far_as(old, new):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_far_as(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


@each_release
def test_exported_files(release):
    for old in load(release, "matches.json").values():
        record = read_record(old["record"])
        new = {"record": write_record(record), "score": write_score(score_match(record))}
        assert as_far_as(old, old | new) == old
    old = load(release, "tournament.json")
    assert as_far_as(old, write_export(read_export(old))) == old


@each_release
def test_error_codes_and_rule_ids(release):
    names = load(release, "names.json")
    assert set(names["codes"]) <= set(Code)
    assert set(names["rules"]) <= set(Law)


@pytest.mark.sqlite
@each_release
def test_the_database(release, tmp_path):
    database = gzip.decompress((release / "kasino.sqlite3.gz").read_bytes())
    (tmp_path / "kasino.sqlite3").write_bytes(database)
    pages, old_export = load(release, "pages.json"), load(release, "tournament.json")
    with serving(tmp_path) as server:
        for key, old in load(release, "matches.json").items():
            assert as_far_as(old, server.state(key)) == old
        record = server.export(pages["desk"])
        assert as_far_as(old_export, record) == old_export
        # Release 1 gave deals no time, but its histories have them.
        played = [t["match"] for r in record["rounds"] for t in r["tables"] if t["match"]]
        assert all(match["started"] <= deal["at"] for match in played for deal in match["deals"])
        for path, words in pages["showing"].items():
            status, page = server.request("GET", path)
            assert (status, words in page.decode()) == (200, True), path
