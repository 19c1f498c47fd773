"""What a match's scoreboard says about the table that it is played at."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.formats.tournament_tables import Call
from referee.tournaments.best_of import counted_legs, leg_in_play, matches_won
from scoring.matches.access import Visit
from scoring.matches.results import Source
from scoring.tournaments.book import recent_book
from scoring.tournaments.models import Leg, Round, Table, table_record
from scoring.tournaments.presenters.seatings import Seat, seconds_left
from scoring.tournaments.tables import line_for
from scoring.web import queries
from scoring.wording.endings import announce_winner
from scoring.wording.names import score_line
from scoring.wording.tournaments import leg_name


class MatchLine(NamedTuple):
    """One match of a best of three."""

    name: str
    key: str | None
    outcome: str
    is_shown: bool


def panel_context(visit: Visit) -> dict[str, object] | None:
    """None if the round has just been deleted.

    It reads in plain SQL, because every scoreboard of a hall asks after each deal.
    """
    try:
        [leg] = queries.where(Leg, "match_id = %s", visit.match.pk)
        [table] = queries.where(Table, "id = %s", leg.table_id)
        [round_] = queries.where(Round, "id = %s", table.round_id)
        sql = "SELECT name, public_key FROM tournaments_tournament WHERE id = %s"
        [(tournament, public_key)] = queries.rows(sql, round_.tournament_id)
    except ValueError:
        return None

    book = visit.book
    agreed = book.result if book.result and book.result.is_agreed else None
    is_reopened = agreed is not None and not agreed.is_confirmed
    winner_never_sat = agreed is not None and (agreed.winner or 0) >= len(book.sides)
    is_series = table.best_of > 1
    return visit.context(
        leg=leg,
        table=table,
        round_number=round_.number,
        tournament=tournament,
        public_key=public_key,
        agreed=agreed,
        typed=agreed and agreed.source != Source.DEALS,
        final=round_.knockout and not table.third_place and _is_final(round_),
        series=_series(visit, table, leg) if is_series else None,
        seats=_standing_result(leg) if is_reopened or winner_never_sat else None,
        leg_name=leg_name(leg.index),
        seconds=seconds_left(visit.match.ends_at if is_series else round_.ends_at),
        others=[side.name for side in book.sides if side.number != book.score.winner],
    )


def _is_final(round_: Round) -> bool:
    return round_.tables.filter(third_place=False).count() == 1


def _series(visit: Visit, table: Table, this_leg: Leg) -> dict[str, object]:
    """How a best of three stands, its matches so far, and the one to go on to."""
    legs = table.all_legs()
    whole = table_record(legs)
    due = legs[leg_in_play(whole)]
    goes_on = whole.is_open and legs[this_leg.index].record.result is not None
    won = matches_won(whole) if whole.is_open else sorted(matches_won(whole), reverse=True)
    sides = dict(zip(table.entrants, visit.book.record.sides, strict=False))
    return {
        "headline": announce_winner(sides[whole.winner]) if whole.winner in sides else "",
        "matches": [
            _match_line(visit, leg, is_spare=leg.index >= len(counted_legs(whole)))
            for leg in legs
            if leg.index <= max(due.index, this_leg.index) or leg.record.result
        ],
        "won": won if any(leg.result for leg in whole.legs) else None,
        "in_doubt": any(leg.call == Call.DISPUTE for leg in legs),
        "spare": this_leg.index >= len(counted_legs(whole)),
        "next_name": leg_name(due.index),
        "next_key": due.match.key_for(visit.role) if goes_on else None,
    }


def _match_line(visit: Visit, leg: Leg, is_spare: bool) -> MatchLine:
    result = leg.record.result
    if leg.call == Call.DISPUTE:
        outcome = _("Disputed")
    elif is_spare:
        outcome = _("not counted")
    elif result:
        outcome = score_line(result.totals) if result.totals else _("Forfeit")
    else:
        outcome = "…"
    key = leg.match.key_for(visit.role)
    return MatchLine(leg_name(leg.index), key, outcome, is_shown=leg.match_id == visit.match.pk)


def _standing_result(leg: Leg) -> list[Seat]:
    return line_for(recent_book(leg.table.round.tournament), leg).seats
