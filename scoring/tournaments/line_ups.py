"""Which people play for each entrant, round by round."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.seating import by_seat
from referee.tournaments.records import MAX_ROUNDS, EarlierPlayers
from scoring.people.mentions import mention
from scoring.people.who import Who
from scoring.wording.names import stored_name

LATEST = MAX_ROUNDS + 1
"""As a round, it means those who play now."""


class Turn(NamedTuple):
    """One person's time in one of an entrant's places."""

    until: int
    position: int
    who: Who


class LineUps:
    def __init__(self, players: Iterable[tuple[int, int | None, int, int, str]]) -> None:
        """Each of `players` is an entrant's number, then `until`, `position`, person and name."""
        self._turns: dict[int, list[Turn]] = defaultdict(list)
        for entrant, until, position, person, name in players:
            self._turns[entrant].append(Turn(until or LATEST, position, Who(person, name)))

    def people(self, entrant: int, round_number: int = LATEST) -> list[Who]:
        by_position: dict[int, Who] = {}
        for turn in sorted(self._turns[entrant]):
            if turn.until >= round_number:
                by_position.setdefault(turn.position, turn.who)
        return [by_position[position] for position in sorted(by_position)]

    def names(self, entrant: int, round_number: int = LATEST) -> tuple[str, ...]:
        turns = self._turns[entrant]
        if len(turns) == 1:  # a hall has a thousand of these
            return (turns[0].who.name,)
        return tuple(who.name for who in self.people(entrant, round_number))

    def earlier(self, entrant: int) -> tuple[EarlierPlayers, ...]:
        last_rounds = [turn.until for turn in self._turns[entrant] if turn.until != LATEST]
        if not last_rounds:
            return ()
        return tuple(EarlierPlayers(n, self.names(entrant, n)) for n in sorted(set(last_rounds)))

    def by_seat(self, entrants: Sequence[int], round_number: int) -> list[Who]:
        """The people of a match between these entrants: each one's first, then the partners."""
        return list(by_seat([self.people(entrant, round_number) for entrant in entrants]))

    def mention(self, entrant: int, round_number: int = LATEST) -> str:
        return stored_name(map(mention, self.people(entrant, round_number)))

    def mentions(self, entrants: Iterable[int], round_number: int = LATEST) -> str:
        return ", ".join(self.mention(entrant, round_number) for entrant in entrants)
