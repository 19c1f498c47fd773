"""What a program may say of a table or of an entrant."""

from typing import NamedTuple, TypedDict

from referee.fault_codes import Code
from referee.formats.reading import Node, read
from referee.formats.tournament_entrants import fixed_table_at, rounds_at
from referee.formats.tournament_tables import id_at, optional_list
from referee.tournaments.records import TOTALS, Table


class Entered(NamedTuple):
    totals: dict[int, int]
    absent: set[int]
    winner: int | None
    leg: int | None
    """Of a best of three. None is the whole table."""


class EntrantChange(TypedDict, total=False):
    withdrawn: bool
    fixed_table: int | None
    sits_out: tuple[int, ...]
    arrived: bool


def read_result(data: object, table: Table) -> Entered:
    return read(data, lambda node: _result_at(node, table))


def _result_at(node: Node, table: Table) -> Entered:
    """Forfeits that are not named stay, unless there is a total for everyone."""
    node.fields(("totals", "forfeits", "winner", "match"))
    totals = [item.number(TOTALS) for item in optional_list(node["totals"], 4)]
    absent = {id_at(item, set(table.entrants)) for item in optional_list(node["forfeits"], 4)}
    if not node["forfeits"].given and len(totals) < len(table.sides) and table.present[1:]:
        absent = set(table.absent)
    present = table._replace(absent=tuple(absent & {*table.entrants})).present
    due = len(present) if present[1:] else 0
    if len(totals) != due and (totals or not node["forfeits"].value):
        node["totals"].refuse(Code.TOTAL_PER_PLAYER, count=due)
    playing = {entrant for side in present for entrant in table.side_of(side)}
    winner = id_at(node["winner"], playing) if node["winner"].given else None
    legs = range(1, len(table.legs or [table]) + 1)
    leg = node["match"].number(legs) - 1 if node["match"].given else None
    return Entered(dict(zip(present, totals, strict=False)), absent, winner, leg)


def read_entrant_change(data: object) -> EntrantChange:
    return read(data, _change_at)


def _change_at(node: Node) -> EntrantChange:
    node.fields(("withdrawn", "fixed_table", "sits_out", "arrived"))
    change = EntrantChange()
    if node["withdrawn"].present:
        change["withdrawn"] = node["withdrawn"].one_of((False, True))
    if node["fixed_table"].present:
        change["fixed_table"] = fixed_table_at(node["fixed_table"])
    if node["sits_out"].present:
        change["sits_out"] = rounds_at(node["sits_out"])
    if node["arrived"].present:
        change["arrived"] = node["arrived"].one_of((False, True))
    return change
