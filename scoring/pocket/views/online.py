"""Putting a match online, and the page that stands for it afterwards."""

import json

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language

from referee import write_record
from scoring.disputes.models import FollowedDeal
from scoring.keys import fingerprint
from scoring.matches import access, series, services
from scoring.matches.views.from_pocket import MOST_EARLIER_WINS
from scoring.pocket.forms import OnlineForm
from scoring.pocket.online import online_key, put_online, take_up
from scoring.web.forms import posted
from scoring.wording.faults import explain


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
    to_send = {
        "record": write_record(visit.book.record),
        "earlier_wins": series.other_wins_by_seat(visit.book)[-MOST_EARLIER_WINS:],
        "language": get_language(),
    }
    context = visit.context(
        to_send=json.dumps(to_send),
        attempt=fingerprint(match.key, match.pulse),
        followed=FollowedDeal.objects.filter(match=match).exists(),
    )
    return render(request, "pocket/online.html", context)


def _at_the_site(key: str) -> str:
    """A backup may have brought the match to a host that has no site."""
    return settings.POCKET_SITE and f"{settings.POCKET_SITE}m/{key}/"
