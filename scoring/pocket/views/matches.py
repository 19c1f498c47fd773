"""The list of every match, and a sign of life."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring.matches.bookmarks import OpenedMatch
from scoring.matches.models import Match, load_sides
from scoring.matches.views.home import MATCHES_PER_PAGE, listed


@require_safe
def all_matches(request: HttpRequest) -> HttpResponse:
    """The home page lists only so many, and here nobody has a link to the others."""
    matches = Match.objects.select_related("result").order_by("-changed_at")
    page = Paginator(matches, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    load_sides(page)
    opened = [OpenedMatch(match, can_score=True) for match in page]
    return render(request, "matches/all.html", {"page": page, "matches": listed(opened)})


@require_safe
def awake(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", "text/plain")
