"""One round of a tournament export."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from referee.fault_codes import Code
from referee.formats.reading import Node
from referee.formats.times import time_at, write_time
from referee.formats.tournament_tables import (
    IDS,
    Leg,
    ReadTable,
    given,
    id_at,
    optional_list,
    table_at,
    write_table,
)
from referee.tournaments import records
from referee.tournaments.records import Round, Settings, Table


class Played(NamedTuple):
    """What goes with a round."""

    legs: Mapping[int, Sequence[Leg]]
    """By the slot of their table."""
    ends_at: datetime | None = None


NOTHING = Played({})


def refuse_repeats(node: Node, ids: list[int]) -> None:
    if len(set(ids)) < len(ids):
        node.refuse(Code.ENTRANT_TWICE)


def round_at(node: Node, ids: set[int], settings: Settings) -> tuple[Round, Played]:
    node.fields(("tables", "byes", "rests", "knockout", "bracket", "ends_at", "plan"))
    found = [table_at(item, ids, settings) for item in node["tables"].items(records.MAX_ENTRANTS)]
    for name in ("byes", "rests"):
        alone = [id_at(item, ids) for item in optional_list(node[name], records.MAX_ENTRANTS)]
        rests = name == "rests" or settings.drawn_partners
        found += [ReadTable(Table((entrant,), rests=rests)) for entrant in alone]
    refuse_repeats(node, [entrant for one in found for entrant in one.table.entrants])
    if node["bracket"].given:
        by_seats = {one.table.entrants: one for one in found}
        slots = [
            tuple(seat.number(IDS) for seat in item.items(4))
            for item in node["bracket"].items(records.MAX_ENTRANTS)
        ]
        if sorted(filter(None, slots)) != sorted(by_seats):
            node["bracket"].refuse(Code.BAD_ROUND)
        found = [by_seats.get(seats, ReadTable(Table(()))) for seats in slots]
    matches = (one for one in found if one.table.is_match)
    numbers = [one.number or place for place, one in enumerate(matches, 1)]
    if len(set(numbers)) < len(numbers):
        node["tables"].refuse(Code.BAD_ROUND)
    places = optional_list(node["plan"], records.MAX_ENTRANTS)
    plan = tuple(id_at(item, ids) if item.given else 0 for item in places)
    if not settings.drawn_partners:
        refuse_repeats(node["plan"], list(filter(None, plan)))
    round_ = Round(tuple(one.table for one in found), node["knockout"].flag(), plan=plan)
    legs = {slot: one.legs for slot, one in enumerate(found)}
    return round_.with_numbers(numbers), Played(legs, time_at(node["ends_at"]))


def write_round(round_: Round, played: Played) -> dict[str, Any]:
    written = stream_round(round_, played)
    return written | {"tables": list(written["tables"])}


def stream_round(round_: Round, played: Played) -> dict[str, Any]:
    """The tables are an iterator."""
    tables, numbers = round_.tables, round_.numbers()
    optional = {
        "bracket": [list(table.entrants) for table in tables if round_.knockout],
        "ends_at": write_time(played.ends_at),
        "plan": [entrant or None for entrant in round_.plan],
    }
    return {
        "tables": (
            {"number": numbers[table.entrants]} | write_table(table, played.legs.get(slot, ()))
            for slot, table in enumerate(tables)
            if table.is_match
        ),
        "byes": [table.entrants[0] for table in tables if table.is_bye],
        "rests": [table.entrants[0] for table in tables if table.rests],
        "knockout": round_.knockout,
        **given(optional),
    }
