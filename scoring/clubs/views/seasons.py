"""A season's league, its evenings, and the champions of those that are over."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee.clubs.leagues import season_of, wins_in
from scoring.clubs import access
from scoring.clubs.access import Visit
from scoring.clubs.forms.roster import BestEveningsForm
from scoring.clubs.presenters.evenings import tally_lines
from scoring.clubs.presenters.seasons import League, night_line
from scoring.clubs.services import setup
from scoring.web.forms import posted, whole_number
from scoring.web.phones import Phone, with_phone


@require_safe
@with_phone
def league(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    visit = access.to_read(key)
    context = visit.context(first_visit=visit.remember(phone), league=_asked_for(request, visit))
    return render(request, "clubs/league.html", context)


@require_safe
def chart(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    context = visit.context(league=_asked_for(request, visit), today=visit.club.today())
    return render(request, "clubs/league_chart.html", context)


@require_safe
def member(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_read(key)
    season = _asked_for(request, visit)
    for line in season.season.league:
        if line.member == number:
            cells = [cell for cell in season.cells(line) if cell.wins]
            standing = season.standing(line)
            context = visit.context(league=season, line=line, standing=standing, cells=cells)
            return render(request, "clubs/league_member.html", context)
    return redirect("member", key, number)


@require_safe
def evenings(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    context = visit.context(league=_asked_for(request, visit))
    return render(request, "clubs/past_evenings.html", context)


@require_safe
def evening(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """The one at which the match with that id was played."""
    visit = access.to_read(key)
    sheet = visit.sheet
    night = sheet.night_with(number)
    if night is None:
        raise Http404
    names = {member.id: member.name for member in sheet.members.values()}
    event = visit.club.tournaments.filter(pk=night.tournament or 0).first()
    context = visit.context(
        night=night_line(night, _tournament_names(visit)),
        season=season_of(night.outcomes[0].day, sheet.season_starts),
        tally=tally_lines(wins_in(night.outcomes), names),
        matches=len(night.outcomes),
        tournament_key=visit.key_to(event.tournament) if event else "",
    )
    return render(request, "clubs/past_evening.html", context)


@require_safe
def champions(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    sheet, this_season = visit.sheet, visit.club.this_season()
    leagues = [League(sheet, sheet.season(year), this_season, {}) for year in sheet.years]
    return render(request, "clubs/champions.html", visit.context(leagues=leagues))


def best_evenings(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    shown = _asked_for(request, visit)
    year = shown.season.year
    form = BestEveningsForm(posted(request), initial={"best": shown.season.best})
    if form.is_valid():
        setup.count_best_evenings(visit.club, year, form.cleaned_data["best"])
        messages.success(request, _("The settings are saved."))
        return redirect(f"{reverse('league', args=[key])}?season={year}")
    context = visit.context(form=form, league=shown)
    return render(request, "clubs/best_evenings.html", context, status=400 if form.errors else 200)


def _asked_for(request: HttpRequest, visit: Visit) -> League:
    """Unless the address names a season, the latest in which anything was played."""
    sheet, year = visit.sheet, whole_number(request.GET.get("season"))
    this_season = visit.club.this_season()
    if year is None or year not in (*sheet.years, this_season):
        year = next((year for year in sheet.years if year <= this_season), this_season)
    return League(sheet, sheet.season(year), this_season, _tournament_names(visit))


def _tournament_names(visit: Visit) -> dict[int, str]:
    return dict(visit.club.tournaments.values_list("pk", "tournament__name"))
