"""What a table does through its match's own link: confirming the result, and calling the desk."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from referee.formats.tournament_tables import Call
from referee.tournaments.best_of import leg_in_play
from scoring.matches import access
from scoring.matches.models import Match
from scoring.tournaments.book import recent_book
from scoring.tournaments.forms.tables import CallForm
from scoring.tournaments.models import Leg, Via, table_record
from scoring.tournaments.services import calls, results
from scoring.tournaments.tables import line_for
from scoring.web.forms import faults_told, posted, whole_number
from scoring.web.phones import Phone, with_phone


@require_POST
@with_phone
def confirm(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    leg = _leg_of(access.to_score(key).match)
    with faults_told(request):
        results.confirm(leg, whole_number(request.POST.get("revision")), phone.name)
    return redirect("match", key)


def call(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_score(key)
    leg = _leg_of(visit.match)
    form = CallForm(posted(request))
    disputes = visit.book.score.winner is not None or visit.book.is_confirmed
    if form.is_valid():
        kind = Call.DISPUTE if disputes and "dispute" in request.POST else Call.HELP
        calls.call(leg, kind.value, form.cleaned_data["note"])
        return redirect("match", key)
    line = line_for(recent_book(leg.table.round.tournament), leg)
    context = visit.context(form=form, disputes=disputes, line=line)
    return render(request, "tournaments/call.html", context, status=400 if form.errors else 200)


@require_safe
def match_in_play(request: HttpRequest, key: str) -> HttpResponse:
    """The card of a best of three leads here. Once it is decided, that is the deciding match."""
    visit = access.to_watch(key)
    leg = Leg.objects.filter(match=visit.match).first()
    if leg is None:  # the match has been set aside, and stays with its players
        return redirect("match", key)
    legs = leg.table.all_legs()
    return redirect("match", legs[leg_in_play(table_record(legs))].match.key_for(visit.role))


def _leg_of(match: Match) -> Leg:
    legs = Leg.objects.select_related("table__round__tournament", "match__result")
    leg = get_object_or_404(legs, match=match)
    leg.table.round.tournament.via = Via.TABLE
    return leg
