"""Reading who played a match before its players changed.

A stint is a run of deals between two changes of players. It is named by the revision at which it
began, so a name is never used again after a change is undone, and later stints have higher ones.
The stint that a match is first stored with is 0, and any before that count down from there.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from referee.seating import MOST_PLAYERS, sides_of
from scoring.matches.models import EarlierSeat, Match
from scoring.people.who import Who


class StintPlayers(NamedTuple):
    stint: int
    side_ids: tuple[int, ...]
    people: tuple[Who, ...]
    """By seat."""

    def deals_until_its_end(self, stints_of_deals: Iterable[int]) -> int:
        return sum(stint <= self.stint for stint in stints_of_deals)


def earlier_players(matches: Iterable[Match]) -> dict[int, list[StintPlayers]]:
    """By match id, the first stint first. It takes no query unless some players have changed."""
    changed = [match.pk for match in matches if "earlier" in match.setup]
    found: dict[int, list[StintPlayers]] = defaultdict(list)
    if not changed:
        return found
    seats = defaultdict(list)
    for seat in EarlierSeat.objects.filter(match__in=changed).order_by("stint", "number"):
        seats[seat.match_id, seat.stint].append(seat)
    for (match_id, stint), seated in seats.items():
        side_ids = tuple(dict.fromkeys(seat.side_id for seat in seated))
        found[match_id].append(StintPlayers(stint, side_ids, tuple(seat.who for seat in seated)))
    return found


def record_json(
    match: Match, earlier: Sequence[StintPlayers], stints_of_deals: Sequence[int] = ()
) -> dict[str, Any]:
    """The match's `setup`, with what its rows say of the players put back. It lists no deals."""
    record = {**match.setup, "sides": [list(side) for side in match.sides]}
    record["earlier"] = []
    for setup, players in zip(match.setup.get("earlier", ()), earlier, strict=True):
        sides = sides_of([who.name for who in players.people], len(players.side_ids))
        until = players.deals_until_its_end(stints_of_deals)
        record["earlier"].append({**setup, "sides": list(map(list, sides)), "until": until})
    return record


def side_ids_after(
    so_far: Sequence[Sequence[int]], going_on_from: Sequence[int | None]
) -> list[int]:
    """A side keeps its id, and so its colour. A new one gets the id that has been free the longest.

    `so_far` has the ids of each stint until now.
    """
    before = so_far[-1]
    last_used = {id_: index for index, ids in enumerate(so_far) for id_ in ids}
    kept: list[int | None] = []
    for side in going_on_from:
        kept.append(None if side is None or before[side] in kept else before[side])
    free = [id_ for id_ in range(MOST_PLAYERS) if id_ not in kept]
    free.sort(key=lambda id_: last_used.get(id_, -1))
    return [free.pop(0) if id_ is None else id_ for id_ in kept]
