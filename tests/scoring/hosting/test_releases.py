"""What each release stored must open whole in every later one. Never change those files."""

import json
import re
from pathlib import Path

import pytest

from referee import read_record, score_match, write_record, write_score
from referee.fault_codes import Code
from referee.formats.tournaments import read_export, write_export
from referee.games.laws import Law
from tests.scoring.hosting.released import install
from tests.servers import serving

RELEASES = sorted((Path(__file__).parents[2] / "releases").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
RATINGS_NOW = {
    "The Ahos": {2: 1060, 1: 1053, 7: 1029, 5: 1027, 8: 975, 4: 954, 3: 910},
    "Kauno klubas": {3: 1058, 1: 1029, 2: 981},
}
"""Release 2 rated by other settings. These are its clubs' members by id, in today's order."""


def load(release, name):
    return json.loads((release / name).read_text("utf-8"))


def tournaments_of(release):
    """Each export by its organiser's key. Release 1 kept only one."""
    if release.name == "1":
        key = load(release, "pages.json")["desk"].split("/")[2]
        return {key: load(release, "tournament.json")}
    return load(release, "tournaments.json")


def clubs_of(release):
    """Each export by its key. Release 1 had no clubs."""
    clubs = {} if release.name == "1" else load(release, "clubs.json")
    if release.name == "2":
        for club in clubs.values():
            lines = {line["member"]: line for line in club["table"]}
            ratings = RATINGS_NOW[club["name"]]
            assert ratings.keys() == lines.keys()
            club["table"] = [lines[member] | {"rating": now} for member, now in ratings.items()]
    return clubs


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
    for old in tournaments_of(release).values():
        assert as_far_as(old, write_export(read_export(old))) == old


@each_release
def test_error_codes_and_rule_ids(release):
    names = load(release, "names.json")
    assert set(names["codes"]) <= set(Code)
    assert set(names["rules"]) <= set(Law)


@each_release
def test_the_database(release, tmp_path):
    install(release / "kasino.sqlite3.gz", tmp_path)
    with serving(tmp_path) as server:
        for key, old in load(release, "matches.json").items():
            assert as_far_as(old, server.state(key)) == old
        for key, old in tournaments_of(release).items():
            export = server.export(f"/t/{key}/")
            assert as_far_as(old, export) == old
            # Release 1 gave deals no time, but its histories have them.
            played = [t["match"] for r in export["rounds"] for t in r["tables"] if t["match"]]
            assert all(m["started"] <= deal["at"] for m in played for deal in m["deals"])
        for key, old in clubs_of(release).items():
            assert as_far_as(old, server.api("GET", f"clubs/{key}")[1]) == old
        shared = {server.page(f"/c/{key}/share/") for key in clubs_of(release)}
        members_keys = {re.search(r'data-share="[^"]*/c/(\w+)/"', page)[1] for page in shared}
        assert len(members_keys - clubs_of(release).keys()) == len(clubs_of(release))
        for path, words in load(release, "pages.json")["showing"].items():
            status, page = server.request("GET", path)
            assert (status, words in page.decode()) == (200, True), path


def imported(server, kind, export):
    """What the server gives out again."""
    status, links = server.api("POST", kind, export)
    assert status == 201, links
    return server.api("GET", f"{kind}/{links['key']}")[1]


def test_exports_are_imported_whole(tmp_path):
    with serving(tmp_path) as server:
        for release in RELEASES:
            for old in tournaments_of(release).values():
                new = imported(server, "tournaments", old)
                new["log"] = new["log"][: len(old["log"])]  # the import adds a line of its own
                assert as_far_as(old, new) == old
            for old in clubs_of(release).values():
                assert as_far_as(old, imported(server, "clubs", old)) == old
