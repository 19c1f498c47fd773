"""Reading a stored tournament into the engine's values."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import TextField
from django.db.models.functions import Cast
from django.shortcuts import get_object_or_404

from referee.formats.reading import read
from referee.formats.tournament_settings import settings_at
from referee.tournaments import records
from referee.tournaments.records import Result
from scoring.tournaments.models import Penalty, Table, Tournament
from scoring.tournaments.sheet import TournamentSheet


@dataclass(frozen=True)
class TournamentBook(TournamentSheet):
    """A sheet with its row, through which more can be read."""

    tournament: Tournament

    @classmethod
    def of(cls, tournament: Tournament) -> "TournamentBook":
        listed = tournament.entrants.order_by("seed").values_list("number", "players", "withdrawn")
        entrants = tuple(
            records.Entrant(id_, tuple(players), gone) for id_, players, gone in listed
        )
        rounds = list(tournament.rounds.order_by("number"))
        tables = _tables_by_round(tournament)
        given = Penalty.objects.filter(entrant__tournament=tournament).order_by("pk")
        penalties = tuple(
            records.Penalty(*row)
            for row in given.values_list("entrant__number", "points", "reason")
        )
        if (now := get_object_or_404(Tournament, pk=tournament.pk)).revision != tournament.revision:
            return cls.of(now)  # it changed between two of these queries
        drawn = [
            (row.published, records.Round(tuple(tables[row.pk]), row.knockout)) for row in rounds
        ]
        played = tuple(round_ for published, round_ in drawn if published)
        return cls(
            records.Tournament(read(tournament.settings, settings_at), entrants, played, penalties),
            next((round_ for published, round_ in drawn if not published), None),
            {row.number: row.ends_at for row in rounds},
            tournament,
        )


def _tables_by_round(tournament: Tournament) -> defaultdict[int, list[records.Table]]:
    tables = defaultdict(list)
    rows = Table.objects.filter(round__tournament=tournament).order_by("slot")
    texts = (Cast(name, TextField()) for name in ("entrants", "result", "absent"))
    for round_id, *stored in rows.values_list("round_id", *texts, "third_place", "rests"):
        tables[round_id].append(_read_table(*stored))
    return tables


@lru_cache(maxsize=16384)  # after a change, all tables but one are as they were
def _read_table(seats: str, result: str | None, absent: str, *flags: bool) -> records.Table:
    found = json.loads(result or "null")
    decided = found and Result(found["winner"], tuple(found["totals"]), found["from_paper"])
    return records.Table(tuple(json.loads(seats)), decided, tuple(json.loads(absent)), *flags)


def recent_book(tournament: Tournament) -> TournamentBook:
    """A whole hall asks for the same one. Within a change, call it before writing anything."""
    return _book_at(tournament, tournament.key, tournament.revision, tournament.changed_at)


@lru_cache(maxsize=4)
def _book_at(tournament: Tournament, *version: object) -> TournamentBook:
    return TournamentBook.of(tournament)
