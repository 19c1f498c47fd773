"""What an open page polls."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from scoring.matches import access
from scoring.matches.views.scoreboard import drawn_board
from scoring.web.forms import whole_number
from scoring.web.static_files import static_version


@require_safe
def pulse(request: HttpRequest, key: str) -> HttpResponse:
    """The part that `show` names is drawn again, unless the match is as it was."""
    visit = access.to_poll(key)
    show = request.GET.get("show")
    if show in ("board", "together") and request.GET.get("v") != static_version():
        return HttpResponseClientRefresh()  # the page has the styles and scripts of another version
    if visit.match.pulse == whole_number(request.GET.get("seen")):
        return HttpResponse(status=204)
    access.check_not_deleted(visit.match)
    if show == "board":
        context = visit.context(drawn=drawn_board(visit))
        return render(request, "matches/parts/board_reply.html", context)
    # As they were when the page was first drawn.
    revision, number = (whole_number(request.GET.get(name)) for name in ("revision", "deal"))
    if show != "together":
        context = visit.context(first_revision=revision, first_deal=number)
        return render(request, "matches/parts/news.html", context)
    if number != visit.book.next_number or not (visit.can_score and visit.book.is_in_play):
        return HttpResponseClientRedirect(reverse("match", args=[key]))
    context = visit.context(own_piles=visit.book.own_piles())
    return render(request, "matches/parts/own_piles.html", context)
