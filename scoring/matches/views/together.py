"""Each side entering its own pile."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from referee.parts import Part
from scoring.forms import whole_number
from scoring.keys import own_mark
from scoring.matches import access, transactions
from scoring.matches.forms.own import OwnForm
from scoring.matches.preview import Preview
from scoring.matches.together import Together
from scoring.matches.views.entry import entry_page
from scoring.wording.faults import explain


def together(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_score(key)
    if request.method == "POST":
        try:
            transactions.save_together(visit.match, own_mark(request.POST.get("stamp")))
        except transactions.Conflict as conflict:
            messages.error(request, explain(conflict.fault))
        return redirect("together", key, number)
    if number != visit.book.next_number or visit.book.score.winner is not None:
        return redirect("match", key)
    return render(request, "matches/together.html", visit.context(together=Together.of(visit.book)))


def own_pile(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_enter(key)
    if request.method != "POST":
        if number != visit.book.next_number:
            return redirect("match", key)
        wanted = whole_number(request.GET.get("side"))
        if (side := next((s for s in visit.book.sides if s.id == wanted), None)) is None:
            raise Http404
        return entry_page(request, visit, Preview(OwnForm.for_side(visit.book, side)))
    form = OwnForm(visit.book, number, request.POST)
    if number == visit.book.next_number and (form.part is None or form.unreadable):
        return entry_page(request, visit, Preview(form), status=400)
    try:
        # A pile that disagrees with another is taken too, so that both phones can show where.
        transactions.hand_in(visit.match, number, form.active.number, form.part or Part())
    except transactions.Conflict as conflict:
        messages.error(request, explain(conflict.fault))
    return redirect("together", key, number)
