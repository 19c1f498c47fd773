"""A tournament as spreadsheet rows, and whole.

A spreadsheet can be read back as a list of entrants, so its pairs are joined by & in any language.
"""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from referee import read_record
from referee.formats.tournament_entrants import Door
from referee.formats.tournament_rounds import Played
from referee.formats.tournament_tables import Leg, TableState
from referee.formats.tournaments import Export, LogLine, plain_score
from referee.score.matches import Record
from referee.tournaments import records
from referee.tournaments.best_of import leg_of
from referee.tournaments.figures import placing_points, points_per_unit
from scoring.matches.models import Entry
from scoring.tournaments.book import TournamentBook, recent_book
from scoring.tournaments.logbook import log_of
from scoring.tournaments.models import Table, Tournament
from scoring.tournaments.presenters.seatings import TableLine, leg_scores
from scoring.tournaments.presenters.standings import SHARES, Standings, figure
from scoring.web.downloads import Cell
from scoring.web.locking import batches, one_moment
from scoring.wording.names import stored_name
from scoring.wording.tournaments import TIE_BREAK_NAMES, group_letter

MATCHES_AT_ONCE = 500


def standings_rows(book: TournamentBook) -> list[list[Cell]]:
    shown, grouped = Standings(book), bool(book.settings.groups)
    notes = shown.notes()
    headings = [f"{TIE_BREAK_NAMES[t]}{' %' if t in SHARES else ''}" for t in shown.tie_breaks]
    rows: list[list[Cell]] = [
        [_("Place"), _("Name"), shown.score_name(), *headings, _("Penalty"), _("Note")]
    ]
    rows[0] += [_("Group"), _("Place in the group")] * grouped
    for line in book.standings:
        note, score = ", ".join(notes[line.entrant]) or None, plain_score(line.score)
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
        [_("Round"), _("Table"), _("Name"), _("Total"), Standings(book).score_name(), _("Note")]
    ]
    rows[0] += [_("Partner")] * partners + [_("Matches")] * longer
    for number, round_ in enumerate(book.counted.rounds, 1):
        numbers = round_.numbers()
        for table in round_.tables:
            totals, points, at = table.totals(), placing_points(table), numbers.get(table.entrants)
            for entrant in table.entrants:
                earned = None if table.is_open else points.get(entrant, 0) // unit
                side = table.side_of(entrant)
                note = _note(table, entrant, (number, at) in book.unsettled)
                rows.append(
                    [number, at, book.stored_names[entrant], totals.get(side[0]), earned, note]
                )
                if partners:
                    others = (book.stored_names[e] for e in side if e != entrant)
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


def whole(tournament: Tournament, public: bool = False) -> Export:
    """The `public` one has only what the public pages show."""
    with one_moment():
        now = get_object_or_404(Tournament, pk=tournament.pk)
        book = recent_book(now)
        tables = Table.objects.filter(round__tournament=now, match__isnull=False)
        rows = list(
            tables.order_by("leg").values_list(
                *("round__number", "slot", "leg", "match_id", "match__setup", "match__started_at"),
                *("call", "call_note", "match__confirmed", "same_phone"),
            )
        )
        deals = defaultdict(list)
        # By ids: with stale statistics, PostgreSQL can take minutes over the joins.
        for ids in batches((row[3] for row in rows), MATCHES_AT_ONCE):
            entries = Entry.objects.filter(match__in=ids, number__isnull=False).order_by("number")
            for match_id, deal in entries.values_list("match_id", "deal"):
                deals[match_id].append(deal)
        lines = [] if public else log_of(now)
    legs = defaultdict[int, defaultdict[int, list[Leg]]](lambda: defaultdict(list))
    for round_, slot, leg, match_id, setup, started, call, note, confirmed, same_phone in rows:
        reopened = not confirmed and leg_of(book.round(round_).tables[slot], leg).result is not None
        state = TableState() if public else TableState(call, note, reopened, same_phone)
        legs[round_][slot].append(Leg(_record(setup, deals[match_id], started), state))
    return Export(
        now.name,
        replace(book.record, rounds=tuple(map(as_seen, book.record.rounds)))
        if public
        else book.record,
        {n - 1: Played(legs[n], book.clocks[n]) for n in range(1, book.current + 1)},
        tuple(LogLine(at.isoformat(), kind, details) for at, kind, details in lines),
        None if public else book.draft,
        now.occasion,
        Door() if public else book.door,
    )


def as_seen(round_: records.Round) -> records.Round:
    """Without its plan, which tells of draws to come."""
    return round_._replace(plan=())


def _record(setup: dict[str, object], deals: list[object], started: datetime) -> Record:
    """Deals without times were simulated or imported, so the row's time is not that of play."""
    record = read_record({**setup, "deals": deals})
    if record.started or not any(deal.at for deal in record.deals):
        return record
    return replace(record, started=started.replace(microsecond=0))
