"""Handing out the pocket edition, once `kasino-referee pocket` has put it in the data folder."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.static import serve

from scoring.web.middleware import CONTENT_SECURITY_POLICY

WORKER = "worker.js"
"""Written last, so a build that has it is whole."""
DOORWAY = "doorway.js"
"""A second worker, for the address without its last slash."""
SITE_HEADER = "Kasino-Site"
"""Tells the pocket edition that it came from a site, where its matches can be put online."""


def is_offered(request: HttpRequest) -> bool:
    folder = settings.POCKET_DIR
    return bool(folder and request.is_secure() and (folder / WORKER).exists())


@require_safe
def file(request: HttpRequest, name: str) -> HttpResponseBase:
    if not settings.POCKET_DIR or "\0" in name:
        raise Http404
    try:
        response = serve(request, name or "index.html", str(settings.POCKET_DIR))
    except OSError:  # a name that no file can have
        raise Http404 from None
    response[SITE_HEADER] = reverse("home")
    if name == DOORWAY:
        response["Service-Worker-Allowed"] = reverse("pocket", args=[""]).removesuffix("/")
    if name == WORKER:
        policy = f"{CONTENT_SECURITY_POLICY}; script-src 'self' 'wasm-unsafe-eval'"
        response["Content-Security-Policy"] = policy
    return response
