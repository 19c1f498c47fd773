"""A club's table as spreadsheet rows, and the club whole."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime

from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from referee.clubs.members import Member
from referee.clubs.outcomes import Members, TableResult, once_each
from referee.formats import clubs
from referee.score.matches import Record
from referee.seating import sides_of
from scoring.clubs.book import read
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.played import Played, read_played
from scoring.clubs.presenters.table import Order, table_lines
from scoring.clubs.sheet import ClubSheet, Scope
from scoring.matches.records import Records
from scoring.matches.stints import StintPlayers, earlier_players
from scoring.web.downloads import Cell, export_reply
from scoring.web.locking import batches, one_moment

MATCHES_AT_ONCE = 200


def table_rows(sheet: ClubSheet, scope: Scope, order: Order) -> list[list[Cell]]:
    headings = [
        _("Place"),
        _("Name"),
        _("Played"),
        _("Won"),
        _("Win share") + " %",
        _("Recent form"),
    ]
    rows: list[list[Cell]] = [[*headings, _("Rating"), _("Note")]]
    for line in table_lines(sheet, scope, order):
        form = " ".join(_("win") if won else _("loss") for won in line.form)
        notes = [_("unsure")] * line.unsure + [_("retired")] * line.retired
        figures: list[Cell] = [line.played, line.won, line.share, form, line.rating]
        rows.append([line.place, line.name, *figures, ", ".join(notes) or None])
    return rows


def export_of(club: Club, public: bool = False) -> HttpResponse:
    """The `public` one leaves out the members' former names, which no public page shows."""
    with one_moment():
        now = get_object_or_404(Club, pk=club.pk)
        sheet = read(now)
        members = list(sheet.members.values())
        if public:
            members = [_without_former_names(member, sheet) for member in members]
        matches = _matches(now, sheet.merges)
        present = () if now.evening_ended_at else now.evening.present
        export = clubs.Export(
            name=now.name,
            members=members,
            matches=matches,
            house_rules=now.house_rules,
            season_starts=now.season_starts,
            evening=now.evening._replace(present=present),
            time_zone=now.time_zone,
            best_evenings=now.evenings_counted,
        )
        return export_reply(clubs.stream_club(export, sheet.tally(Scope())))


def _without_former_names(member: Member, sheet: ClubSheet) -> Member:
    counted_as = sheet.members[sheet.merges.get(member.id, member.id)]
    return member._replace(name=counted_as.name, aliases=())


def _matches(club: Club, merges: Mapping[int, int]) -> Iterator[clubs.ClubMatch]:
    numbers = dict(club.members.values_list("person", "number"))
    on_the_roster = set(numbers.values())  # undoing an import removes members
    order = (F("ended").asc(nulls_last=True), "pk")
    match_ids = club.matches.order_by(*order).values_list("pk", flat=True)
    tournaments: dict[int, int] = {}  # numbered as they come, so that an import exports the same
    for ids in batches(match_ids, MATCHES_AT_ONCE):
        records = Records(ids, _dated)
        batch = read_played(ClubMatch.objects.filter(pk__in=ids).order_by(*order))
        earlier = earlier_players(played.match for played in batch)
        for played in batch:
            row = played.row
            members = once_each(played.members, merges)
            result = _agreed_result(played)
            yield clubs.ClubMatch(
                members,
                records[row.pk],
                row.ended,
                result,
                row.evening,
                tuple(member for member in row.aside if member in on_the_roster),
                tuple(once_each(_members(one, numbers), merges) for one in earlier[row.pk]),
                row.table,
                row.event and tournaments.setdefault(row.event, len(tournaments) + 1),
            )


def _members(players: StintPlayers, numbers: Mapping[int, int]) -> Members:
    return sides_of([numbers.get(who.person) for who in players.people], len(players.side_ids))


def _dated(record: Record, stored_at: datetime) -> Record:
    return replace(record, started=record.started or stored_at)


def _agreed_result(played: Played) -> TableResult | None:
    """Any other result follows from the record."""
    result = played.result
    if result is None or not result.is_agreed or result.winner is None:
        return None
    return TableResult(result.totals[: len(played.sides)], result.winner)
