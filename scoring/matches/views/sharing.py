"""Bringing other phones to the table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.matches import access, services
from scoring.web import links
from scoring.web.actions import action
from scoring.web.origins import link_to
from scoring.web.phones import Phone, with_phone


@require_safe
@with_phone
def share(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    visit = access.to_watch(key)
    links.remember(phone, visit.match, visit.role)
    context = visit.context(
        scoring_link=visit.can_score and link_to(request, "match", key),
        watch_link=link_to(request, "match", visit.match.watch_key),
    )
    return render(request, "matches/share.html", context)


@action
@with_phone
def replace_link(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    new_key = services.replace_key(access.to_manage(key).match, phone.name)
    messages.success(request, _("The old scoring link no longer works. This is the new one."))
    return redirect("share", new_key)
