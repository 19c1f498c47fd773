"""A tournament as spreadsheet rows, and whole.

A spreadsheet can be read back as a list of entrants, so its pairs are joined by & in any language.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from referee.formats import tournament_tables
from referee.formats.tournament_rounds import Played
from referee.formats.tournament_tables import TableState
from referee.formats.tournaments import Export, LogLine, plain_score, stream_export
from referee.score.matches import Record
from referee.tournaments import records
from referee.tournaments.figures import placing_points, points_per_unit
from scoring.matches.records import Records
from scoring.matches.results import Status
from scoring.tournaments.book import TournamentBook, recent_book
from scoring.tournaments.logbook import log_of
from scoring.tournaments.models import Tournament
from scoring.tournaments.presenters.figures import SHARES, Figures, figure
from scoring.tournaments.presenters.notes import Notes
from scoring.tournaments.presenters.seatings import TableLine, leg_scores
from scoring.tournaments.tables import legs_of
from scoring.web.downloads import Cell, export_reply
from scoring.web.locking import one_moment
from scoring.web.log import worded
from scoring.wording.names import stored_name
from scoring.wording.tournaments import TIE_BREAK_NAMES, group_letter


def standings_rows(book: TournamentBook) -> list[list[Cell]]:
    shown, grouped = Figures(book), bool(book.settings.groups)
    notes = Notes(book)
    headings = [f"{TIE_BREAK_NAMES[t]}{' %' if t in SHARES else ''}" for t in shown.tie_breaks]
    rows: list[list[Cell]] = [
        [_("Place"), _("Name"), shown.score_name(), *headings, _("Penalty"), _("Note")]
    ]
    rows[0] += [_("Group"), _("Place in the group")] * grouped
    for line in book.standings:
        note, score = notes.in_full(line) or None, plain_score(line.score)
        figures = [figure(line, tie_break) for tie_break in shown.tie_breaks]
        rows.append(
            [line.place, book.stored_names[line.entrant], score, *figures, line.penalty, note]
        )
        if grouped:
            rows[-1] += [group_letter(book.record.by_id[line.entrant].group), line.group_place]
    return rows


def results_rows(book: TournamentBook) -> list[list[Cell]]:
    """One row for each entrant in each round, which suits any size of table."""
    unit, partners = points_per_unit(book.settings), book.settings.drawn_partners
    longer = any(table.legs for round_ in book.record.rounds for table in round_.tables)
    rows: list[list[Cell]] = [
        [_("Round"), _("Table"), _("Name"), _("Total"), Figures(book).score_name(), _("Note")]
    ]
    rows[0] += [_("Partner")] * partners + [_("Matches")] * longer
    for number, round_ in enumerate(book.counted.rounds, 1):
        numbers = round_.numbers()
        names = book.as_in_round(number).stored_names
        for table in round_.tables:
            totals, points, at = table.totals(), placing_points(table), numbers.get(table.entrants)
            for entrant in table.entrants:
                earned = None if table.is_open else points.get(entrant, 0) // unit
                side = table.side_of(entrant)
                note = _note(table, entrant, (number, at) in book.unsettled)
                rows.append([number, at, names[entrant], totals.get(side[0]), earned, note])
                if partners:
                    others = (names[e] for e in side if e != entrant)
                    rows[-1].append(stored_name(others) or None)
                if longer:
                    rows[-1].append(leg_scores(table, entrant) or None)
    return rows


def _note(table: records.Table, entrant: int, unsettled: bool) -> str:
    if table.is_void or entrant in table.struck:
        note = _("Struck out")
    elif unsettled:
        note = _("Being checked")
    elif entrant in table.absent:
        note = _("Forfeit")
    elif table.is_match and entrant in table.winners and not table.totals():
        note = _("walkover")
    elif table.is_let_down(entrant):
        note = _("Sits out")
    else:
        note = TableLine(0, None, table, []).state()
    return _("For third place") + f": {note}" if table.third_place else note


def export_of(tournament: Tournament, public: bool = False) -> HttpResponse:
    """The `public` one has only what the public pages show."""
    with one_moment():
        book = recent_book(get_object_or_404(Tournament, pk=tournament.pk))
        written = stream_export(_public_export(book) if public else _whole_export(book))
        if public and not book.over:  # coming draws and lots follow from the seed
            del written["settings"]["seed"]
        return export_reply(written)


def _whole_export(book: TournamentBook) -> Export:
    row = book.tournament
    log = (LogLine(at.isoformat(), kind, details) for at, kind, details in worded(log_of(row)))
    played = _played(book, with_states=True)
    return Export(row.name, book.record, played, log, book.draft, row.occasion, book.door)


def _public_export(book: TournamentBook) -> Export:
    row = book.tournament
    record = replace(book.record, rounds=tuple(map(as_seen, book.record.rounds)))
    return Export(row.name, record, _played(book, with_states=False), occasion=row.occasion)


def _played(book: TournamentBook, with_states: bool) -> Iterator[Played]:
    for number in range(1, book.current + 1):
        yield Played(_LegsBySlot(book.tournament, number, with_states), book.clocks[number])


class _LegsBySlot(Mapping[int, list[tournament_tables.Leg]]):
    """Reads a table's deals only when it is asked for, as a round's may not fit in memory."""

    def __init__(self, tournament: Tournament, round_number: int, with_states: bool) -> None:
        legs = legs_of(tournament).filter(table__round__number=round_number)
        rows = legs.order_by("table__slot", "index").values_list(
            "table__slot", "match", "call", "call_note", "match__result__status", "same_phone"
        )
        self.records = Records([match for _slot, match, *_state in rows], _as_exported)
        self.by_slot: dict[int, list[tuple[int, TableState]]] = {}
        for slot, match, call, note, status, same_phone in rows:
            state = TableState(call, note, status == Status.REOPENED, same_phone)
            self.by_slot.setdefault(slot, []).append(
                (match, state if with_states else TableState())
            )

    def __getitem__(self, slot: int) -> list[tournament_tables.Leg]:
        legs = self.by_slot[slot]
        return [tournament_tables.Leg(self.records[match], state) for match, state in legs]

    def __iter__(self) -> Iterator[int]:
        return iter(self.by_slot)

    def __len__(self) -> int:
        return len(self.by_slot)


def as_seen(round_: records.Round) -> records.Round:
    """Without its plan, which tells of draws to come."""
    return round_._replace(plan=())


def _as_exported(record: Record, stored_at: datetime) -> Record:
    """Deals without times were simulated or imported, so the row's time is not that of play."""
    if record.started or not any(deal.at for deal in record.deals):
        return record
    return replace(record, started=stored_at)
