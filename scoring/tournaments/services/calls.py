"""Calls from the tables, and their links."""

from referee.formats.tournament_tables import Call
from scoring.matches import services as matches
from scoring.tournaments.models import Leg
from scoring.tournaments.services.held import Held, holding


def call(leg: Leg, kind: str, note: str) -> None:
    with holding(leg) as held:
        if held.leg.call == Call.DISPUTE:  # only the desk ends a dispute
            kind = held.leg.call
            note = note or held.leg.call_note
        if (held.leg.call, held.leg.call_note) != (kind, note):
            _set_call(held, kind, note)
            held.log(kind, note=note)


def answer(leg: Leg, shown: str) -> None:
    with holding(leg) as held:
        held.check_dispute_seen(shown)
        if held.leg.call:
            _set_call(held, "", "")
            held.log("answered")


def replace_link(leg: Leg) -> None:
    """Of every match of the table, as each leads to the others."""
    with holding(leg) as held:
        for one in held.table.all_legs():
            matches.replace_key(one.match)
        held.log("table_link")


def _set_call(held: Held, kind: str, note: str) -> None:
    held.leg.call = kind
    held.leg.call_note = note
    held.leg.save()
    matches.touch(held.scorebook.match)
    held.touch_other_legs()
