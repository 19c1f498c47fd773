"""The tournament export."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from referee.fault_codes import Code
from referee.faults import refuse_any
from referee.formats.reading import Node, read
from referee.formats.records import is_format, record_at, write_record
from referee.formats.tournament_settings import settings_at, write_settings
from referee.score.matches import MAX_NAME_LENGTH, Record
from referee.tournaments import records
from referee.tournaments.knockout import is_final
from referee.tournaments.records import Entrant, Penalty, Result, Round, Settings, Table, Tournament
from referee.tournaments.standings import standings

FORMAT = "kasino-referee/tournament"
VERSION = 1
MAX_REASON_LENGTH = 200

_IDS = range(1, 10**6)
_MOST_LINES = 10**6
_LONGEST_NOTE = 10**5
_FIELDS = ("format", "version", "name", "settings", "entrants", "rounds", "penalties", "standings")
_TABLE_FIELDS = ("entrants", "winner", "match", "totals", "forfeits", "from_paper", "third_place")


class LogLine(NamedTuple):
    at: str
    kind: str
    details: Mapping[str, str]


class Export(NamedTuple):
    name: str
    tournament: Tournament
    matches: Mapping[tuple[int, int], Record]
    """By the index of the round, and of the table in it."""
    log: tuple[LogLine, ...] = ()


def read_export(data: object) -> Export:
    """The standings in it are not read: they follow from the rest."""
    return read(data, _export_at)


def _export_at(node: Node) -> Export:
    if is_format(node, FORMAT, VERSION):
        node.fields((*_FIELDS, "log"))
    refuse_any(node.faults)
    settings, name = settings_at(node["settings"]), node["name"].name(MAX_NAME_LENGTH)
    listed = node["entrants"].items(records.MAX_ENTRANTS, Code.TOO_MANY_ENTRANTS)
    entrants = tuple(_entrant_at(item, settings) for item in listed)
    _refuse_repeats(node["entrants"], [entrant.id for entrant in entrants])
    refuse_any(node.faults)  # the rounds can be read only against these

    ids = {entrant.id for entrant in entrants}
    rounds: list[Round] = []
    matches: dict[tuple[int, int], Record] = {}
    for index, item in enumerate(node["rounds"].items(records.MAX_ROUNDS)):
        round_, played = _round_at(item, ids, settings)
        if not _may_follow(round_, rounds[-1] if rounds else None, settings):
            item.refuse(Code.BAD_ROUND)
        rounds.append(round_)
        matches |= {(index, slot): record for slot, record in played.items()}
    penalties = tuple(_penalty_at(item, ids) for item in _optional_list(node["penalties"]))
    log = tuple(map(_log_line_at, _optional_list(node["log"])))
    return Export(name, Tournament(settings, entrants, tuple(rounds), penalties), matches, log)


def _optional_list(node: Node, most: int = _MOST_LINES) -> Sequence[Node]:
    return node.items(most) if node.given else []


def _refuse_repeats(node: Node, ids: list[int]) -> None:
    if len(set(ids)) < len(ids):
        node.refuse(Code.ENTRANT_TWICE)


def _id_at(node: Node, ids: set[int]) -> int:
    earlier = len(node.faults)
    if (entrant := node.number(_IDS)) not in ids and len(node.faults) == earlier:
        node.refuse(Code.UNKNOWN_ENTRANT)
    return entrant


def _entrant_at(node: Node, settings: Settings) -> Entrant:
    node.fields(("id", "name", "players", "withdrawn"))
    players = tuple(player.name(MAX_NAME_LENGTH) for player in node["players"].items(2))
    if len(players) != 1 + settings.pairs:
        node["players"].refuse(Code.PLAYERS_PER_ENTRANT, count=1 + settings.pairs)
    return Entrant(node["id"].number(_IDS), players, node["withdrawn"].flag())


def _round_at(node: Node, ids: set[int], settings: Settings) -> tuple[Round, dict[int, Record]]:
    node.fields(("tables", "byes", "rests", "knockout", "bracket"))
    found = [_table_at(item, ids, settings) for item in node["tables"].items(records.MAX_ENTRANTS)]
    for name in ("byes", "rests"):
        alone = [_id_at(item, ids) for item in _optional_list(node[name], records.MAX_ENTRANTS)]
        found += [(Table((entrant,), rests=name == "rests"), None) for entrant in alone]
    _refuse_repeats(node, [entrant for table, _ in found for entrant in table.entrants])
    if node["bracket"].given:
        by_seats = {table.entrants: (table, record) for table, record in found}
        slots = [
            tuple(seat.number(_IDS) for seat in item.items(4))
            for item in node["bracket"].items(records.MAX_ENTRANTS)
        ]
        if sorted(filter(None, slots)) != sorted(by_seats):
            node["bracket"].refuse(Code.BAD_ROUND)
        found = [by_seats.get(seats, (Table(()), None)) for seats in slots]
    played = {slot: record for slot, (_, record) in enumerate(found) if record}
    return Round(tuple(table for table, _ in found), node["knockout"].flag()), played


def _may_follow(round_: Round, last: Round | None, settings: Settings) -> bool:
    """What drawing the round after it relies on."""
    slots = sum(not table.third_place for table in round_.tables)
    if not any(table.entrants for table in round_.tables) or (last and is_final(last)):
        return False
    if any(table.third_place for table in round_.tables) and not is_final(round_):
        return False
    if not round_.knockout:
        after_knockout = settings.system is records.System.KNOCKOUT or (last and last.knockout)
        return not after_knockout and all(table.entrants for table in round_.tables)
    return settings.has_knockout and (settings.table_size > 2 or slots.bit_count() == 1)


def _table_at(node: Node, ids: set[int], settings: Settings) -> tuple[Table, Record | None]:
    node.fields(_TABLE_FIELDS)
    earlier = len(node.faults)
    seats = tuple(_id_at(item, ids) for item in node["entrants"].items(4))
    absent = tuple(_id_at(item, set(seats)) for item in _optional_list(node["forfeits"], 4))
    table = Table(seats, None, absent, node["third_place"].flag())
    winner = _id_at(node["winner"], set(table.present)) if node["winner"].given else None
    totals = tuple(item.number(records.TOTALS) for item in _optional_list(node["totals"], 4))
    record = record_at(node["match"]) if node["match"].given else None
    if winner is not None or not table.present:
        table = table._replace(result=Result(winner, totals, node["from_paper"].flag()))
    played = len(table.present) if table.result and len(table.present) > 1 else 0
    sound = (
        2 <= len(seats) <= (2 if settings.table_size == 2 else 4)
        and len(totals) == played
        and (table.result or len(table.present) > 1)
        and (record is None or len(record.sides) <= len(seats))
    )
    if not sound and len(node.faults) == earlier:
        node.refuse(Code.BAD_TABLE)
    return table, record


def _penalty_at(node: Node, ids: set[int]) -> Penalty:
    node.fields(Penalty._fields)
    points, reason = node["points"].number(records.PENALTIES), node["reason"]
    return Penalty(_id_at(node["entrant"], ids), points, reason.name(MAX_REASON_LENGTH))


def _log_line_at(node: Node) -> LogLine:
    node.fields(LogLine._fields)
    details = node["details"]
    names = list(details.value)[:20] if isinstance(details.value, dict) else []
    details.fields([name for name in names if name.isascii() and name.isidentifier()])
    noted = {name: details[name].text(_LONGEST_NOTE) for name in names}
    return LogLine(node["at"].text(40), node["kind"].text(40), noted)


def write_export(export: Export) -> dict[str, Any]:
    tournament = export.tournament
    return {
        "format": FORMAT,
        "version": VERSION,
        "name": export.name,
        "settings": write_settings(tournament.settings),
        "entrants": [
            {"id": id_, "name": " & ".join(players), "players": [*players], "withdrawn": withdrawn}
            for id_, players, withdrawn in tournament.entrants
        ],
        "rounds": [_write_round(export, index) for index in range(len(tournament.rounds))],
        "penalties": [penalty._asdict() for penalty in tournament.penalties],
        "standings": [
            {"entrant": line.entrant, "place": line.place, "wins": line.wins, "score": line.score}
            for line in standings(tournament)
        ],
        "log": [line._asdict() for line in export.log],
    }


def _write_round(export: Export, index: int) -> dict[str, Any]:
    tables, knockout = export.tournament.rounds[index]
    return {
        "tables": [
            _write_table(table, export.matches.get((index, slot)))
            for slot, table in enumerate(tables)
            if table.is_match
        ],
        "byes": [table.entrants[0] for table in tables if table.is_bye],
        "rests": [table.entrants[0] for table in tables if table.rests],
        "knockout": knockout,
        **({"bracket": [list(table.entrants) for table in tables]} if knockout else {}),
    }


def _write_table(table: Table, record: Record | None) -> dict[str, Any]:
    return {
        "entrants": list(table.entrants),
        "winner": table.winner,
        "match": write_record(record) if record and (record.deals or record.start_totals) else None,
        "totals": list(table.totals().values()),
        "forfeits": list(table.absent),
        "from_paper": bool(table.result and table.result.from_paper),
        "third_place": table.third_place,
    }
