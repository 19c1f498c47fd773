"""What tournaments add to pages that know nothing of them."""

from collections.abc import Iterator

from django.db.models import F, Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scoring.matches import places
from scoring.matches.access import Visit
from scoring.matches.models import Match
from scoring.matches.phones import Phone
from scoring.tournaments.book import recent_book
from scoring.tournaments.models import Organiser, Table, Tournament
from scoring.tournaments.presenters.seatings import Seat, seconds_left
from scoring.tournaments.tables import line_for
from scoring.web.places import Link

MOST_LISTED = 10


@places.HOME_PANELS.filler
def own_tournaments(phone: Phone) -> Iterator[SafeString]:
    stored = Organiser.objects.filter(phone=phone.name).values("tournament")
    found = Tournament.objects.filter(Q(pk__in=stored) | Q(key__in=phone.opened))
    if latest := list(found.order_by("-changed_at")[:MOST_LISTED]):
        yield render_to_string("tournaments/parts/own.html", {"tournaments": latest})


@places.HOME_TILES.filler
def new(game: str) -> Iterator[Link]:
    yield Link(reverse("new-tournament"), _("Run a tournament"), "cup")


@places.HOME_MENU.filler
def importing() -> Iterator[Link]:
    yield Link(reverse("import-tournament"), _("Import a tournament"))


@places.BOARD_PANELS.filler
def table_panel(visit: Visit) -> Iterator[SafeString]:
    if not visit.match.refereed:
        return
    found = Table.objects.filter(match=visit.match).values(
        *("number", "call", "result"),
        round_number=F("round__number"),
        ends_at=F("round__ends_at"),
        tournament=F("round__tournament__name"),
        public_key=F("round__tournament__public_key"),
    )
    for row in found:
        book, result = visit.book, row["result"]
        typed = result and (result["from_paper"] or not result["totals"])
        context = visit.context(
            row=row,
            seats=_typed_result(visit.match) if typed else None,
            seconds=seconds_left(row["ends_at"]),
            others=[side.name for side in book.sides if side.number != book.score.winner],
        )
        yield render_to_string("tournaments/parts/table_panel.html", context)


def _typed_result(match: Match) -> list[Seat]:
    row = Table.objects.select_related("round__tournament").get(match=match)
    return line_for(recent_book(row.round.tournament), row).seats
