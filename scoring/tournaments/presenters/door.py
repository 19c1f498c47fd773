"""Who has signed up, who waits, and who has come."""

from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString

from referee.formats.tournament_entrants import Wait
from referee.seating import Side
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.name_order import alphabetical
from scoring.wording.names import stored_name, whole_names


class Name(NamedTuple):
    id: int
    players: Side
    arrived: bool
    waits: Wait | None = None

    @property
    def name(self) -> SafeString:
        return whole_names(self.players)


class Roll:
    def __init__(self, book: TournamentSheet) -> None:
        self.book, self.door = book, book.door

    @cached_property
    def entered(self) -> list[Name]:
        """In the order of entry."""
        record = self.book.record
        return [Name(e, record.by_id[e].players, e in self.door.arrived) for e in record.active]

    @cached_property
    def waiting(self) -> list[Name]:
        return [
            Name(entrant.id, entrant.players, entrant.id in self.door.arrived, why)
            for entrant, why in self.door.waiting.items()
        ]

    def removable(self) -> list[Name]:
        return [name for name in self.entered if name.id not in self.book.record.drawn]

    def everyone(self) -> list[Name]:
        return sorted(
            self.entered + self.waiting, key=lambda one: alphabetical(stored_name(one.players))
        )

    def only(self, entrant: int) -> list[Name]:
        return [name for name in self.entered + self.waiting if name.id == entrant]

    def waiting_as(self, entrant: int) -> tuple[str, int] | None:
        """Their name, and their place in the line. One who was left out has none."""
        places = {id_: place for place, id_ in enumerate(self.queue(), 1)}
        return next(
            ((w.name, places.get(entrant, 0)) for w in self.waiting if w.id == entrant), None
        )

    def here(self) -> int:
        return sum(name.arrived for name in self.entered)

    def queue(self) -> list[int]:
        return [name.id for name in self.waiting if name.waits is Wait.NO_ROOM]

    def at_the_door(self) -> list[Name]:
        """Those on the waiting list who have come, while they can still enter."""
        return [name for name in self.waiting if name.arrived and self.book.takes_entrants]

    def is_full(self) -> bool:
        return not self.book.room or bool(self.queue())
