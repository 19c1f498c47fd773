"""One table under its tournament's lock and its match's."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from django.shortcuts import get_object_or_404

from referee.fault_codes import Code
from referee.faults import refuse
from referee.tournaments import records
from scoring.matches import services as matches
from scoring.matches.models import Match
from scoring.matches.scorebook import Scorebook
from scoring.tournaments.models import Table, Tournament
from scoring.tournaments.services.changes import locked, log, opened
from scoring.wording.names import stored_name


class Held(NamedTuple):
    tournament: Tournament
    row: Table
    scorebook: Scorebook

    def log(self, kind: str, **details: object) -> None:
        row = self.row
        match = row.leg + 1 if row.best_of > 1 else ""
        log(self.tournament, kind, round=row.round.number, table=row.number, match=match, **details)

    def as_text(self, table: records.Table) -> str:
        listed = self.tournament.entrants.filter(number__in=table.entrants)
        return as_text(table, {entrant.number: str(entrant) for entrant in listed})


@contextmanager
def holding(row: Table, with_book: bool = False) -> Iterator[Held]:
    """`with_book` reads the whole tournament before the lock, for a change that will ask for it."""
    with ExitStack() as stack:
        if with_book:
            now, _ = stack.enter_context(opened(row.round.tournament))
        else:
            now = stack.enter_context(locked(row.round.tournament))
        row = get_object_or_404(Table.objects.select_related("round", "match"), pk=row.pk)
        row.round.tournament = now
        with matches.locked(match_at(row)) as scorebook:
            yield Held(now, row, scorebook)


def match_at(row: Table) -> Match:
    if row.match is None:
        raise refuse(Code.TOURNAMENT_CHANGED)
    return row.match


def as_text(table: records.Table, names: Mapping[int, str]) -> str:
    """The same in every language: a star for the winner, and a cross for a forfeit."""
    totals = table.totals()
    return ", ".join(
        stored_name(names[entrant] + " ✗" * (entrant in table.absent) for entrant in side)
        + (f" {totals[side[0]]}" if side[0] in totals else "")
        + (" ★" if table.winner in side else "")
        for side in table.sides
    )
