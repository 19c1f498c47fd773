"""A new version arrives whole, with the matches migrated, or not at all."""

import os
import shutil
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from tests.phone.new import LASTING_BROWSERS, lasting_phone
from tests.pocket import host as hosts
from tests.pocket.host import build
from tests.records import TEN_NIL, record
from tests.servers import until

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
FAILED = "A new version could not be installed. This one still works."
MIGRATION = """
from django.db import migrations

def rename(apps, schema_editor):
    for seat in apps.get_model("matches", "Seat").objects.filter(number=0):
        assert seat.name != "Awkward"
        seat.name += " II"
        seat.save()

class Migration(migrations.Migration):
    dependencies = [("matches", "LATEST")]
    operations = [migrations.RunPython(rename)]
"""
CRASH_ONCE = """
const { digest } = SubtleCrypto.prototype;
SubtleCrypto.prototype.digest = async function (algorithm, bytes) {
  const isPythonsMemory = bytes.byteLength > 25e6;
  if (!isPythonsMemory || (await caches.has("crashed"))) return digest.call(this, algorithm, bytes);
  await caches.open("crashed");
  throw new WebAssembly.RuntimeError("Out of bounds memory access");
};
"""
UPDATE = """
return navigator.serviceWorker.getRegistration().then(async (registration) => {
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state))
    await new Promise((go) => setTimeout(go, 50));
  return worker.state;
});
"""


@pytest.fixture(scope="module")
def next_edition(edition, tmp_path_factory):
    """It has a new sentence, a changed script, and a migration that fails on one name."""
    source = tmp_path_factory.mktemp("next")
    for folder in ("referee", "scoring", "templates"):
        shutil.copytree(ROOT / folder, source / folder)
    migrations = source / "scoring/matches/migrations"
    latest = max(migrations.glob("0*.py")).stem
    (migrations / "9999_next.py").write_text(MIGRATION.replace("LATEST", latest))
    page = source / "templates/pocket/backups.html"
    page.write_text(page.read_text().replace("{% block main %}", "{% block main %}Next version"))
    with (source / "scoring/static/js/page.js").open("a") as imported:
        imported.write("window.isNext = true;")
    return build(source / "pocket", PYTHONPATH=str(source), PYTHONSAFEPATH="1")


def update(phone, host):
    phone.open("/backups/")
    with host.serving():
        return phone.run(UPDATE)


def is_next(phone):
    return "Next version" in phone.fetch("/backups/")[1]


def test_a_torn_update_changes_nothing_and_a_whole_one_migrates(phone, host, edition, next_edition):
    key = phone.new_match(record(deals=[TEN_NIL]))
    phone.open_pad()
    phone.enter_pile(30, 8, "AS")  # and left unsaved
    phone.open("/backups/")
    old_backup = phone.download("[download]")

    host.publish(next_edition)
    shutil.copy(edition / "engine/app.bin", host.folder / "engine")
    assert update(phone, host) == "redundant"
    phone.restart()
    phone.open("/backups/")
    assert not is_next(phone)
    assert phone.record(key)["sides"][0] == ["Aino"]
    phone.open()
    phone.sees(f"{FAILED} The site lacks some of the app’s files.")

    host.publish(next_edition)
    host.sent.clear()
    assert update(phone, host) == "activated"
    assert {Path(path).name for path, _ in host.sent if path.endswith(".bin")} == {"app.bin"}
    assert phone.run("return caches.keys().then((names) => names.length)") == 1
    for _ in range(2):
        assert is_next(phone)
        assert phone.record(key)["sides"][0] == ["Aino II"]
        phone.restart()
        phone.open(f"/m/{key}/")
    phone.open_pad()
    phone.save()
    phone.sees_totals(14, 6)

    phone.fetch(f"/m/{key}/delete/", "POST")
    phone.restore(old_backup)
    phone.sees("Aino II")
    assert phone.fetch("/failed-update") == (200, "")


def test_the_first_page_after_an_update_runs_the_new_scripts(phone, host, next_edition):
    """A browser holds scripts in memory by their addresses, without asking the worker again."""
    host.publish(next_edition)
    assert update(phone, host) == "activated"
    phone.tap("a.top__button")
    phone.wait_for("body.home")
    assert phone.run("return window.isNext") is True


def test_an_update_that_cannot_take_the_matches_stays_out(chromium, host, next_edition):
    key = chromium.new_match(record(sides=[["Awkward"], ["Eero"]]))
    host.publish(next_edition)
    assert update(chromium, host) == "redundant"
    assert not is_next(chromium)
    assert chromium.run("return caches.keys().then((names) => names.length)") == 1
    chromium.open(f"/m/{key}/")
    chromium.enter_deal()
    chromium.sees_totals(4, 6)
    chromium.open()
    chromium.sees(f"{FAILED} It did not pass its trial on this phone.")


def test_an_update_whose_worker_cannot_even_start_is_told_until_it_is_withdrawn(
    phone, host, edition
):
    worker = host.folder / "worker.js"
    worker.write_text(worker.read_text().replace('version = "', 'version = "0') + 'import "./a.js"')
    with host.serving():
        phone.open()
        phone.sees(f"{FAILED} The site lacks some of the app’s files.")
        host.publish(edition)
        assert phone.fetch("/failed-update") == (200, "")


def test_an_older_version_leaves_newer_matches_alone(new_phone, host, edition, next_edition):
    host.publish(next_edition)
    new = new_phone()
    new.new_match(record())
    host.publish(edition)
    assert update(new, host) == "redundant"
    assert is_next(new)
    old = new_phone()  # only now, or it would have updated itself
    old.restore(new.download("[download]"))
    old.sees("That backup is from a newer version")


@pytest.mark.parametrize("browser", LASTING_BROWSERS)
def test_a_half_uploaded_site_is_blamed_and_not_the_browser(host, edition, tmp_path, browser):
    with lasting_phone(browser, tmp_path / "phone", host.url) as phone, host.serving():
        for pattern in ("worker.js", "worker-*/site.js", "pyodide-*/pyodide.asm.js"):
            for half in (lambda path: path.unlink(), lambda path: os.truncate(path, 1000)):
                host.publish(edition)
                half(next(host.folder.glob(pattern)))
                phone.open()
                phone.sees("The site lacks some of the app’s files")
                phone.sees(Path(pattern).name)


def test_one_crash_of_python_does_not_stop_an_install(host, new_phone):
    with (host.folder / "worker.js").open("a") as worker:
        worker.write(CRASH_ONCE)
    phone = new_phone(first_visit=True)
    assert phone.run("return caches.has('crashed')")


def test_the_address_without_its_last_slash_opens_with_no_signal(chromium, host, monkeypatch):
    # As most hosts do, this one then lets a browser keep its redirect.
    monkeypatch.setattr(hosts._Files, "end_headers", SimpleHTTPRequestHandler.end_headers)
    with host.serving():
        chromium.open()
        chromium.run("return new Promise((go) => setTimeout(go, 1000))")
    chromium.restart()
    chromium.open(host.url.removesuffix("/"))
    assert chromium.is_at_home()


def test_a_first_download_shows_its_progress_and_can_be_tried_again(host, edition, tmp_path):
    (host.folder / "engine/app.bin").unlink()
    with lasting_phone("chromium", tmp_path / "phone", host.url) as phone, host.serving():
        phone.open()
        phone.sees("The site lacks some of the app’s files")
        assert phone.run("return document.querySelector('progress').value") > 0
        host.publish(edition)
        host.sent.clear()
        phone.tap(".button--main")
        until(phone.is_at_home, 120)
    assert {Path(path).name for path, _ in host.sent if path.endswith(".bin")} == {"app.bin"}
