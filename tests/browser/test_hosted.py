"""A club's site as deploy/ sets it up: behind Caddy, with https and a passphrase."""

import os
import subprocess

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests import marks
from tests.browser.test_accessibility import LAYOUT_FAULTS
from tests.browser.test_installed import visit
from tests.caddy import HOST, caddy, origin
from tests.phone.browsers.chromium import launch
from tests.phone.new import chromium_phone
from tests.postgres import free_port
from tests.servers import serving

pytestmark = [marks.linux, marks.needs("caddy", "certutil")]


def trusting(authority, home):
    """Chromium takes its authorities from a database in the home folder."""
    (store := home / ".pki/nssdb").mkdir(parents=True)
    for arguments in (["-N", "--empty-password"], ["-A", "-t", "C,,", "-n", "ca", "-i", authority]):
        subprocess.run(["certutil", "-d", f"sql:{store}", *arguments], check=True)
    return os.environ | {"HOME": str(home)}


@pytest.mark.slow
def test_a_match_from_the_passphrase_to_a_lost_signal(browser, tmp_path):
    port = free_port()
    with (
        serving(tmp_path, KASINO_URL=origin(port), KASINO_PASSPHRASE="ilgas vakaras") as server,
        caddy(tmp_path, port, server.port) as proxy,
        launch(browser.browser_type, HOST, trusting(proxy.authority, tmp_path)) as chromium,
    ):
        phone = chromium_phone(chromium, proxy.url, patience=30)
        phone.start_match("kasino", "Aino", "Jonas")
        for typed in ("trumpas vakaras", "Ilgas vakaras "):
            phone.sees("you need its passphrase")
            assert not Axe().run(phone.page).violations_count
            assert not phone.page.evaluate(LAYOUT_FAULTS, [])
            phone.page.get_by_role("textbox", name="Passphrase").fill(typed)
            phone.press("Go on")
        phone.sees("Aino")
        phone.sees_totals(0, 0)
        assert all(cookie["secure"] for cookie in phone.page.context.cookies())

        scoreboard = f"/m/{phone.key}/"
        phone.open("/tournaments/new/")
        phone.sees("Create the tournament")
        visit(phone, scoreboard)
        proxy.process.kill()
        proxy.process.wait()
        phone.open(scoreboard)
        phone.sees_totals(0, 0)
