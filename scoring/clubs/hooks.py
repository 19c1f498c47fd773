"""What clubs add to pages that know nothing of them."""

from collections.abc import Iterator, Sequence

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scoring.clubs.access import on_phone
from scoring.clubs.models import ClubMatch
from scoring.clubs.services.keeping import in_a_club
from scoring.matches import hooks
from scoring.matches.access import Visit
from scoring.matches.models import Match
from scoring.matches.phones import Phone
from scoring.matches.ruled import Ruled
from scoring.web.hooks import Link
from scoring.wording.endings import announce_winner

OFFERED_AFTER = 3
"""So many finished matches between the same people."""


@hooks.HOME_PANELS.filler
def own_clubs(phone: Phone) -> Iterator[SafeString]:
    if clubs := on_phone(phone):
        yield render_to_string("clubs/parts/own.html", {"clubs": clubs})


@hooks.HOME_TILES.filler
def new(game: str) -> Iterator[Link]:
    yield Link(reverse("new-club"), _("Club"), "people")


@hooks.ABOVE_BOARD.filler
def back_to_the_club(visit: Visit, phone: Phone) -> Iterator[Link]:
    """Only for a phone that has the club's link already."""
    if visit.match.in_tournament:
        return
    for club_id, evening in ClubMatch.objects.filter(pk=visit.match.pk).values_list(
        "club", "evening"
    ):
        for club, key in on_phone(phone):
            if club.pk == club_id and evening and evening == club.evening.number:
                yield Link(reverse("evening", args=[key]), _("Back to the evening"), "back")
            elif club.pk == club_id:
                yield Link(reverse("club", args=[key]), club.name, "back")


@hooks.AFTER_A_WIN.filler
def keep_as_a_club(visit: Visit, phone: Phone) -> Iterator[Link]:
    """On one match of a run, so that those who say no are not asked again."""
    match = visit.match
    if not visit.can_score or match.in_tournament:
        return
    finished = Match.objects.filter(series=match.series, winner__isnull=False).order_by("pk")
    offering = finished.values_list("pk", flat=True)[OFFERED_AFTER - 1 : OFFERED_AFTER]
    if match.pk in offering and not in_a_club(match):
        yield Link(
            reverse("keep-as-club", args=[visit.key]), _("Keep your results as a club"), "cup"
        )


@hooks.RULED.filler
def results(matches: Sequence[Match]) -> Iterator[tuple[int, Ruled]]:
    """Of tournament matches that were imported with a club, and have no table to ask."""
    confirmed = {match.pk: match for match in matches if match.confirmed}
    rows = ClubMatch.objects.filter(pk__in=confirmed, match__table=None) if confirmed else ()
    for row in rows:
        match = confirmed[row.pk]
        if (result := row.table_result) and result != (tuple(match.totals), match.winner):
            yield row.pk, Ruled(*result, announce_winner(tuple(match.sides[result.winner])))
