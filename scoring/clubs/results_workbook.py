"""A club's matches as a spreadsheet that the import of past results reads back."""

from django.db.models import Max
from django.http import HttpResponse
from django.utils.translation import gettext as _

from scoring.clubs.history import PastResult, Seated, past_results
from scoring.clubs.models import Club
from scoring.matches.models import Seat
from scoring.web.downloads import LongCell, long_xlsx_download
from scoring.web.locking import one_moment
from scoring.wording.games import game_choices
from scoring.wording.names import stored_name


def workbook_of(club: Club) -> HttpResponse:
    """Each person has a column, so that a name is read whole whatever it holds."""
    games = dict(game_choices())
    with one_moment():
        seats = Seat.objects.filter(match__in_club__club=club, match__in_club__finished=True)
        last_side = seats.aggregate(last=Max("side"))["last"]  # counted from 0
        most_sides = 2 if last_side is None else last_side + 1
        headings = [_("Date"), _("Game"), _("Winner")]
        for number in range(1, most_sides + 1):
            for heading in (
                _("Player %(number)s"),
                _("Partner %(number)s"),
                _("Points %(number)s"),
            ):
                headings.append(heading % {"number": number})
        rows = (_row(one, games[one.game]) for one in past_results(club, club.matches.all()))
        return long_xlsx_download(_("Matches"), headings, rows, f"{club.name} {_('Matches')}")


def _row(result: PastResult, game: str) -> list[LongCell]:
    sides = [[_name(seat) for seat in side] for side in result.sides]
    has_namesake = sides.count(sides[result.winner]) > 1
    winner = result.winner + 1 if has_namesake else stored_name(sides[result.winner])
    row: list[LongCell] = [result.day, game, winner]
    for number, (player, *partner) in enumerate(sides):
        total = result.totals[number] if result.totals else None
        row += [player, partner[0] if partner else None, total]
    return row


def _name(seat: Seated) -> str:
    return seat.member.name if seat.member else _("%(name)s (guest)") % {"name": seat.played_as}
