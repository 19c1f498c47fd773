"""Starting a match or a tournament, and bringing matches in or taking one out."""

import secrets
from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee import write_record
from scoring.clubs import access, defaults
from scoring.clubs.forms.matches import NamesakesForm, StartForm, TournamentForm
from scoring.clubs.models import ClubMatch
from scoring.clubs.services import matches, setup
from scoring.keys import fingerprint
from scoring.matches import bookmarks
from scoring.matches.models import EarlierSeat
from scoring.tournaments.defaults import settings_like
from scoring.web import phones, rate_limits
from scoring.web.forms import faults_shown, posted, whole_numbers


@phones.with_phone
def start(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_play(key)
    form = start_form(request, visit, phone)
    if form.is_valid():
        record, members = form.match()
        idempotency_key = fingerprint(form.cleaned_data["token"], [key, write_record(record)])
        with faults_shown(form), rate_limits.creating(request, "matches"):
            match = matches.start_chosen(
                visit.club, record, members, form.chosen()[1], idempotency_key
            )
            return bookmarks.lead_to(request, phone, match)
    context = visit.context(form=form)
    return render(request, "clubs/start.html", context, status=400 if form.errors else 200)


@phones.with_phone
def tournament(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    visit.remember(phone)  # so that the tournament can link back to the club
    house_rules = defaults.house_rules_for(visit.club, phone)
    usual = defaults.table_for(visit.club, phone)
    pairs = "yes" if usual.in_pairs else "no"
    form = TournamentForm(visit.sheet, house_rules, posted(request), pairs=pairs)
    if form.is_valid():
        data, (game, chosen), tapped = form.cleaned_data, form.chosen(), form.entrants()
        table = replace(usual, game=game, chosen=chosen)
        if form.in_pairs or table.in_pairs:
            table = replace(table, line_up="2")
        settings = replace(settings_like(table), pairs=form.in_pairs, seed=secrets.randbelow(10**6))
        sent = [key, data["name"], form.in_pairs, tapped, game.name, chosen]
        idempotency_key = fingerprint(data["token"], sent)
        with faults_shown(form), rate_limits.creating(request, "tournaments"):
            event = setup.start_tournament(
                visit.club, data["name"], settings, tapped, idempotency_key
            )
            return redirect("settings", event.key)
    context = visit.context(form=form)
    return render(request, "clubs/tournament.html", context, status=400 if form.errors else 200)


@phones.with_phone
def bring_in(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    opened = bookmarks.opened_matches(phone)
    own = [one.match for one in opened if one.can_score and not one.match.in_tournament]
    taken = set(ClubMatch.objects.filter(match__in=own).values_list("pk", flat=True))
    free = [match for match in own if match.pk not in taken]
    ticked = whole_numbers(request, "match")
    chosen = [match for match in free if match.pk in ticked]
    names = [name for match in chosen for side in match.sides for name in side]
    names += (
        EarlierSeat.objects.filter(match__in=chosen).order_by("pk").values_list("name", flat=True)
    )
    form = NamesakesForm(visit.sheet, names, request.POST if "named" in request.POST else None)
    if form.is_valid():
        with faults_shown(form):
            count = matches.bring_in(visit.club, chosen, form.who())
            messages.success(request, _("Matches brought in: %(count)s.") % {"count": count})
            return redirect("club", key)
    context = visit.context(free=free, chosen=chosen, form=form)
    return render(request, "clubs/bring_in.html", context, status=400 if form.errors else 200)


@require_POST
def take_out(request: HttpRequest, key: str, number: int) -> HttpResponse:
    matches.take_out(access.to_manage(key).club, number)
    messages.success(request, _("The match no longer counts for the club."))
    return redirect("club-matches", key)


def start_form(request: HttpRequest, visit: access.Visit, phone: phones.Phone) -> StartForm:
    house_rules = defaults.house_rules_for(visit.club, phone)
    pairs = defaults.pairs_for(visit.club, phone)
    return StartForm(visit.sheet, house_rules, posted(request), pairs=pairs)
