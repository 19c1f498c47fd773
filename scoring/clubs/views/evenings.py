"""The evening: who is here, the next tables, and its tally."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from scoring.clubs import access
from scoring.clubs.access import Visit
from scoring.clubs.forms.matches import EveningForm
from scoring.clubs.presenters.evenings import evening_tally, next_tables
from scoring.clubs.tonight import Tonight, table_rules
from scoring.clubs.transactions import evenings
from scoring.keys import own_mark
from scoring.matches import phones
from scoring.web import rate_limits
from scoring.web.forms import faults_told, posted, whole_numbers
from scoring.web.polling import polling
from scoring.wording.games import game_name
from scoring.wording.options import describe_house_rules

SECONDS, SLOW_SECONDS, IDLE_SECONDS = 4, 60, 2 * 60 * 60


@phones.with_phone
def evening(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_manage(key) if request.method == "POST" else access.to_read(key)
    visit.remember(phone)
    club = visit.club
    form = EveningForm(
        club.house_rules, posted(request), way=club.evening.way, tables=club.evening.tables
    )
    if form.is_valid():
        (game, chosen), data = form.chosen(), form.cleaned_data
        evenings.arrange(club, data["way"], data["tables"], game.name, chosen)
        return redirect("evening", key)
    context = _context(visit, Tonight(club)) | {"form": form}
    return render(request, "clubs/evening.html", context, status=400 if form.errors else 200)


@require_safe
def pulse(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    if (tonight := Tonight(visit.club)).pulse == request.GET.get("seen"):
        return HttpResponse(status=204)
    return render(request, "clubs/parts/evening.html", _context(visit, tonight))


@require_POST
def present(request: HttpRequest, key: str) -> HttpResponse:
    """Only what was changed on the page counts, so that two phones can both tick."""
    club, ticked, shown = (
        access.to_manage(key).club,
        *(whole_numbers(request, n) for n in ("here", "shown")),
    )
    with faults_told(request):
        if "end" in request.POST:
            evenings.end(club)
        else:
            evenings.come_and_go(club, ticked - shown, shown - ticked)
    return redirect("evening", key)


@require_POST
@phones.with_phone
def start(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    club = access.to_manage(key).club
    with faults_told(request), rate_limits.creating(request, "matches"):
        first, *others = evenings.start(club, own_mark(request.POST.get("mark")))
        if not others:
            return phones.lead_to(request, phone, first)
    return redirect("evening", key)


def _context(visit: Visit, tonight: Tonight) -> dict[str, object]:
    sheet, address = (
        visit.sheet,
        f"{reverse('evening-pulse', args=[visit.key])}?seen={tonight.pulse}",
    )
    lines = visit.lines(tonight.matches())
    game, chosen = table_rules(visit.club)
    return visit.context(
        polling=polling(address, SECONDS, SLOW_SECONDS, IDLE_SECONDS if tonight.present else 0),
        game=game_name(game.name),
        house_rules=describe_house_rules(game.rules(chosen, 2), 2),
        roster=sheet.playing,
        present=tonight.present,
        mark=tonight.mark,
        next=next_tables(sheet, tonight.proposal),
        in_play=[line for line in lines if not line.finished],
        finished=[line for line in lines[::-1] if line.finished],
        tally=evening_tally(sheet, {line.id for line in lines}, tonight.present),
    )
