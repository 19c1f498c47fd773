"""A real server, with the same database open in this process for setting the scene."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import django

from tests.servers import Server, environment, serving
from tests.tournaments import played_out, tournament_of


@contextmanager
def running_site(**env: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder, serving(folder, **env) as server:
        os.environ.update(environment(folder))
        django.setup()
        yield server


def megabytes(server: Server) -> float:
    """The proportional set size of the server and all its processes. Linux only."""
    total = 0
    for pid in server.processes():
        with suppress(OSError, TypeError):  # it has just ended
            total += int(
                re.search(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]
            )
    return total / 1000


def peak_megabytes(server: Server) -> float:
    """The most that any one of its processes has held. Linux only."""
    peaks = []
    for pid in server.processes():
        with suppress(OSError, TypeError):  # it has just ended
            status = Path(f"/proc/{pid}/status").read_text()
            peaks.append(int(re.search(r"VmHWM:\s+(\d+)", status)[1]))
    return max(peaks) / 1000


def cpu_seconds(server: Server) -> float:
    stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2] for pid in server.processes())
    return sum(int(n) for stat in stats for n in stat.split()[11:13]) / os.sysconf("SC_CLK_TCK")


def stored_swiss(entrants: int, played: int, table_size: int = 2, **more):
    """With one more round to come, and a target that the load cannot reach."""
    from referee.formats.tournaments import Export
    from scoring.tournaments.services import importing

    tournament = tournament_of(
        entrants, rounds=played + 1, target=1000, table_size=table_size, **more
    )
    return importing.restore(
        Export("Benchmark", played_out(tournament, Random(entrants), played), ())
    )
