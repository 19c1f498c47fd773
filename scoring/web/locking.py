"""Sharing SQLite's one write lock, so that no table's Save waits for long work."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TypeVar

from django.db import connection, transaction

T = TypeVar("T")

TURN_SECONDS = 0.04
PAUSE_SECONDS = 0.06
"""A writer that waits does not queue, but tries again at intervals. This outlasts the first ten."""


def in_turns(items: Iterable[T], write: Callable[[T], object]) -> None:
    """Writes each item in a transaction, as many to one as fit in a turn."""
    waiting = iter(items)
    for turn, first in enumerate(waiting):
        if turn and connection.vendor == "sqlite":
            time.sleep(PAUSE_SECONDS)
        with transaction.atomic():
            until = time.monotonic() + TURN_SECONDS
            for item in chain([first], waiting):
                write(item)
                if time.monotonic() > until:
                    break


def batches(items: Iterable[T], size: int, weigh: Callable[[T], int] = bool) -> Iterator[list[T]]:
    batch: list[T] = []
    weight = 0
    for item in items:
        batch.append(item)
        if (weight := weight + max(1, weigh(item))) >= size:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


@contextmanager
def one_moment() -> Iterator[None]:
    """Every query inside sees the same state of the database, and holds no writer up."""
    if connection.in_atomic_block:
        yield
        return
    strictly = "" if connection.vendor == "sqlite" else " ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" + strictly)  # Django's own would take the write lock
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
