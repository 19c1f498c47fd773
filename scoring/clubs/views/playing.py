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
from scoring.matches import phones
from scoring.tournaments.defaults import settings_like
from scoring.web import rate_limits
from scoring.web.forms import faults_shown, posted, whole_numbers


@phones.with_phone
def start(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    house_rules = defaults.house_rules_for(visit.club, phone)
    pairs = defaults.pairs_for(visit.club, phone)
    form = StartForm(visit.sheet, house_rules, posted(request), pairs=pairs)
    if form.is_valid():
        record, members = form.match()
        idempotency_key = fingerprint(form.cleaned_data["token"], [key, write_record(record)])
        with faults_shown(form), rate_limits.creating(request, "matches"):
            match = matches.start_chosen(
                visit.club, record, members, form.chosen()[1], idempotency_key
            )
            return phones.lead_to(request, phone, match)
    context = visit.context(form=form)
    return render(request, "clubs/start.html", context, status=400 if form.errors else 200)


@phones.with_phone
def tournament(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    house_rules = defaults.house_rules_for(visit.club, phone)
    form = TournamentForm(visit.sheet, house_rules, posted(request))
    if form.is_valid():
        data, (game, chosen) = form.cleaned_data, form.chosen()
        names = {visit.sheet.names([member]): member for member in data["members"]}
        table = replace(defaults.table_for(visit.club, phone), game=game, chosen=chosen)
        if names and table.in_pairs:  # members who are tapped enter one by one
            table = replace(table, line_up="2")
        settings = replace(settings_like(table), seed=secrets.randbelow(10**6))
        idempotency_key = fingerprint(data["token"], [key, data["name"], names, game.name, chosen])
        with faults_shown(form), rate_limits.creating(request, "tournaments"):
            event = setup.start_tournament(
                visit.club, data["name"], settings, names, idempotency_key
            )
            return redirect("settings", event.key)
    context = visit.context(form=form)
    return render(request, "clubs/tournament.html", context, status=400 if form.errors else 200)


@phones.with_phone
def bring_in(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit, own = access.to_manage(key), phones.bookmarks(phone)
    taken = set(
        ClubMatch.objects.filter(pk__in=[b.match_id for b in own]).values_list("pk", flat=True)
    )
    free = [
        b.match
        for b in own
        if b.can_score and not b.match.in_tournament and b.match_id not in taken
    ]
    ticked = whole_numbers(request, "match")
    chosen = [match for match in free if match.pk in ticked]
    names = [name for match in chosen for side in match.sides for name in side]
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
