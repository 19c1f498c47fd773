"""What a program may say of a table or of an entrant."""

from typing import TypedDict

from referee.fault_codes import Code
from referee.formats.reading import Node, read
from referee.formats.tournament_rounds import id_at, optional_list
from referee.formats.tournaments import fixed_table_at, rounds_at
from referee.tournaments.records import TOTALS, Table

Entered = tuple[dict[int, int], set[int], int | None]
"""The totals by entrant, those who forfeit, and a winner if one is named."""


class EntrantChange(TypedDict, total=False):
    withdrawn: bool
    fixed_table: int | None
    sits_out: tuple[int, ...]


def read_result(data: object, table: Table) -> Entered:
    return read(data, lambda node: _result_at(node, table))


def _result_at(node: Node, table: Table) -> Entered:
    """Forfeits that are not named stay, unless there is a total for everyone."""
    node.fields(("totals", "forfeits", "winner"))
    totals = [item.number(TOTALS) for item in optional_list(node["totals"], 4)]
    absent = {id_at(item, set(table.entrants)) for item in optional_list(node["forfeits"], 4)}
    if not node["forfeits"].given and len(totals) < len(table.entrants) and table.present[1:]:
        absent = set(table.absent)
    present = [entrant for entrant in table.entrants if entrant not in absent]
    due = len(present) if present[1:] else 0
    if len(totals) != due and (totals or not node["forfeits"].value):
        node["totals"].refuse(Code.TOTAL_PER_PLAYER, count=due)
    winner = id_at(node["winner"], set(present)) if node["winner"].given else None
    return dict(zip(present, totals, strict=False)), absent, winner


def read_entrant_change(data: object) -> EntrantChange:
    return read(data, _change_at)


def _change_at(node: Node) -> EntrantChange:
    node.fields(("withdrawn", "fixed_table", "sits_out"))
    change = EntrantChange()
    if node["withdrawn"].present:
        change["withdrawn"] = node["withdrawn"].one_of((False, True))
    if node["fixed_table"].present:
        change["fixed_table"] = fixed_table_at(node["fixed_table"])
    if node["sits_out"].present:
        change["sits_out"] = rounds_at(node["sits_out"])
    return change
