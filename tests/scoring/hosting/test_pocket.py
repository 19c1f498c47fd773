"""Writing the pocket edition. tests/pocket runs it."""

import gzip
import json
import shutil

import pytest
from django.core.management import CommandError

from scoring.hosting.pocket import pyodide
from scoring.hosting.pocket.folder import write_folder
from tests.pocket.host import build
from tests.servers import run

pytestmark = pytest.mark.sqlite


def listing(folder):
    return {p.relative_to(folder).as_posix() for p in folder.rglob("*")} - {"pocket-files.txt"}


def test_without_npm_it_says_so_and_writes_nothing(tmp_path):
    done = run(tmp_path, "pocket", tmp_path / "out", PATH=str(tmp_path))
    assert done.returncode == 1
    assert "npm is not on PATH" in done.stderr
    assert not (tmp_path / "out").exists()


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "out").touch()
    assert "is a file" in run(tmp_path, "pocket", tmp_path / "out").stderr


def test_it_is_not_built_for_a_site_that_reads_no_data_folder(tmp_path):
    given = {"DATABASE_URL": "postgres://127.0.0.1/unused", "KASINO_SECRET_KEY": "k" * 50}
    done = run(tmp_path, "pocket", **given)
    assert (done.returncode, "Name a FOLDER" in done.stderr) == (1, True)
    assert not (tmp_path / "pocket").exists()


def test_a_build_replaces_the_one_before_and_nothing_else(tmp_path):
    (tmp_path / "CNAME").write_text("cards.example.org")
    write_folder(tmp_path, {"worker.js": b"1", "worker-1/main.js": b"1"})
    write_folder(tmp_path, {"worker.js": b"2", "worker-2/main.js": b"2"})
    assert listing(tmp_path) == {"CNAME", "worker.js", "worker-2", "worker-2/main.js"}
    assert (tmp_path / "worker.js").read_bytes() == b"2"


def test_somebody_else_s_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("My blog")
    with pytest.raises(CommandError, match="would be overwritten"):
        write_folder(tmp_path, {"index.html": b"", "worker.js": b""})
    assert listing(tmp_path) == {"index.html"}
    assert (tmp_path / "index.html").read_text() == "My blog"


@pytest.mark.slow
def test_a_pyodide_with_another_hash_is_refused(edition, tmp_path, monkeypatch):
    lock = json.loads((pyodide.HERE / "package-lock.json").read_text())
    packages = lock["packages"]
    packages["node_modules/pyodide"]["integrity"] = "sha512-" + "A" * 86 + "=="
    shutil.copytree(pyodide.HERE, tmp_path / "pinned")
    (tmp_path / "pinned/package-lock.json").write_text(json.dumps(lock))
    monkeypatch.setattr(pyodide, "HERE", tmp_path / "pinned")
    with pytest.raises(CommandError, match="EINTEGRITY"):
        pyodide.install_pyodide(tmp_path)


@pytest.mark.slow
def test_the_same_source_gives_the_same_files_within_ten_megabytes(edition, tmp_path):
    """Or each rebuild would have every phone download it again."""

    def contents(folder):
        return {
            name: (folder / name).read_bytes()
            for name in listing(folder)
            if (folder / name).is_file()
        }

    files = contents(edition)
    again = contents(build(tmp_path / "pocket"))
    assert [name for name in files | again if files.get(name) != again.get(name)] == []
    assert sum(len(gzip.compress(content, 1)) for content in files.values()) <= 10_000_000
