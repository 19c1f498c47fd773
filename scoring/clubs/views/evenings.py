"""The evening's page: its tables, the next ones, and its tally."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST, require_safe

from scoring.clubs import access, defaults
from scoring.clubs.access import Visit
from scoring.clubs.forms.matches import EveningForm
from scoring.clubs.services import evenings
from scoring.clubs.tonight import Tonight, table_rules
from scoring.keys import own_mark
from scoring.matches import bookmarks
from scoring.web import phones, rate_limits
from scoring.web.forms import faults_told, posted, whole_number
from scoring.web.polling import polling
from scoring.wording.games import game_name
from scoring.wording.options import describe_house_rules

SECONDS, SLOW_SECONDS, IDLE_SECONDS = 4, 60, 2 * 60 * 60


@require_safe
@phones.with_phone
def evening(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_read(key)
    first_visit = visit.remember(phone)
    context = _context(visit, Tonight(visit.club), phone) | {"first_visit": first_visit}
    return render(request, "clubs/evening.html", context)


@require_safe
def pulse(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    tonight = Tonight(visit.club)
    if tonight.pulse == request.GET.get("seen"):
        return HttpResponse(status=204)
    context = _context(visit, tonight, phones.Phone.of(request))
    return render(request, "clubs/live/evening.html", context)


@phones.with_phone
def game(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_play(key)
    club = visit.club
    house_rules, way = defaults.house_rules_for(club, phone), defaults.way_for(club, phone)
    form = EveningForm(house_rules, posted(request), way=way, tables=club.evening.tables)
    if form.is_valid():
        (played, chosen), data = form.chosen(), form.cleaned_data
        evenings.arrange(club, data["way"], data["tables"], played.name, chosen)
        return redirect("evening", key)
    status = 400 if form.errors else 200
    return render(request, "clubs/evening_game.html", visit.context(form=form), status=status)


@require_POST
@phones.with_phone
def start(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    """A phone that lies on a table says which, and goes on to that table's match."""
    club = access.to_play(key).club
    with faults_told(request), rate_limits.creating(request, "matches"):
        mark = own_mark(request.POST.get("mark"))
        started = evenings.start(club, mark, defaults.house_rules_for(club, phone))
        table = whole_number(request.POST.get("table"))
        if table is None and [*started] == [1]:
            table = 1
        if table in started:
            return bookmarks.lead_to(request, phone, started[table])
    return redirect("evening", key)


def following(address: str, tonight: Tonight) -> SafeString:
    """Makes a part of a page ask `address` whether the evening has moved on."""
    return polling(f"{address}?seen={tonight.pulse}", SECONDS, SLOW_SECONDS, IDLE_SECONDS)


def _context(visit: Visit, tonight: Tonight, phone: phones.Phone) -> dict[str, object]:
    played, chosen = table_rules(defaults.house_rules_for(visit.club, phone))
    return visit.context(
        polling=following(reverse("evening-pulse", args=[visit.key]), tonight),
        game=game_name(played.name),
        house_rules=describe_house_rules(played.rules(chosen, 2), 2),
        board=visit.board(tonight),
        present=len(tonight.present),
        mark=tonight.mark,
        can_be_resumed=tonight.can_be_resumed,
    )
