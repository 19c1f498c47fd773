"""The pages that only the pocket edition has."""

import json
from collections import Counter

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from referee import write_record
from scoring.disputes.models import FollowedDeal
from scoring.keys import fingerprint
from scoring.matches import access, services
from scoring.matches.bookmarks import OpenedMatch
from scoring.matches.models import Match, load_sides
from scoring.matches.views.home import MATCHES_PER_PAGE, listed
from scoring.pocket.backups import Outcome, restore
from scoring.pocket.forms import OnlineForm, RestoreForm
from scoring.pocket.online import online_key, put_online, take_up
from scoring.web.body_limits import body_limit
from scoring.web.forms import posted
from scoring.wording.faults import explain

BACKUP_MEGABYTES = 100


@body_limit(BACKUP_MEGABYTES)
def backups(request: HttpRequest) -> HttpResponse:
    form = RestoreForm(posted(request), request.FILES or None)
    if form.is_valid():
        messages.success(request, _restored(restore(form.cleaned_data["file"])))
        return redirect("home")
    context = {"form": form, "count": Match.objects.count()}
    return render(request, "pocket/backups.html", context, status=400 if form.errors else 200)


def _restored(outcomes: Counter[Outcome]) -> str:
    added, updated, beside, here = (outcomes[outcome] for outcome in Outcome)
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
    }
    told = " ".join(text % {"count": count} for text, count in sentences.items() if count)
    return told or _("That backup holds no matches.")


@require_safe
def all_matches(request: HttpRequest) -> HttpResponse:
    """The home page lists only so many, and here nobody has a link to the others."""
    matches = Match.objects.select_related("result").order_by("-changed_at")
    page = Paginator(matches, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    load_sides(page)
    opened = [OpenedMatch(match, can_score=True) for match in page]
    return render(request, "matches/all.html", {"page": page, "matches": listed(opened)})


def online(request: HttpRequest, key: str) -> HttpResponse:
    visit, form = access.to_score(key), OnlineForm(posted(request))
    match = visit.match
    if "take_up" in request.POST:
        take_up(match)
        return redirect("match", key)
    if form.is_valid():
        try:
            put_online(match, **form.cleaned_data)
        except services.OutOfDate as conflict:
            messages.error(request, explain(conflict.fault))
            return redirect("online", key)
        return redirect(_at_the_site(form.cleaned_data["key"]))
    if there := online_key(key):
        return render(request, "pocket/is_online.html", visit.context(there=_at_the_site(there)))
    if not settings.POCKET_SITE:
        return redirect("match", key)
    context = visit.context(
        record=json.dumps(write_record(visit.book.record)),
        attempt=fingerprint(match.key, match.pulse),
        followed=FollowedDeal.objects.filter(match=match).exists(),
    )
    return render(request, "pocket/online.html", context)


def _at_the_site(key: str) -> str:
    """A backup may have brought the match to a host that has no site."""
    return settings.POCKET_SITE and f"{settings.POCKET_SITE}m/{key}/"


@require_safe
def awake(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", "text/plain")
