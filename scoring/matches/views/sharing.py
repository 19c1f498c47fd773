"""Bringing other phones to the table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from scoring.matches import access, phones, services
from scoring.web.origins import link_to


@phones.with_phone
def share(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    if request.method == "POST":
        new_key = services.replace_key(access.to_manage(key).match, phone.name)
        messages.success(request, _("The old scoring link no longer works. This is the new one."))
        return redirect("share", new_key)
    visit = access.to_watch(key)
    phones.remember(phone, visit.match, visit.can_score)
    context = visit.context(
        scoring_link=visit.can_score and link_to(request, "match", key),
        watch_link=link_to(request, "match", visit.match.watch_key),
    )
    return render(request, "matches/share.html", context)
