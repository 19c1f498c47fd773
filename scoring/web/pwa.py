"""What makes the site an app that a phone can install. Browsers allow that only over https."""

import json
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.web.hooks import KEPT_OFFLINE
from scoring.web.static_files import static_version

WORKER = Path(__file__).with_name("worker.js").read_text("utf-8")


FROM_AN_ICON = "icon"
"""In the query of the address that a club's or a tournament's icon opens."""
_MANIFEST = "application/manifest+json"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return JsonResponse(described(reverse("home")), content_type=_MANIFEST)


def manifest_of(name: str, path: str) -> HttpResponse:
    """For an icon that opens a link. An iPhone's app starts empty, and has no other way to it."""
    own = {"name": name, "short_name": name, "id": path, "start_url": f"{path}?{FROM_AN_ICON}"}
    return JsonResponse(described(reverse("home")) | own, content_type=_MANIFEST)


def described(home: str) -> dict[str, object]:
    return {
        # Removing the wrong one of two apps from an iPhone would delete its matches.
        "name": "Kasino Referee Pocket" if settings.POCKET else "Kasino Referee",
        "short_name": "Kasino Pocket" if settings.POCKET else "Kasino",
        "description": _("Play with real cards. The phone keeps the score."),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": "#14503c",
        "background_color": "#f4efe4",
        "icons": [
            {"src": static(f"logo-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
            for size in (192, 512)
        ],
    }


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, because a worker controls only what is below it."""
    constants = {
        "apology": f"{reverse('offline')}?v={static_version()}",
        "always": [reverse("home"), *KEPT_OFFLINE()],
        "bareApology": render_to_string("offline_bare.html"),
    }
    script = f'"use strict";\nconst SITE = {json.dumps(constants)};\n{WORKER}'
    return HttpResponse(script, "text/javascript; charset=utf-8")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """The worker fetches it unseen, so it must not use up a message meant for the next page."""
    return render(request, "offline.html", {"messages": ()})
