"""The evening: who is here, the next tables, and its tally."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from referee.formats.clubs import HouseRules
from scoring.clubs import access, defaults
from scoring.clubs.access import Visit
from scoring.clubs.forms.matches import EveningForm
from scoring.clubs.presenters.evenings import evening_tally, next_tables
from scoring.clubs.services import evenings
from scoring.clubs.tonight import Tonight, table_rules
from scoring.keys import own_mark
from scoring.matches import bookmarks
from scoring.web import phones, rate_limits
from scoring.web.forms import faults_told, posted, whole_numbers
from scoring.web.polling import polling
from scoring.wording.games import game_name
from scoring.wording.options import describe_house_rules

SECONDS, SLOW_SECONDS, IDLE_SECONDS = 4, 60, 2 * 60 * 60


@phones.with_phone
def evening(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_manage(key) if request.method == "POST" else access.to_read(key)
    first_visit = visit.remember(phone)
    club = visit.club
    house_rules, way = defaults.house_rules_for(club, phone), defaults.way_for(club, phone)
    form = EveningForm(house_rules, posted(request), way=way, tables=club.evening.tables)
    if form.is_valid():
        (game, chosen), data = form.chosen(), form.cleaned_data
        evenings.arrange(club, data["way"], data["tables"], game.name, chosen)
        return redirect("evening", key)
    context = _context(visit, Tonight(club), house_rules)
    context |= {"form": form, "first_visit": first_visit}
    return render(request, "clubs/evening.html", context, status=400 if form.errors else 200)


@require_safe
def pulse(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    if (tonight := Tonight(visit.club)).pulse == request.GET.get("seen"):
        return HttpResponse(status=204)
    house_rules = defaults.house_rules_for(visit.club, phones.Phone.of(request))
    return render(request, "clubs/parts/evening.html", _context(visit, tonight, house_rules))


@require_POST
@phones.with_phone
def present(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    """Only what was changed on the page counts, so that two phones can both tick."""
    club, ticked, shown = (
        access.to_manage(key).club,
        *(whole_numbers(request, n) for n in ("here", "shown")),
    )
    with faults_told(request):
        if "end" in request.POST:
            evenings.end(club)
        else:
            house_rules, way = defaults.house_rules_for(club, phone), defaults.way_for(club, phone)
            evenings.come_and_go(club, ticked - shown, shown - ticked, house_rules, way)
    return redirect("evening", key)


@require_POST
@phones.with_phone
def start(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    club = access.to_manage(key).club
    with faults_told(request), rate_limits.creating(request, "matches"):
        mark = own_mark(request.POST.get("mark"))
        first, *others = evenings.start(club, mark, defaults.house_rules_for(club, phone))
        if not others:
            return bookmarks.lead_to(request, phone, first)
    return redirect("evening", key)


def _context(visit: Visit, tonight: Tonight, house_rules: HouseRules) -> dict[str, object]:
    sheet, address = (
        visit.sheet,
        f"{reverse('evening-pulse', args=[visit.key])}?seen={tonight.pulse}",
    )
    lines = [visit.line(played) for played in tonight.played]
    game, chosen = table_rules(house_rules)
    return visit.context(
        polling=polling(address, SECONDS, SLOW_SECONDS, IDLE_SECONDS if tonight.present else 0),
        game=game_name(game.name),
        house_rules=describe_house_rules(game.rules(chosen, 2), 2),
        roster=sheet.playing,
        present=tonight.present,
        mark=tonight.mark,
        next=next_tables(sheet, tonight.proposal),
        in_play=[line for line in lines if not (line.finished or line.is_put_away)],
        finished=[line for line in lines[::-1] if line.finished or line.is_put_away],
        tally=evening_tally(sheet, {line.id for line in lines}, tonight.present),
    )
