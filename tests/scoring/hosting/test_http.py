"""Clients that speak more of HTTP than a browser does, or less."""

import json
import subprocess

import pytest

from tests import marks
from tests.records import TEN_NIL, record
from tests.scoring.hosting.test_stalls import large_file, rest_of, sent
from tests.servers import serving

pytestmark = pytest.mark.sqlite  # the database makes no difference

BODY = json.dumps(record(deals=[TEN_NIL])).encode()
OFFER = (
    b"POST /api/v1/score HTTP/1.1\r\nHost: localhost\r\n"
    b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
)
WITH_LENGTH = OFFER + b"Content-Length: %d\r\n\r\n%s" % (len(BODY), BODY)
IN_CHUNKS = OFFER + b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (len(BODY), BODY)
LAST = WITH_LENGTH.replace(b"Connection: ", b"Connection: close, ")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), KASINO_WORKERS="1") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def test_requests_in_a_row_that_offer_http2_keep_their_bodies(server):
    with sent(server, WITH_LENGTH + IN_CHUNKS + LAST) as program:
        replies = rest_of(program)
    assert (replies.count(b"HTTP/1.1 200"), replies.count(b"[10, 0]") >= 3) == (3, True)


def test_a_body_may_come_after_the_offer(server):
    head = LAST.removesuffix(BODY).replace(b"Host:", b"Expect: 100-continue\r\nHost:")
    with sent(server, head) as program:
        assert program.recv(25) == b"HTTP/1.1 100 Continue\r\n\r\n"
        program.sendall(BODY)
        assert rest_of(program).startswith(b"HTTP/1.1 200")


@marks.needs("curl")
def test_curl_with_http2(server):
    options = ["--http2", "--silent", "--noproxy", "*", "--data-binary", "@-"]
    command = ["curl", *options, f"{server.url}/api/v1/score"]
    done = subprocess.run(command, input=BODY, capture_output=True)
    assert done.stdout == server.request("POST", "/api/v1/score", BODY)[1]


def test_a_connect_with_an_offer_is_refused(server):
    head = b"CONNECT localhost:%d HTTP/1.1\r\nConnection: upgrade\r\nUpgrade: h2c\r\n\r\n"
    with sent(server, head % server.port) as program:
        assert rest_of(program).startswith(b"HTTP/1.1 400")


def test_an_http_1_0_client_gets_no_chunks(server):
    desk = server.new_tournament(4)
    downloads = [f"{desk}tournament.json", f"{desk}tournament.xlsx", large_file()]
    for path in ["/", "/rules", "/nothing/", large_file() + "x", *downloads]:
        for host in ("localhost", "unknown.example"):
            with sent(server, f"GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n".encode()) as program:
                head, _, body = rest_of(program).partition(b"\r\n\r\n")
            assert b"chunked" not in head, path
            assert b"content-length: %d" % len(body) in head.lower().split(b"\r\n"), path
