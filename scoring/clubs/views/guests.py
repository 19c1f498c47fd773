"""The page where a club puts right who played: its guests, and members under other names."""

from difflib import get_close_matches
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee.clubs.members import by_name
from scoring.clubs import access
from scoring.clubs.services import guests
from scoring.clubs.sheet import ClubSheet
from scoring.web.actions import action
from scoring.web.forms import whole_number
from scoring.wording.name_order import plain

GUESTS_PER_PAGE = 20
ALIKE = 0.7


class GuestLine(NamedTuple):
    name: str
    matches: int
    likely_member: int | None


@require_safe
def who_is_who(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    sheet = visit.sheet
    most_matches_first = guests.guest_names(visit.club).most_common()
    page = Paginator(most_matches_first, GUESTS_PER_PAGE).get_page(request.GET.get("page"))
    context = visit.context(
        page=page,
        guests=[GuestLine(name, count, _likely_member(sheet, name)) for name, count in page],
        members=[member for member in sheet.roster if not member.erased],
        other_names=[
            (other, sheet.members[other.member].name)
            for other in guests.other_names(visit.club)
            if other.member in sheet.members
        ],
    )
    return render(request, "clubs/guests.html", context)


@action
def claim(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key).in_own_process_if_large(request)
    if member := whole_number(request.POST.get("member")):
        count = guests.claim(visit.club, member, _name_sent(request))
        told = _("Matches that now count for this member: %(count)s.")
        messages.info(request, told % {"count": count})
        if not count:
            messages.info(
                request, _("A guest who played with or against a member is not that member.")
            )
    else:
        messages.error(request, _("Choose one."))
    return redirect("who-is-who", key)


@action
def disown(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key).in_own_process_if_large(request)
    member = whole_number(request.POST.get("member")) or 0
    count = guests.disown(visit.club, member, _name_sent(request))
    messages.info(request, _("Matches that now count for a guest: %(count)s.") % {"count": count})
    return redirect("who-is-who", key)


def _name_sent(request: HttpRequest) -> str:
    return " ".join(request.POST.get("name", "").replace("\0", "").split())


def _likely_member(sheet: ClubSheet, name: str) -> int | None:
    """Only an offer, which the club must still accept."""
    known = {plain(known): member for known, member in by_name(sheet.members.values()).items()}
    for nearest in get_close_matches(plain(name), known, 1, ALIKE):
        return sheet.merges.get(known[nearest], known[nearest])
    return None
