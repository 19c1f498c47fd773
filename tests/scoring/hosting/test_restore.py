"""The command `restore` brings back no replaced link, erased name or used code."""

import gzip
import re
import shutil

import pytest

from tests.records import TEN_NIL, record
from tests.scoring.hosting.released import install
from tests.scoring.hosting.test_backups import execute, ruin_matches
from tests.scoring.hosting.test_releases import RELEASES, clubs_of
from tests.servers import run, serving, until

pytestmark = [pytest.mark.sqlite, pytest.mark.slow]

NAME = "Kvetoslava"
CODE = "INSERT INTO your_links_handover VALUES (NULL, '{0}', '{0}', '[]', {1}, '')"


def stored_bytes(data_dir):
    return b"".join(path.read_bytes() for path in data_dir.glob("kasino.sqlite3*"))


def restore(data_dir, file):
    done = run(data_dir, "restore", file)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """After `early.bak` a member was erased, and then the club's link was replaced."""
    folder = tmp_path_factory.mktemp("story")
    members = [{"id": 1, "name": NAME}, {"id": 2, "name": "Eero"}]
    played = {"members": [[1], [2]], "record": record(sides=[[NAME], ["Eero"]], deals=[TEN_NIL])}
    with serving(folder, KASINO_WORKERS="1") as server:
        club = {"name": "X", "members": members, "matches": [played]}
        old = f"/c/{server.api('POST', 'clubs', club)[1]['key']}/"
        execute(folder / "kasino.sqlite3", CODE.format("unused", "datetime('now')"))
        run(folder, "backup", folder / "early.bak")
        server.post(old + "members/1/erase/")
        new = server.post(old + "settings/secret-link/")[1].removesuffix("settings/secret-link/")
    return folder, old, new


@pytest.mark.parametrize("present", ["alone", "damaged", "garbled", "lost"])
def test_the_present_database_or_its_copies_keep_them_so(story, tmp_path, present):
    folder, old, new = story
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    live, backup = tmp_path / "kasino.sqlite3", tmp_path / "early.bak"
    if present == "alone":
        shutil.rmtree(tmp_path / "backups")
    elif present == "damaged":
        ruin_matches(live)
    elif present == "garbled":
        execute(live, "UPDATE people_person SET uuid = 'z'")
        (tmp_path / "backups/20990101-000000-000000-automatic.sqlite3").mkdir()
    else:
        live.unlink()
    unread = restore(tmp_path, backup).count("cannot be read")
    assert unread == {"damaged": 1, "garbled": 2}.get(present, 0)
    assert backup.read_bytes() == (folder / "early.bak").read_bytes()
    assert NAME.encode() not in stored_bytes(tmp_path)
    assert execute(live, "SELECT * FROM your_links_handover") == []
    with serving(tmp_path, KASINO_WORKERS="1") as server:
        assert server.request("GET", old)[0] == 404
        assert "Former member 1" in server.page(new)


def test_a_backup_of_an_earlier_release_keeps_the_members_link_and_loses_the_name(tmp_path):
    release = RELEASES[1]
    backup = tmp_path / "old.bak"
    backup.write_bytes(gzip.decompress((release / "kasino.sqlite3.gz").read_bytes()))
    install(release / "kasino.sqlite3.gz", tmp_path)
    [key] = [key for key, club in clubs_of(release).items() if club["name"] == "Kauno klubas"]

    def club_and_members_link(server):
        link = re.search(r'data-share="[^"]*(/c/\w+/)"', server.page(f"/c/{key}/share/"))[1]
        return server.api("GET", f"clubs/{key}")[1], link

    with serving(tmp_path, KASINO_WORKERS="1") as server:
        assert server.post(f"/c/{key}/members/1/erase/")[0] == 302
        before = club_and_members_link(server)
    restore(tmp_path, backup)
    with serving(tmp_path, KASINO_WORKERS="1") as server:
        assert club_and_members_link(server) == before


@pytest.mark.parametrize("present", ["kept", "lost"])
def test_the_copy_from_before_an_upgrade_does_not_kill_the_members_links(tmp_path, present):
    install(RELEASES[1] / "kasino.sqlite3.gz", tmp_path)
    live, keys = tmp_path / "kasino.sqlite3", "SELECT member_key FROM clubs_club"
    with serving(tmp_path, KASINO_WORKERS="1"):
        before = execute(live, keys)
        run(tmp_path, "backup", tmp_path / "new.bak")
    if present == "lost":
        for path in [live, *tmp_path.glob("backups/*-automatic.sqlite3")]:
            path.unlink()
    assert "before-upgrade" in restore(tmp_path, tmp_path / "new.bak")
    assert execute(live, keys) == before != []


def test_housekeeping_forgets_a_code_that_has_expired(story, tmp_path):
    shutil.copytree(story[0], tmp_path, dirs_exist_ok=True)
    live = tmp_path / "kasino.sqlite3"
    execute(live, "DELETE FROM your_links_handover")
    execute(live, CODE.format("old", "datetime('now', '-1 hour')"))
    execute(live, CODE.format("fresh", "datetime('now')"))
    with serving(tmp_path, KASINO_WORKERS="1"):
        until(lambda: execute(live, "SELECT code FROM your_links_handover") == [("fresh",)])
