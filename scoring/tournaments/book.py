"""Reading a stored tournament into the engine's values."""

import json
from collections import defaultdict
from collections.abc import Collection
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from itertools import starmap

from django.shortcuts import get_object_or_404

from referee.formats.reading import read
from referee.formats.tournament_entrants import Door, Wait
from referee.formats.tournament_settings import settings_at
from referee.formats.tournament_tables import Call
from referee.tournaments import records
from referee.tournaments.best_of import of_legs
from referee.tournaments.groups import with_groups
from referee.tournaments.hall import in_the_hall
from scoring.matches.results import MatchResult, Status
from scoring.tournaments.line_ups import LineUps
from scoring.tournaments.models import Penalty, Player, Round, Tournament
from scoring.tournaments.sheet import TournamentSheet
from scoring.tournaments.table_results import table_result
from scoring.web import queries

Numbered = list[tuple[int | None, records.Table]]
Unsettled = dict[tuple[int, int], bool]

_TABLES = """
    SELECT r.number, t.number, l."index", l."call", x.status, CAST(t.entrants AS text),
        t.third_place, t.rests, t.partners, CAST(l.absent AS text), l.decides_table,
        CAST(x.totals AS text), x.winner, x.source
    FROM tournaments_round r
    JOIN tournaments_table t ON t.round_id = r.id
    LEFT JOIN tournaments_leg l ON l.table_id = t.id
    LEFT JOIN matches_result x ON x.match_id = l.match_id
    WHERE r.tournament_id = %s
    ORDER BY r.number, t.slot, l."index"
"""


@dataclass(frozen=True)
class TournamentBook(TournamentSheet):
    """A sheet with its row, through which more can be read."""

    tournament: Tournament
    line_ups: LineUps

    @classmethod
    def of(cls, tournament: Tournament, with_draft: bool = True) -> "TournamentBook":
        line_ups = read_line_ups(tournament)
        entrants, door = _entrants(tournament, line_ups)
        rounds = list(tournament.rounds.order_by("number"))
        tables, unsettled = _tables_by_round(tournament)
        penalties = _penalties(tournament, entrant__waits="")
        now = get_object_or_404(Tournament, pk=tournament.pk)
        if now.revision != tournament.revision:  # it changed between two of these queries
            return cls.of(now, with_draft)

        played = tuple(_round(row, tables[row.number]) for row in rounds if row.published)
        drafts = [_round(row, tables[row.number]) for row in rounds if not row.published]
        play_offs = tuple(
            records.PlayOff(tuple(tied), tuple(through), by_lots)
            for tied, through, by_lots in tournament.play_offs
        )
        settings = read(tournament.settings, settings_at)
        record = with_groups(records.Tournament(settings, entrants, played, penalties, play_offs))
        return cls(
            record=record,
            # A draw's tables are numbered afresh, after any swap or newly fixed table.
            draft=in_the_hall(drafts[0], record) if drafts and with_draft else None,
            has_swaps=bool(rounds) and rounds[-1].swapped,
            clocks={row.number: row.ends_at for row in rounds},
            unsettled=unsettled,
            door=door,
            tournament=tournament,
            line_ups=line_ups,
        )


def read_line_ups(tournament: Tournament, entrants: Collection[int] | None = None) -> LineUps:
    """Of all entrants, or only of those with these numbers."""
    players = Player.objects.filter(entrant__tournament=tournament)
    if entrants is not None:
        players = players.filter(entrant__number__in=entrants, entrant__pair=None)
    return LineUps(players.values_list("entrant__number", "until", "position", "person", "name"))


def _round(row: Round, tables: Numbered) -> records.Round:
    round_ = records.Round(tuple(table for _, table in tables), row.knockout, plan=tuple(row.plan))
    return round_.with_numbers([number for number, _ in tables if number])


def _entrants(
    tournament: Tournament, line_ups: LineUps
) -> tuple[tuple[records.Entrant, ...], Door]:
    rows = tournament.entrants.order_by("seed").values_list(
        "number",
        "withdrawn",
        "sits_out",
        "fixed_table",
        "struck_out",
        "group",
        "waits",
        "arrived",
        named=True,
    )
    listed, waiting, arrived = [], {}, set()
    for row in rows:
        entrant = records.Entrant(
            row.number,
            line_ups.names(row.number),
            row.withdrawn,
            tuple(row.sits_out),
            row.fixed_table,
            row.struck_out,
            row.group,
            line_ups.earlier(row.number),
        )
        if row.waits:
            waiting[entrant] = Wait(row.waits)
        else:
            listed.append(entrant)
        if row.arrived:
            arrived.add(row.number)
    held = _penalties(tournament, entrant__waits__in=Wait) if waiting else ()
    return tuple(listed), Door(tournament.sign_up_open, tournament.cap, waiting, arrived, held)


def _penalties(tournament: Tournament, **whose: object) -> tuple[records.Penalty, ...]:
    given = Penalty.objects.filter(entrant__tournament=tournament, **whose).order_by("pk")
    return tuple(starmap(records.Penalty, given.values_list("entrant__number", "points", "reason")))


def _tables_by_round(tournament: Tournament) -> tuple[defaultdict[int, Numbered], Unsettled]:
    tables = defaultdict[int, Numbered](list)
    unsettled: Unsettled = {}
    for round_, number, leg, call, status, *stored in queries.rows(_TABLES, tournament.pk):
        table = _read_leg(status, *stored)
        if leg:  # a later match of a best of three
            _, earlier = tables[round_].pop()
            table = of_legs([*(earlier.legs or [earlier]), table])
        tables[round_].append((number, table))
        if call == Call.DISPUTE:
            unsettled[round_, number] = True
        elif status == Status.REOPENED:
            unsettled.setdefault((round_, number), False)
    return tables, unsettled


@lru_cache(maxsize=16384)  # after a change, all tables but one are as they were
def _read_leg(
    status: str,
    entrants: str,
    third_place: bool,
    rests: bool,
    partners: bool,
    absent: str | None,
    decides_table: bool,
    totals: str | None,
    winner: int | None,
    source: str,
) -> records.Table:
    table = records.Table(
        tuple(json.loads(entrants)),
        absent=tuple(json.loads(absent or "[]")),
        third_place=bool(third_place),
        rests=bool(rests),
        partners=bool(partners),
    )
    result = MatchResult(tuple(json.loads(totals)), winner, source, status) if totals else None
    return table._replace(result=table_result(table, result, bool(decides_table)))


def recent_book(tournament: Tournament) -> TournamentBook:
    """A whole hall asks for the same one. Within a change, call it before writing anything."""
    # The book keeps a copy of the row, because the caller may go on to change its own.
    return _book_at(copy(tournament), tournament.key, tournament.revision, tournament.changed_at)


@lru_cache(maxsize=4)
def _book_at(tournament: Tournament, *version: object) -> TournamentBook:
    return TournamentBook.of(tournament)
