"""Each side entering its own pile."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.keys import own_mark
from scoring.matches import access, services
from scoring.web.forms import whole_number
from scoring.wording.faults import explain


def own_piles(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_score(key)
    if request.method == "POST":
        fingerprint, _, seen = request.POST.get("fingerprint", "").partition("-")
        try:
            services.save_own_piles(visit.match, own_mark(fingerprint), whole_number(seen))
        except services.OutOfDate as conflict:
            messages.error(request, explain(conflict.fault))
        return redirect("own-piles", key, number)
    if number != visit.book.next_number or not visit.book.is_in_play:
        return redirect("match", key)
    return render(
        request, "matches/own_piles.html", visit.context(own_piles=visit.book.own_piles())
    )
