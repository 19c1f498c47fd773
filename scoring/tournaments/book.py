"""Reading a stored tournament into the engine's values."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import starmap

from django.db.models import Q, TextField
from django.db.models.functions import Cast
from django.shortcuts import get_object_or_404

from referee.formats.reading import read
from referee.formats.tournament_entrants import Door, Wait
from referee.formats.tournament_settings import settings_at
from referee.formats.tournament_tables import Call
from referee.tournaments import records
from referee.tournaments.best_of import of_legs
from referee.tournaments.groups import with_groups
from referee.tournaments.hall import in_the_hall
from scoring.tournaments.models import Penalty, Round, Table, Tournament
from scoring.tournaments.sheet import TournamentSheet


@dataclass(frozen=True)
class TournamentBook(TournamentSheet):
    """A sheet with its row, through which more can be read."""

    tournament: Tournament

    @classmethod
    def of(cls, tournament: Tournament) -> "TournamentBook":
        entrants, door = _entrants(tournament)
        rounds = list(tournament.rounds.order_by("number"))
        tables = _tables_by_round(tournament)
        penalties = _penalties(tournament, entrant__waits="")
        unsettled = _unsettled(tournament)
        if (now := get_object_or_404(Tournament, pk=tournament.pk)).revision != tournament.revision:
            return cls.of(now)  # it changed between two of these queries
        drawn = [(row.published, _round(row, tables[row.pk])) for row in rounds]
        played = tuple(round_ for published, round_ in drawn if published)
        play_offs = tuple(
            records.PlayOff(tuple(tied), tuple(through), by_lots)
            for tied, through, by_lots in tournament.play_offs
        )
        settings = read(tournament.settings, settings_at)
        record = with_groups(records.Tournament(settings, entrants, played, penalties, play_offs))
        return cls(
            record,
            # A draw's tables are numbered afresh, after any swap or newly fixed table.
            next((in_the_hall(round_, record) for public, round_ in drawn if not public), None),
            {row.number: row.ends_at for row in rounds},
            unsettled,
            door,
            tournament,
        )


Numbered = list[tuple[int | None, records.Table]]


def _round(row: Round, tables: Numbered) -> records.Round:
    round_ = records.Round(tuple(table for _, table in tables), row.knockout, plan=tuple(row.plan))
    return round_.with_numbers([number for number, _ in tables if number])


def _unsettled(tournament: Tournament) -> dict[tuple[int, int], bool]:
    doubted = Q(call=Call.DISPUTE) | Q(result__isnull=False, match__confirmed=False)
    rows = Table.objects.filter(doubted, round__tournament=tournament).order_by("pk")
    found = rows.values_list("round__number", "number", "call")
    return {(round_, number or 0): call == Call.DISPUTE for round_, number, call in found}


def _entrants(tournament: Tournament) -> tuple[tuple[records.Entrant, ...], Door]:
    rows = tournament.entrants.order_by("seed")
    listed, waiting, arrived = [], {}, set()
    for waits, has_come, id_, players, gone, away, *rest in rows.values_list(
        "waits", "arrived", "number", *records.Entrant._fields[1:]
    ):
        entrant = records.Entrant(id_, tuple(players), gone, tuple(away), *rest)
        if waits:
            waiting[entrant] = Wait(waits)
        else:
            listed.append(entrant)
        if has_come:
            arrived.add(id_)
    held = _penalties(tournament, entrant__waits__in=Wait) if waiting else ()
    return tuple(listed), Door(tournament.sign_up_open, tournament.cap, waiting, arrived, held)


def _penalties(tournament: Tournament, **whose: object) -> tuple[records.Penalty, ...]:
    given = Penalty.objects.filter(entrant__tournament=tournament, **whose).order_by("pk")
    return tuple(starmap(records.Penalty, given.values_list("entrant__number", "points", "reason")))


def _tables_by_round(tournament: Tournament) -> defaultdict[int, Numbered]:
    tables = defaultdict[int, Numbered](list)
    rows = Table.objects.filter(round__tournament=tournament).order_by("slot", "leg")
    texts = (Cast(name, TextField()) for name in Table.FIELDS[:3])
    found = rows.values_list("round_id", "number", "leg", *texts, *Table.FIELDS[3:])
    for round_id, number, leg, *stored in found:
        table = _read_table(*stored)
        if leg:
            _, earlier = tables[round_id].pop()
            table = of_legs([*(earlier.legs or [earlier]), table])
        tables[round_id].append((number, table))
    return tables


@lru_cache(maxsize=16384)  # after a change, all tables but one are as they were
def _read_table(seats: str, result: str | None, absent: str, *flags: bool) -> records.Table:
    decided = json.loads(result or "null")
    return Table.from_fields(json.loads(seats), decided, json.loads(absent), *flags)


def recent_book(tournament: Tournament) -> TournamentBook:
    """A whole hall asks for the same one. Within a change, call it before writing anything."""
    return _book_at(tournament, tournament.key, tournament.revision, tournament.changed_at)


@lru_cache(maxsize=4)
def _book_at(tournament: Tournament, *version: object) -> TournamentBook:
    return TournamentBook.of(tournament)
