"""Which of a sheet's results a club has already.

Each of the club's matches stands for one row at most. So two like rows both count, and a sheet
that has grown adds only what is new.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence

from referee.seating import by_seat
from scoring.clubs.history import PastResult
from scoring.sheets.results.cells import without_guest_mark
from scoring.sheets.results.readings import Result

_UNKNOWN = "?"


class ClubsOwn:
    def __init__(self, results: Iterable[PastResult]) -> None:
        # Three ways to know a match: by whom it counts for, by the names that it was played
        # under, and, where a name has been erased since, by the other members alone.
        self._ways: list[dict[Hashable, list[int]]] = [defaultdict(list) for _ in range(3)]
        for number, result in enumerate(results):
            for way, people in zip(self._ways, _people_of_match(result), strict=False):
                way[_key(result, people)].append(number)

    def repeats(self, results: Mapping[int, Result], members: Mapping[str, int]) -> set[int]:
        """Their places. `members` are by name in lower case."""
        repeated: set[int] = set()
        taken: set[int] = set()
        for index, way in enumerate(self._ways):
            if not way:
                continue
            unused = {key: [n for n in alike if n not in taken] for key, alike in way.items()}
            for place, result in results.items():
                if place in repeated:
                    continue
                if alike := unused.get(_key(result, _people_of_row(result, members)[index])):
                    taken.add(alike.pop())
                    repeated.add(place)
        return repeated


def _people_of_match(result: PastResult) -> list[list[str]]:
    seats = by_seat(result.sides)
    names = [without_guest_mark(seat.played_as).casefold() for seat in seats]
    members = [None if not seat.member or seat.member.erased else seat.member.id for seat in seats]
    has_erased = any(seat.member and seat.member.erased for seat in seats)
    return _three_ways(names, members)[: 3 if has_erased else 2]


def _people_of_row(result: Result, members: Mapping[str, int]) -> list[list[str]]:
    names = [name.casefold() for name in by_seat(result.sides)]
    numbers = [None if n in result.guests else members.get(name) for n, name in enumerate(names)]
    return _three_ways(names, numbers)


def _three_ways(names: list[str], members: Sequence[int | None]) -> list[list[str]]:
    """A line break, which no name holds, marks a member's number."""
    numbered = [f"\n{member}" if member else "" for member in members]
    return [
        [number or name for number, name in zip(numbered, names, strict=True)],
        names,
        [number or _UNKNOWN for number in numbered],
    ]


def _key(result: Result | PastResult, people: Sequence[str]) -> str:
    """The same in whatever order the sides and the partners are written."""
    count = len(result.sides)
    totals: Sequence[object] = result.totals or [""] * count
    sides = [f"{sorted(people[n::count])}{totals[n]}{n == result.winner}" for n in range(count)]
    return f"{result.day}{sorted(sides)}"
