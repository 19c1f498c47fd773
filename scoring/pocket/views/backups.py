"""Backing up and restoring, and moving from an iPhone's Safari to its home screen."""

from collections import Counter

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from scoring.matches.models import Match
from scoring.pocket.backups.restoring import Outcome, restore
from scoring.pocket.forms import RestoreForm
from scoring.web.addresses import address
from scoring.web.body_limits import body_limit
from scoring.web.forms import posted, whole_number

BACKUP_MEGABYTES = 100


@body_limit(BACKUP_MEGABYTES)
def backups(request: HttpRequest) -> HttpResponse:
    form = RestoreForm(posted(request), request.FILES or None)
    if not form.is_valid():
        context = {"form": form, "count": Match.objects.count()}
        return render(request, "pocket/backups.html", context, status=400 if form.errors else 200)
    done = restore(form.cleaned_data["file"], form.cleaned_data["unscored"])
    counts = {str(outcome): count for outcome, count in done.outcomes.items()}
    if not done.to_store:
        return redirect(address("restored", counts))
    context = {
        "to_store": done.to_store,
        "if_stored": address("restored", counts | {"slips": done.slips}),
        "if_not": address("restored", counts | {"unstored": done.slips}),
    }
    return render(request, "pocket/restoring.html", context)


@require_safe
def restored(request: HttpRequest) -> HttpResponse:
    """Only once the page has stored the slips is it known what can truly be said."""
    counts = Counter({name: whole_number(request.GET.get(name)) or 0 for name in request.GET})
    messages.success(request, _what_was_restored(counts))
    if counts["unstored"]:
        sentence = _(
            "The phone had no room for the deals that are not scored yet. "
            "Free some space, and restore the backup again."
        )
        messages.error(request, sentence)
    return redirect("home")


def _what_was_restored(counts: Counter[str]) -> str:
    added, updated = counts[Outcome.ADDED], counts[Outcome.UPDATED]
    beside, here, slips = counts[Outcome.BESIDE], counts[Outcome.HERE], counts["slips"]
    sentences = {
        ngettext("%(count)s match was restored.", "%(count)s matches were restored.", added): added,
        ngettext(
            "%(count)s match was brought up to date.",
            "%(count)s matches were brought up to date.",
            updated,
        ): updated,
        ngettext(
            "%(count)s match had gone another way on this phone, so both versions are kept.",
            "%(count)s matches had gone another way on this phone, so both versions are kept.",
            beside,
        ): beside,
        ngettext(
            "%(count)s match was here already.", "%(count)s matches were here already.", here
        ): here,
        ngettext(
            "%(count)s deal that is not scored yet came along. Open its match to see it.",
            "%(count)s deals that are not scored yet came along. Open their matches to see them.",
            slips,
        ): slips,
    }
    told = " ".join(text % {"count": count} for text, count in sentences.items() if count)
    return told or _("That backup holds no matches.")


@require_safe
def home_screen(request: HttpRequest) -> HttpResponse:
    return render(request, "pocket/home_screen.html", {"has_matches": Match.objects.exists()})
