"""`serve` with one bare Django view in the place of the site, as the floor for the load figures."""

import os
import sys

from django.http import HttpResponse
from django.urls import re_path

urlpatterns = [
    re_path("", lambda request: HttpResponse(status=200 if "healthz" in request.path else 204))
]

if __name__ in ("__main__", "__mp_main__"):  # the second is a worker
    os.environ["DJANGO_SETTINGS_MODULE"] = "scoring.settings"
    from scoring import settings
    from scoring.hosting import cli
    from scoring.hosting.server.polls import Polls

    async def never(polls, scope):
        return False

    Polls.unchanged = never  # every request reaches the view
    settings.ROOT_URLCONF, settings.MIDDLEWARE = "benchmarks.bare", []
if __name__ == "__main__":
    sys.exit(cli.main())
