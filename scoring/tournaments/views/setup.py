"""Starting a tournament, its settings and its links."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from referee.formats.tournament_settings import write_settings
from referee.formats.tournaments import read_export
from scoring.keys import fingerprint
from scoring.matches.defaults import last_played, usual_table
from scoring.matches.phones import Phone, bookmarks, with_phone
from scoring.tournaments import access
from scoring.tournaments.defaults import settings_like
from scoring.tournaments.forms.settings import SettingsForm
from scoring.tournaments.models import Tournament
from scoring.tournaments.services import deleting, importing, setup
from scoring.tournaments.views.asking import asks_first, confirm_first
from scoring.web import passphrase, rate_limits
from scoring.web.body_limits import IMPORT_MEGABYTES, body_limit
from scoring.web.forms import ImportForm, faults_shown, posted
from scoring.web.origins import link_to


@passphrase.required
@with_phone
def new(request: HttpRequest, phone: Phone) -> HttpResponse:
    usual = usual_table(last_played(bookmarks(phone)))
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


@asks_first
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


@with_phone
def links(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    if (helper := request.POST.get("helper")) is not None:
        setup.set_helper_key(visit.tournament, request.POST.get("seen", ""), helper == "new")
        return redirect(reverse("links", args=[key]) + "#helper")
    if request.method == "POST":
        messages.success(request, _("The old link no longer works. Save this new one."))
        return redirect("links", setup.replace_key(visit.tournament, phone.name))
    visit.remember(phone)
    helper_key = visit.tournament.helper_key
    context = visit.context(
        helper_link=helper_key and link_to(request, "tournament", helper_key),
        secret_link=link_to(request, "tournament", key),
        public_link=link_to(request, "tournament", visit.tournament.public_key),
    )
    return render(request, "tournaments/links.html", context)


def delete(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    if request.method != "POST":
        return render(request, "tournaments/delete.html", visit.context())
    visit.set_aside_if_large(request)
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
    """A repeat of a form finds the same tournament, whose link may have been replaced since."""
    # An imported log also tells of the original's links, but those lines come before "imported".
    lines = tournament.log.filter(kind__in=("imported", "organiser_link")).order_by("pk")
    replaced = lines.values_list("kind", flat=True).last() == "organiser_link"
    if not replaced or tournament.organisers.filter(phone=phone.name).exists():
        return redirect("tournament", tournament.key)
    messages.info(
        request,
        _("This tournament has a new organiser's link, so you can only watch. Ask for it."),
    )
    return redirect("tournament", tournament.public_key)
