"""Phones that lose their signal in the middle of a request."""

import json
import socket
import sys
import time
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import pytest
from django.conf import settings

from tests.records import CARDS_TIED, TEN_NIL, record
from tests.servers import serving

pytestmark = pytest.mark.slow

IMPATIENT = [sys.executable, "-m", "tests.scoring.hosting.impatient"]


def large_file():
    return f"{settings.STATIC_URL}django_htmx/htmx-2.js"


def downloads():
    return f"GET {large_file()} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * 8


def upload(path, length, method="PUT"):
    head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"
    return head.encode()


def sent(server, content):
    phone = socket.socket()
    phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    phone.settimeout(20)
    phone.connect(("127.0.0.1", server.port))
    phone.sendall(content)
    return phone


def rest_of(phone):
    """Times out unless the server ends the connection."""
    content = b""
    with suppress(ConnectionResetError):
        while piece := phone.recv(2**16):
            content += piece
    return content


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), IMPATIENT, KASINO_WORKERS="1") as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def test_stalled_phones_hold_no_thread(tmp_path):
    with serving(tmp_path, KASINO_WORKERS="1") as server, ExitStack() as stalled:
        key, body = server.new_match(record())["key"], json.dumps(TEN_NIL).encode()
        head = upload(f"/api/v1/matches/{key}/deals/2", len(body))
        for _ in range(50):
            stalled.enter_context(sent(server, downloads()))
            phone = stalled.enter_context(sent(server, head + body[:9]))
        assert server.api("PUT", f"matches/{key}/deals/1", CARDS_TIED)[0] == 201
        phone.sendall(body[9:])  # it has not been dropped to make room
        assert phone.recv(12) == b"HTTP/1.1 201"


def test_silence_ends_a_connection_at_any_stage(impatient):
    whole = 8 * len(impatient.request("GET", large_file())[1])
    stages = (downloads(), b"", b"GET / HTTP/1.1\r\nHo", upload("/api/v1/score", 99) + b"{")
    download, *others = (sent(impatient, content) for content in stages)
    assert [rest_of(phone) for phone in others] == [b""] * 3
    time.sleep(1.5)
    assert 0 < len(rest_of(download)) < whole


def test_a_slow_but_living_upload_finishes(impatient):
    key, body = impatient.new_match(record())["key"], json.dumps(TEN_NIL).encode().ljust(200)
    with sent(impatient, upload(f"/api/v1/matches/{key}/deals/1", len(body))) as phone:
        for start in range(0, len(body), 20):
            time.sleep(0.35)
            phone.sendall(body[start : start + 20])
        assert phone.recv(12) == b"HTTP/1.1 201"


def test_a_slow_but_living_download_finishes(impatient):
    whole = impatient.request("GET", large_file())[1]
    with sent(impatient, downloads()) as phone:
        content = b""
        while content.count(whole[-300:]) < 8:
            piece = phone.recv(2**14)
            assert piece
            content += piece
            time.sleep(4 * len(piece) / (8 * len(whole)))
    assert content.count(whole) == 8


def test_the_end_of_a_download_is_not_cut_off(impatient):
    small = f"{settings.STATIC_URL}css/base.css"
    status, whole = impatient.request("GET", small)
    assert status == 200
    with sent(impatient, f"GET {small} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * 4) as phone:
        time.sleep(3)  # the server has handed all of it to the kernel, and hears nothing
        assert rest_of(phone).count(whole) == 4


def test_half_an_upload_stores_nothing(impatient):
    key, body = impatient.new_match(record())["key"], json.dumps(TEN_NIL).encode()
    with sent(impatient, upload(f"/api/v1/matches/{key}/deals/1", len(body) + 1) + body) as phone:
        rest_of(phone)
    assert impatient.state(key)["record"]["deals"] == []


def test_a_length_past_the_limit_is_refused_before_the_body_comes(impatient):
    with sent(impatient, upload("/api/v1/score", 2**30)) as phone:
        (reply := HTTPResponse(phone)).begin()
        assert (reply.status, b"limit of 1 MB" in reply.read()) == (413, True)
