from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from scoring.matches import access
from scoring.matches.views import entry, exports, live, setup, slips
from scoring.pocket.online import online_key
from scoring.pocket.views.online import online
from scoring.web.forms import resent_fields, whole_number

UNSTORED = "X-Unstored"
"""The worker could not store what this request changed, has undone it, and asks how to say so."""
FOR_AN_ONLINE_COPY = (
    online,
    setup.delete,
    exports.record,
    entry.spare_pad,  # these three show or discard a deal that still waits on the phone
    entry.preview,
    slips.withdraw,
)


class PocketMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: object, args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if UNSTORED in request.headers:
            return _unstored(request)
        if request.GET.get("kind") == "own" or request.GET.get("show") == "together":
            raise Http404  # those are for several phones
        key = kwargs.get("key")
        if not key or view in FOR_AN_ONLINE_COPY or not online_key(key):
            return None
        if view is live.pulse and _knows_it_is_online(request, key):
            return None
        return _gone_online(request, key)


def _knows_it_is_online(poll: HttpRequest, key: str) -> bool:
    return whole_number(poll.GET.get("seen")) == access.to_poll(key).match.pulse


def _unstored(request: HttpRequest) -> HttpResponse:
    if slips.OUTBOX in request.headers:
        reason = _("Not stored, as the phone’s storage is full or failing. Free some space.")
        return slips.answer("closed", 507, reason=reason)
    is_form = request.method == "POST" and not request.FILES  # a file has to be chosen anew
    context = {"is_form": is_form, "fields": resent_fields(request)}
    return render(request, "pocket/unstored.html", context, status=507)


def _gone_online(request: HttpRequest, key: str) -> HttpResponse:
    if slips.OUTBOX in request.headers:
        reason = _("This match is online now. Enter the deal there.")
        return slips.answer("closed", 409, reason=reason)
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(reverse("online", args=[key]))
    return redirect("online", key)
