"""Reading a match: the scoreboard, and one deal."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring.matches import access, phones
from scoring.matches.presenters.board import Board
from scoring.matches.presenters.breakdown import Breakdown


@require_safe
@phones.with_phone
def scoreboard(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_watch(key)
    phones.remember(phone, visit.match, visit.can_score)
    return render(request, "matches/scoreboard.html", visit.context(board=Board(visit.book, key)))


@require_safe
def deal(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_watch(key)
    if number >= visit.book.next_number:
        raise Http404
    context = visit.context(
        breakdown=Breakdown.stored(visit.book, number), entry=visit.book.entries[number - 1]
    )
    return render(request, "matches/deal.html", context)
