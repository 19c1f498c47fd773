"""Which of a sheet's results a club has already.

Each of the club's matches stands for one row at most. So two like rows both count, and a sheet
that has grown adds only what is new.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from enum import Enum, auto
from itertools import product

from referee.seating import by_seat
from scoring.clubs.history import PastResult, Seated
from scoring.sheets.results.cells import without_guest_mark
from scoring.sheets.results.readings import Result

Identity = str
"""Who had a seat: a member's number, a guest's name, or just somebody who has been erased."""

_ERASED: Identity = "erased"


class _Round(Enum):
    """Rows are compared with the matches in rounds, so that the closest fit takes a match first."""

    SAME_PEOPLE = auto()
    OTHER_NAMES = auto()
    """A name may be one that somebody had before. An unknown one may be an erased member's."""
    ANYBODY_ERASED = auto()
    """Even a member's name may be an erased member's, as the name can have come back since."""


class ClubsOwn:
    """The matches that a club has on the days of a sheet."""

    def __init__(self, results: Iterable[PastResult]) -> None:
        self._counts = Counter[str]()
        self._present = defaultdict[date | None, set[Identity]](set)
        self._called = defaultdict[str, set[Identity]](set)
        for result in results:
            seats = by_seat(result.sides)
            identities = [_identity_of(seat) for seat in seats]
            self._counts[_key(result, identities)] += 1
            self._present[result.day].update(identities)
            for seat, identity in zip(seats, identities, strict=True):
                for name in _names_of(seat):
                    self._called[name].add(identity)

    def repeats(self, results: Mapping[int, Result], members: Mapping[str, int]) -> set[int]:
        """Their places. `members` are by name in lower case."""
        repeated: set[int] = set()
        unclaimed = self._counts.copy()
        for this_round in _Round:
            for place, result in results.items():
                if place in repeated or result.day not in self._present:
                    continue
                for identities in product(*self._candidates(result, members, this_round)):
                    key = _key(result, identities)
                    if unclaimed[key]:
                        unclaimed[key] -= 1
                        repeated.add(place)
                        break
        return repeated

    def _candidates(
        self, result: Result, members: Mapping[str, int], this_round: _Round
    ) -> list[list[Identity]]:
        """For each seat of a row, who of those who played on its day it may be."""
        candidates = []
        for seat, name in enumerate(by_seat(result.sides)):
            member = None if seat in result.guests else members.get(name.casefold())
            possible = {_member(member) if member else _guest(name)}
            if this_round is not _Round.SAME_PEOPLE:
                possible.update(self._called.get(name.casefold(), ()))
                if not member or this_round is _Round.ANYBODY_ERASED:
                    possible.add(_ERASED)
            candidates.append(sorted(possible & self._present[result.day]))
        return candidates


def _member(number: int) -> Identity:
    return f"member {number}"


def _guest(name: str) -> Identity:
    return f"guest {name.casefold()}"


def _identity_of(seat: Seated) -> Identity:
    if seat.member is None:
        return _guest(without_guest_mark(seat.played_as))
    return _ERASED if seat.member.erased else _member(seat.member.id)


def _names_of(seat: Seated) -> list[str]:
    earlier_names = seat.member.aliases if seat.member else ()
    return [without_guest_mark(name).casefold() for name in (seat.played_as, *earlier_names)]


def _key(result: Result | PastResult, identities: Sequence[Identity]) -> str:
    """The same in whatever order the sides and the partners are written."""
    count = len(result.sides)
    sides = []
    for number in range(count):
        partners = sorted(identities[number::count])  # partners sit apart, not side by side
        total = result.totals[number] if result.totals else None
        sides.append(f"{partners} {total} {number == result.winner}")
    return f"{result.day} {sorted(sides)}"
