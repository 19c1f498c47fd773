"""Calls from the tables, and their links."""

from referee.formats.tournament_tables import Call
from scoring.matches import services as matches
from scoring.tournaments.models import Table
from scoring.tournaments.services.held import Held, holding, match_at


def call(row: Table, kind: str, note: str) -> None:
    with holding(row) as held:
        if held.row.call == Call.DISPUTE:  # only the desk ends a dispute
            kind, note = held.row.call, note or held.row.call_note
        if (held.row.call, held.row.call_note) != (kind, note):
            _set_call(held, kind, note)
            held.log(kind, note=note)


def answer(row: Table) -> None:
    with holding(row) as held:
        if held.row.call:
            _set_call(held, "", "")
            held.log("answered")


def replace_link(row: Table) -> None:
    """Of every leg, as each leads to the others."""
    with holding(row) as held:
        for leg in held.row.legs():
            matches.replace_key(match_at(leg))
        held.log("table_link")


def _set_call(held: Held, kind: str, note: str) -> None:
    held.row.call, held.row.call_note = kind, note
    held.row.save()
    matches.touch(held.scorebook.match)
