"""Who plays a match, and who played it before the players changed."""

from typing import Any

from referee.fault_codes import Code
from referee.formats.deals import points_at
from referee.formats.reading import Node
from referee.games import GAMES
from referee.games.options import Value
from referee.games.rules import Rules
from referee.score.matches import MAX_CHANGES, MAX_NAME_LENGTH, Record, Stint
from referee.seating import MOST_PLAYERS, Sides, by_seat, line_ups

_FIELDS = ("sides", "first_dealer", "next_dealer", "start_totals", "sweeps", "until", "carried")


def sides_at(node: Node, most: int) -> Sides:
    sides = node.items(most) if isinstance(node.value, list) and len(node.value) <= most else []
    if tuple(len(s.value) if isinstance(s.value, list) else 0 for s in sides) not in line_ups(most):
        node.refuse(Code.BAD_SIDES, limit=most)
        return ()
    return tuple(tuple(name.name(MAX_NAME_LENGTH) for name in side.items(2)) for side in sides)


def start_at(node: Node, sides: Sides) -> dict[str, Any]:
    """The dealers and starting totals, which a record and each of its earlier stints have."""
    seats = range(len(by_seat(sides)) or MOST_PLAYERS)
    totals = points_at(node["start_totals"], len(sides)) if sides else ()
    return {
        "first_dealer": node["first_dealer"].number(seats) if node["first_dealer"].given else 0,
        "next_dealer": node["next_dealer"].number(seats) if node["next_dealer"].given else None,
        "start_totals": totals if any(totals) else (),
    }


def earlier_at(node: Node, rules: Rules, last_sides: Sides, deals: int) -> tuple[Stint, ...]:
    """`deals` is how many the record lists."""
    items = node.items(MAX_CHANGES, Code.TOO_MANY_CHANGES) if node.given else []
    sides = [sides_at(item["sides"], rules.pack.most_players) for item in items]
    stints: list[Stint] = []
    for item, own, following in zip(items, sides, [*sides[1:], last_sides], strict=False):
        item.fields(_FIELDS)
        stint = Stint(
            sides=own,
            sweeps=_sweeps_at(item["sweeps"], rules),
            until=item["until"].number(range(stints[-1].until if stints else 0, deals + 1)),
            carried=_carried_at(item["carried"], len(own), len(following)),
            **start_at(item, own),
        )
        stints.append(stint)
    return tuple(stints)


def _sweeps_at(node: Node, rules: Rules) -> Value:
    for option in GAMES[rules.game].options:
        if option.name == "sweeps" and node.given:
            return node.one_of(option.values)
    return rules.options.get("sweeps")


def _carried_at(node: Node, sides: int, following: int) -> tuple[int | None, ...]:
    if not (sides and following):  # they have been refused already
        return ()
    if isinstance(node.value, list) and len(node.value) != following:
        node.refuse(Code.NUMBER_PER_SIDE, count=following)
        return ()
    items = node.items(following)
    return tuple(item.number(range(sides)) if item.given else None for item in items)


def write_start(stint: Record | Stint) -> dict[str, Any]:
    written: dict[str, Any] = {
        "sides": [list(side) for side in stint.sides],
        "first_dealer": stint.first_dealer,
    }
    if stint.next_dealer is not None:
        written["next_dealer"] = stint.next_dealer
    if stint.start_totals:
        written["start_totals"] = list(stint.start_totals)
    return written


def write_stint(stint: Stint) -> dict[str, Any]:
    ended = {"sweeps": stint.sweeps, "until": stint.until, "carried": list(stint.carried)}
    return write_start(stint) | ended
