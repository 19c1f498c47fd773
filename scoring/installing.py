"""What makes the site an app that a phone can install. Browsers allow that only over https."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    described = {
        "name": "Kasino Referee",
        "short_name": "Kasino",
        "description": _("Play with real cards. The phone keeps the score."),
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": "#14503c",
        "background_color": "#f4efe4",
        "icons": [
            {"src": static(f"logo-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
            for size in (192, 512)
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, because a worker controls only what is below it."""
    words = [_("No connection, and this page is not kept on the phone."), _("Go to the home page")]
    return render(request, "worker.js", {"words": json.dumps(words)}, "text/javascript")
