"""Starting a tournament, its settings and its links."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee.formats.tournament_settings import write_settings
from referee.formats.tournaments import read_export
from scoring.keys import fingerprint
from scoring.matches.bookmarks import opened_matches
from scoring.matches.defaults import last_played, usual_table
from scoring.tournaments import access
from scoring.tournaments.defaults import settings_like
from scoring.tournaments.forms.settings import SettingsForm
from scoring.tournaments.models import Tournament
from scoring.tournaments.services import deleting, importing, setup
from scoring.tournaments.views.confirming import confirm_first, may_ask
from scoring.web import creating, passphrase, rate_limits
from scoring.web.actions import action
from scoring.web.body_limits import IMPORT_MEGABYTES, body_limit
from scoring.web.forms import ImportForm, faults_shown, posted
from scoring.web.origins import link_to
from scoring.web.phones import Phone, with_phone


@passphrase.required
@with_phone
def new(request: HttpRequest, phone: Phone) -> HttpResponse:
    usual = usual_table(last_played(opened_matches(phone)))
    form = SettingsForm(posted(request), usual=settings_like(usual))
    if _is_to_be_saved(request, form):
        name, settings, occasion = form.cleaned_data["name"], form.settings(), form.occasion()
        sent = [name, write_settings(settings) | {"seed": 0}, str(occasion)]
        idempotency_key = fingerprint(form.cleaned_data["token"], sent)
        with rate_limits.creating(request, "tournaments"):
            return _lead_to(request, phone, setup.start(name, settings, idempotency_key, occasion))
    return render(
        request, "tournaments/new.html", {"form": form}, status=400 if form.errors else 200
    )


@body_limit(IMPORT_MEGABYTES)
@passphrase.required
@with_phone
def import_file(request: HttpRequest, phone: Phone) -> HttpResponse:
    form = ImportForm(read_export, _("Tournament export"), posted(request), request.FILES or None)
    if form.is_valid():
        with rate_limits.creating(request, "tournaments"):
            tournament = importing.restore(form.cleaned_data["file"], form.sent())
        return _lead_to(request, phone, tournament)
    return render(
        request, "tournaments/import.html", {"form": form}, status=400 if form.errors else 200
    )


@may_ask
def settings(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    tournament = visit.tournament
    book, fixed = visit.book, setup.fixed_settings(tournament)
    entrants = len(book.record.active)
    form = SettingsForm(
        posted(request), tournament.name, book.settings, fixed, tournament.occasion, entrants
    )
    if _is_to_be_saved(request, form):
        name = form.cleaned_data["name"]
        with faults_shown(form):
            with confirm_first(request, visit, ranks=True):
                setup.change_settings(tournament, name, form.settings(), form.occasion())
            messages.success(request, _("The settings are saved."))
            return redirect("tournament", key)
    status = 400 if form.errors else 200
    return render(request, "tournaments/settings.html", visit.context(form=form), status=status)


@require_safe
@with_phone
def links(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    visit.remember(phone)
    helper_key = visit.tournament.helper_key
    context = visit.context(
        helper_link=helper_key and link_to(request, "tournament", helper_key),
        secret_link=link_to(request, "tournament", key),
        public_link=link_to(request, "tournament", visit.tournament.public_key),
    )
    return render(request, "tournaments/links.html", context)


@action
@with_phone
def replace_link(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    new_key = setup.replace_key(access.to_organise(key).tournament, phone.name)
    messages.success(request, _("The old link no longer works. Save this new one."))
    return redirect("links", new_key)


@action
def helpers_link(request: HttpRequest, key: str) -> HttpResponse:
    """Makes a new one, or switches it off."""
    tournament = access.to_organise(key).tournament
    is_wanted = request.POST.get("helper") == "new"
    setup.set_helper_key(tournament, request.POST.get("seen", ""), is_wanted)
    return redirect(reverse("links", args=[key]) + "#helper")


def delete(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    if request.method != "POST":
        return render(request, "tournaments/delete.html", visit.context())
    visit.in_own_process_if_large(request)
    deleting.delete(visit.tournament)
    messages.success(request, _("The tournament is deleted."))
    return redirect("home")


def _is_to_be_saved(request: HttpRequest, form: SettingsForm) -> bool:
    """It is also sent while it is being filled in, to work out the rounds and hours."""
    valid = form.is_valid()
    if "outline" in request.POST:
        form.errors.clear()
    return valid and "outline" not in request.POST


def _lead_to(request: HttpRequest, phone: Phone, tournament: Tournament) -> HttpResponse:
    if_replaced = _(
        "This tournament has a new organiser's link, so you can only watch. Ask for it."
    )
    return creating.lead_to(request, phone, tournament, if_replaced)
