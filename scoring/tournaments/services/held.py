"""One match of a table, under its tournament's lock and its own."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from django.shortcuts import get_object_or_404

from referee.fault_codes import Code
from referee.faults import refuse
from referee.formats.tournament_tables import Call
from referee.tournaments import records
from scoring.matches import services as matches
from scoring.matches.scorebook import Scorebook
from scoring.tournaments.book import read_line_ups
from scoring.tournaments.line_ups import LineUps
from scoring.tournaments.models import Leg, Table, Tournament
from scoring.tournaments.services.changes import locked, log, opened
from scoring.wording.names import stored_name


class Held(NamedTuple):
    tournament: Tournament
    leg: Leg
    scorebook: Scorebook

    @property
    def table(self) -> Table:
        return self.leg.table

    @property
    def round_number(self) -> int:
        return self.leg.table.round.number

    def log(self, kind: str, **details: object) -> None:
        log(self.tournament, kind, **place_of(self.leg), **details)

    def touch_other_legs(self) -> None:
        """Their scoreboards show how the best of three stands, and which match is disputed."""
        if self.table.best_of > 1:
            for leg in self.table.legs.exclude(pk=self.leg.pk).select_related("match"):
                with matches.locked(leg.match) as scorebook:
                    matches.touch(scorebook.match)

    def check_dispute_seen(self, shown: str) -> None:
        """For a change that would end a dispute. `shown` is the leg's mark on the sender's page."""
        if self.leg.call == Call.DISPUTE and shown != self.leg.mark:
            raise refuse(Code.TOURNAMENT_CHANGED)

    def as_text(self, table: records.Table) -> str:
        return as_text(table, read_line_ups(self.tournament, table.entrants), self.round_number)


@contextmanager
def holding(leg: Leg, with_book: bool = False) -> Iterator[Held]:
    """`with_book` reads the whole tournament before the lock, for a change that will ask for it."""
    tournament = leg.table.round.tournament
    with ExitStack() as stack:
        if with_book:
            now, _ = stack.enter_context(opened(tournament))
        else:
            now = stack.enter_context(locked(tournament))
        rows = Leg.objects.select_related("table__round", "match__result")
        leg = get_object_or_404(rows, pk=leg.pk)
        leg.table.round.tournament = now
        with matches.locked(leg.match) as scorebook:
            yield Held(now, leg, scorebook)


def place_of(leg: Leg) -> dict[str, object]:
    """For a line of the log."""
    return {"round": leg.table.round.number, "table": leg.table.number, "match": leg.number_shown}


def as_text(table: records.Table, line_ups: LineUps, round_number: int) -> str:
    """For the log, and the same in every language: a star for the winner, a cross for a forfeit."""
    totals = table.totals()
    texts = []
    for side in table.sides:
        text = stored_name(
            line_ups.mention(entrant, round_number) + (" ✗" if entrant in table.absent else "")
            for entrant in side
        )
        if side[0] in totals:
            text += f" {totals[side[0]]}"
        if table.winner in side:
            text += " ★"
        texts.append(text)
    return ", ".join(texts)
