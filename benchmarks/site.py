"""A real server, with the same database open in this process for setting the scene."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

import django

from tests.events import event_of, played_out
from tests.servers import Server, environment, serving


@contextmanager
def running_site() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server:
        os.environ.update(environment(folder))
        django.setup()
        yield server


def stored_swiss(entrants: int, played: int):
    """With one more round to come, and a target that the load cannot reach."""
    from referee.formats.tournaments import Export
    from scoring.tournaments.transactions import importing

    event = event_of(entrants, rounds=played + 1, target=1000)
    return importing.restore(Export("Benchmark", played_out(event, Random(entrants), played), {}))
