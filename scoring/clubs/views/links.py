"""The club's three links: handing one round, and replacing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.clubs import access
from scoring.clubs.access import Visit
from scoring.clubs.services import setup
from scoring.web import pwa
from scoring.web.models import Role
from scoring.web.origins import link_to
from scoring.web.phones import Phone, with_phone


@require_safe
def share(request: HttpRequest, key: str) -> HttpResponse:
    """It never shows the secret link, so it is safe to hold up to a room."""
    visit = access.to_read(key)
    shown = visit.club.member_key if visit.plays else visit.club.public_key
    context = visit.context(link=link_to(request, "club", shown))
    return render(request, "clubs/share.html", context)


@with_phone
def secret_link(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    """The club's own goes first, or its old holder could read the other new links."""
    visit = access.to_manage(key)
    if request.method != "POST":
        visit.remember(phone)
        return _page(request, visit, Role.OWNER)
    club = visit.in_own_process_if_large(request).club
    new_key = setup.replace_key(club, phone.name, members_too="member_link" in request.POST)
    if "organisers_links" in request.POST:
        setup.replace_organisers_links(club, phone.name)
    if "scoring_links" in request.POST:
        setup.replace_scoring_links(club)
    messages.success(request, _("The old link no longer works. Save this new one."))
    return redirect("secret-link", new_key)


def member_link(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    if request.method != "POST":
        return _page(request, visit, Role.HELPER)
    club = visit.in_own_process_if_large(request).club
    is_replaced = setup.replace_shared_key(club, Role.HELPER, request.POST.get("seen", ""))
    if is_replaced and "scoring_links" in request.POST:
        setup.replace_scoring_links(club)
    messages.success(request, _("The old link no longer works. Save this new one."))
    return redirect("member-link", key)


def public_link(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    if request.method != "POST":
        return _page(request, visit, Role.READER)
    setup.replace_shared_key(visit.club, Role.READER, request.POST.get("seen", ""))
    messages.success(request, _("The old link no longer works. Save this new one."))
    return redirect("public-link", key)


def _page(request: HttpRequest, visit: Visit, role: Role) -> HttpResponse:
    club = visit.club
    context = visit.context(
        role=role,
        seen=club.key_for(role),
        link=link_to(request, "club", club.key_for(role)),
        has_tournaments=club.tournaments.exists(),
        has_matches=club.matches.filter(tournament=None).exists(),
    )
    return render(request, "clubs/link.html", context)


@require_safe
def manifest(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    return pwa.manifest_of(visit.club.name, visit.club.path_for(visit.role))
