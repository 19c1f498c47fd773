"""A tournament as spreadsheet rows, and whole."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from referee import read_record
from referee.formats.tournament_rounds import Played, TableState
from referee.formats.tournaments import Export, LogLine
from referee.score.matches import Record
from referee.tournaments.standings import placing_points, points_per_unit
from scoring.matches.models import Entry
from scoring.tournaments.book import TournamentBook, recent_book
from scoring.tournaments.logbook import log_of
from scoring.tournaments.models import Table, Tournament
from scoring.tournaments.presenters.charts import SHARES, Standings, figure
from scoring.tournaments.presenters.seatings import TableLine
from scoring.web.downloads import Cell
from scoring.web.locking import one_moment
from scoring.wording.tournaments import TIE_BREAK_NAMES


def standings_rows(book: TournamentBook) -> list[list[Cell]]:
    shown = Standings(book)
    notes = shown.notes()
    headings = [f"{TIE_BREAK_NAMES[t]}{' %' if t in SHARES else ''}" for t in shown.tie_breaks]
    rows: list[list[Cell]] = [
        [_("Place"), _("Name"), shown.score_name(), *headings, _("Penalty"), _("Note")]
    ]
    for line in book.standings:
        note = ", ".join(notes[line.entrant]) or None
        figures = [figure(line, tie_break) for tie_break in shown.tie_breaks]
        rows.append(
            [line.place, book.names[line.entrant], line.score, *figures, line.penalty, note]
        )
    return rows


def results_rows(book: TournamentBook) -> list[list[Cell]]:
    """One row for each entrant in each round, which suits any size of table."""
    unit = points_per_unit(book.settings)
    rows: list[list[Cell]] = [
        [_("Round"), _("Table"), _("Name"), _("Total"), Standings(book).score_name(), _("Note")]
    ]
    for number, round_ in enumerate(book.counted.rounds, 1):
        numbers = round_.numbers()
        for table in round_.tables:
            totals, points = table.totals(), placing_points(table)
            state, at = TableLine(number, None, table, []).state(), numbers.get(table.entrants)
            for entrant in table.entrants:
                earned = None if table.is_open else points.get(entrant, 0) // unit
                walkover = table.is_match and entrant == table.winner and not totals
                note = (
                    _("Forfeit")
                    if entrant in table.absent
                    else _("walkover")
                    if walkover
                    else state
                )
                if table.is_void or entrant in table.struck:
                    note = _("Struck out")
                elif (number, at) in book.unsettled:
                    note = _("Being checked")
                note = f"{_('For third place')}: {note}" if table.third_place else note
                rows.append([number, at, book.names[entrant], totals.get(entrant), earned, note])
    return rows


def whole(tournament: Tournament, public: bool = False) -> Export:
    """The `public` one has only what the public pages show."""
    with one_moment():
        now = get_object_or_404(Tournament, pk=tournament.pk)
        book = recent_book(now)
        tables = Table.objects.filter(round__tournament=now, match__isnull=False)
        rows = list(
            tables.values_list(
                *("round__number", "slot", "match_id", "match__setup", "match__started_at"),
                *("call", "call_note", "match__confirmed", "same_phone"),
            )
        )
        entries = Entry.objects.filter(match__table__in=tables, number__isnull=False)
        deals = defaultdict(list)
        for match_id, deal in entries.order_by("number").values_list("match_id", "deal"):
            deals[match_id].append(deal)
        lines = [] if public else log_of(now)
    matches = defaultdict[int, dict[int, Record]](dict)
    states = defaultdict[int, dict[int, TableState]](dict)
    for round_, slot, match_id, setup, started, call, note, confirmed, same_phone in rows:
        matches[round_][slot] = _record(setup, deals[match_id], started)
        reopened = not confirmed and book.round(round_).tables[slot].result is not None
        if not public:
            states[round_][slot] = TableState(call, note, reopened, same_phone)
    return Export(
        now.name,
        book.record,
        {n - 1: Played(matches[n], states[n], book.clocks[n]) for n in range(1, book.current + 1)},
        tuple(LogLine(at.isoformat(), kind, details) for at, kind, details in lines),
        None if public else book.draft,
    )


def _record(setup: dict[str, object], deals: list[object], started: datetime) -> Record:
    """Deals without times were simulated or imported, so the row's time is not that of play."""
    record = read_record({**setup, "deals": deals})
    if record.started or not any(deal.at for deal in record.deals):
        return record
    return replace(record, started=started.replace(microsecond=0))
