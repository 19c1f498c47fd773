"""How the apps that show a person's name take part in changing it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from enum import IntEnum
from typing import NamedTuple


class NameChange(NamedTuple):
    people: Collection[int]
    name: str
    was: str | None
    """The spelling that is changed. None when every name is erased."""

    @property
    def erases(self) -> bool:
        return self.was is None


class LockOrder(IntEnum):
    """Every transaction takes its locks in this order, so that two cannot wait for each other."""

    TOURNAMENTS = 1
    MATCHES = 2
    CLUB = 3
    POCKET = 4


Participant = Callable[[NameChange], AbstractContextManager[None]]
_participants: dict[LockOrder, Participant] = {}


def around_name_change(order: LockOrder) -> Callable[[Participant], Participant]:
    """Registers a context manager, which locks an app's rows and then marks them as changed."""

    def register(participant: Participant) -> Participant:
        _participants[order] = participant
        return participant

    return register


@contextmanager
def changing_name(change: NameChange) -> Iterator[None]:
    with ExitStack() as stack:
        for order in sorted(_participants):
            stack.enter_context(_participants[order](change))
        yield
