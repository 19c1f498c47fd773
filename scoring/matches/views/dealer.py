"""Saying who deals next, after a misdeal or a mistake."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.matches import access, services
from scoring.web.forms import faults_told, whole_number
from scoring.wording.faults import explain


def dealer(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_enter(key)
    book = visit.book
    if request.method == "POST":
        person, number = (whole_number(request.POST.get(name)) or 0 for name in ("person", "deal"))
        try:
            with faults_told(request):
                services.set_dealer(visit.match, person, number)
        except services.OutOfDate as conflict:
            messages.error(request, explain(conflict.fault))
        return redirect("match", key)
    if not book.is_in_play:
        return redirect("match", key)
    seats = [(who, book.side_ids[seat % len(book.sides)]) for seat, who in enumerate(book.people)]
    dealt_last = book.score.deals[-1].dealer if book.own_entries else None
    return render(request, "matches/dealer.html", visit.context(seats=seats, dealt_last=dealt_last))
