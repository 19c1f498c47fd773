"""A club's table as spreadsheet rows, and the club whole."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from referee import read_record
from referee.formats import clubs
from scoring.clubs.book import read
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.presenters.table import table_lines
from scoring.clubs.sheet import ClubSheet, Scope
from scoring.matches.models import Entry
from scoring.web.downloads import Cell
from scoring.web.locking import one_moment


def table_rows(sheet: ClubSheet, scope: Scope) -> list[list[Cell]]:
    headings = [
        _("Place"),
        _("Name"),
        _("Played"),
        _("Won"),
        _("Win share") + " %",
        _("Recent form"),
    ]
    rows: list[list[Cell]] = [[*headings, _("Rating"), _("Note")]]
    for line in table_lines(sheet, scope):
        form = " ".join(_("win") if won else _("loss") for won in line.form)
        notes = [_("unsure")] * line.unsure + [_("retired")] * line.retired
        figures: list[Cell] = [line.played, line.won, line.share, form, line.rating]
        rows.append([line.place, line.name, *figures, ", ".join(notes) or None])
    return rows


def whole(club: Club) -> dict[str, Any]:
    with one_moment():
        now = get_object_or_404(Club, pk=club.pk)
        sheet, deals = read(now), defaultdict(list)
        order = (F("ended").asc(nulls_last=True), "pk")
        rows = list(now.matches.select_related("match").order_by(*order))
        entries = Entry.objects.filter(match__in_club__club=now, number__isnull=False)
        for match, deal in entries.order_by("number").values_list("match", "deal"):
            deals[match].append(deal)
    played = (_played(row, deals.pop(row.pk, [])) for row in rows)
    members = list(sheet.members.values())
    export = clubs.Export(
        now.name, members, played, now.house_rules, now.season_starts, now.evening
    )
    return clubs.write_club(export, sheet.tally(Scope()))


def _played(row: ClubMatch, deals: list[object]) -> clubs.ClubMatch:
    record = read_record({**row.match.setup, "deals": deals})
    record = replace(record, started=record.started or row.match.started)
    return clubs.ClubMatch(
        row.members, record, row.ended, row.table_result, row.evening, (*row.aside,)
    )
