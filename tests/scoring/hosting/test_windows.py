"""Serving as on Windows, with its faults injected."""

import signal
import sys

import pytest

from tests import marks
from tests.records import record
from tests.scoring.hosting.test_automatic_backups import matches_in_copies
from tests.servers import serving

pytestmark = [pytest.mark.sqlite, marks.posix]

LIKE_WINDOWS = [sys.executable, "-m", "tests.scoring.hosting.like_windows"]


@pytest.mark.parametrize("stop", ["SIGUSR1", "SIGTERM"], ids=["closed window", "signal"])
def test_it_goes_on_after_resets_and_backs_up_when_it_stops(tmp_path, stop):
    with serving(tmp_path, LIKE_WINDOWS) as server:
        for _ in range(2):
            with pytest.raises(ConnectionError):
                server.request("GET", "/healthz")
        server.new_match(record())
        server.new_match(record())
        server.process.send_signal(getattr(signal, stop))
        assert server.process.wait(30) == 0
    assert matches_in_copies(tmp_path)[-1] == 2
    assert "Traceback" not in server.log.read_text()
