"""The name that a player has picked as their own. Only their phone holds it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from scoring.tournaments import access
from scoring.tournaments.access import Visit
from scoring.tournaments.models import Entrant
from scoring.web import cookies
from scoring.web.forms import whole_number

COOKIE = "entrant"


@require_POST
def pick(request: HttpRequest, key: str) -> HttpResponse:
    """With no name, it forgets the one that was picked."""
    tournament = access.to_read(key).tournament
    response = redirect("tournament", tournament.public_key)
    found = tournament.entrants.filter(number=whole_number(request.POST.get("entrant")) or 0)
    if entrant := found.first():
        keep(request, response, entrant)
    else:
        response.delete_cookie(COOKIE, response.url, samesite="Lax")
    return response


def keep(request: HttpRequest, response: HttpResponse, entrant: Entrant) -> None:
    """By the row's key, as the number of somebody who is removed can be given to another."""
    path = reverse("tournament", args=[entrant.tournament.public_key])
    # A drawn pair's own row goes when it is split, but its first player's stays.
    first_player = Entrant.stored.filter(pair=entrant, number=entrant.number).first()
    cookies.keep(request, response, COOKIE, str((first_player or entrant).pk), path)


def picked(request: HttpRequest, visit: Visit) -> int | None:
    if not (pk := whole_number(request.COOKIES.get(COOKIE))):
        return None
    row = Entrant.stored.filter(tournament=visit.tournament, pk=pk).select_related("pair").first()
    return (row.pair or row).number if row else None
