"""What is in deploy/, with the real programs."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from scoring.templatetags.links import qr_code
from scoring.web.rate_limits import PER_HOUR
from tests import marks
from tests.caddy import DEPLOY, HOST, caddy, origin
from tests.postgres import free_port
from tests.records import record
from tests.servers import Server, serving

pytestmark = [pytest.mark.slow, marks.linux, marks.needs("caddy", "systemd-analyze")]


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("data"), free_port()
    with (
        serving(folder, KASINO_URL=origin(port)) as server,
        caddy(folder, port, server.port) as running,
    ):
        yield running


def test_links_and_qr_codes_lead_to_the_public_address(proxy):
    links = proxy.new_match(record())
    page = proxy.page(f"/m/{links['key']}/share/")
    for name, key in (("url", "key"), ("watch_url", "watch_key")):
        assert links[name] == f"https://{HOST}:{proxy.port}/m/{links[key]}/"
        assert qr_code(links[name]) in page


def test_plain_http_and_redirects_end_at_https(proxy):
    plain = Server(proxy.plain_port, proxy.process, proxy.log)
    response, _ = plain.exchange("GET", "/rules/?game=kasino", headers={"Host": HOST})
    assert re.fullmatch(rf"https://{HOST}(:\d+)?/rules/\?game=kasino", response.headers["Location"])
    assert proxy.exchange("GET", "/rules")[0].headers["Location"] == "/rules/"
    assert proxy.request("GET", proxy.new_tournament(4))[0] == 200


def test_every_cookie_is_secure(proxy):
    response, _ = proxy.exchange("GET", f"/m/{proxy.new_match(record())['key']}/")
    cookies = response.headers.get_all("Set-Cookie")
    assert {line.split("=")[0] for line in cookies if "; Secure" in line} == {
        *("phone", "opened", "csrftoken")
    }
    assert len(cookies) == 3
    assert "max-age=31536000" in response.headers["Strict-Transport-Security"]


def test_limits_count_the_address_that_caddy_saw(proxy):
    greedy, other = (replace(proxy, source=f"127.0.0.{n}") for n in (2, 3))
    plan = {"game": "kasino", "pairs": "no", "table_size": 2, "system": "swiss", "name": "Cup"}
    for _ in range(PER_HOUR["tournaments"]):
        assert greedy.post("/tournaments/new/", **plan)[0] == 302
    posing = {"X-Forwarded-For": "127.0.0.3"}
    assert greedy.post("/tournaments/new/", posing, **plan)[0] == 429
    assert other.post("/tournaments/new/", **plan)[0] == 302


def test_a_page_waits_for_a_restart_and_the_log_holds_no_key(tmp_path):
    port, behind = free_port(), free_port()
    with caddy(tmp_path, port, behind) as proxy:
        key = "k" * 22
        assert proxy.request("GET", f"/m/{key}/", headers={"Referer": key})[0] == 502
        with ThreadPoolExecutor() as phone:
            waiting = phone.submit(proxy.request, "GET", "/")
            with serving(tmp_path, port=behind, KASINO_URL=origin(port)):
                assert waiting.result()[0] == 200
    assert "connection refused" in proxy.log.read_text()
    assert key not in proxy.log.read_text()


def test_the_unit_is_sound_and_confined(tmp_path):
    unit = tmp_path / "kasino-referee.service"
    text = (DEPLOY / unit.name).read_text()
    unit.write_text(text.replace("/opt/kasino-referee/bin", str(Path(sys.executable).parent)))

    def analyze(*arguments):
        return subprocess.run(["systemd-analyze", *arguments, unit], capture_output=True, text=True)

    verified = analyze("verify")
    assert (verified.returncode, unit.name in verified.stderr) == (0, False), verified.stderr
    assert analyze("security", "--offline=true", "--threshold=25").returncode == 0
