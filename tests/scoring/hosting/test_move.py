import gzip

import pytest

from tests import marks
from tests.postgres import cluster
from tests.records import TEN_NIL, record
from tests.scoring.hosting.test_releases import as_far_as, each_release, load
from tests.servers import run, serving

pytestmark = [pytest.mark.sqlite, marks.postgres]


@pytest.fixture
def postgres():
    with cluster() as running:
        yield {"DATABASE_URL": f"{running.address}/postgres"}


@each_release
@pytest.mark.slow
def test_a_released_site_moves_whole_with_its_links(release, tmp_path, postgres):
    database = gzip.decompress((release / "kasino.sqlite3.gz").read_bytes())
    (tmp_path / "kasino.sqlite3").write_bytes(database)
    assert "Moved to PostgreSQL" in run(tmp_path, "move", **postgres).stdout
    assert (tmp_path / "kasino.sqlite3").read_bytes() == database
    assert "holds a site already" in run(tmp_path, "move", **postgres).stderr

    pages, matches = load(release, "pages.json"), load(release, "matches.json")
    with serving(tmp_path) as old, serving(tmp_path, **postgres) as new:
        for key, state in matches.items():
            assert as_far_as(state, new.state(key)) == state
            assert new.state(key) == old.state(key)
        assert new.export(pages["desk"]) == old.export(pages["desk"])
        for path, words in pages["showing"].items():
            assert words in new.page(path), path
        # New rows must not be given the ids of the ones that moved.
        key = new.new_match(record(deals=[TEN_NIL]))["key"]
        assert new.api("PUT", f"matches/{key}/deals/2", TEN_NIL)[0] == 201
        assert len(new.export(new.new_tournament(4))["entrants"]) == 4
        assert "Stop it first" in run(tmp_path, "move", **postgres).stderr


def test_move_names_what_it_lacks(tmp_path):
    unused = {"DATABASE_URL": "postgres://kasino@127.0.0.1/unused"}
    assert "Set DATABASE_URL" in run(tmp_path, "move").stderr
    assert "There is no database" in run(tmp_path, "move", **unused).stderr
    (tmp_path / "kasino.sqlite3").touch()
    assert "is empty" in run(tmp_path, "move", **unused).stderr
