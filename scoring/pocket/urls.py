"""The worker itself answers `backup`, `failed-update` and the files of the build."""

from django.urls import include, path
from django.views.i18n import set_language

from scoring.disputes import api as disputes_api
from scoring.matches import api as matches_api
from scoring.matches.urls import one_phone
from scoring.pocket.views import backups, matches, online
from scoring.web import pwa
from scoring.web.errors import API_PREFIX
from scoring.web.views import bad_request, forbidden, not_found, server_error

urlpatterns = [
    *one_phone,
    path("", include("scoring.disputes.urls")),
    path("m/<key:key>/online/", online.online, name="online"),
    path("matches/", matches.all_matches, name="all-matches"),
    path("backups/", backups.backups, name="backups"),
    path("backups/restored/", backups.restored, name="restored"),
    path("home-screen/", backups.home_screen, name="home-screen"),
    path(API_PREFIX, include([path("score", matches_api.score), *disputes_api.urlpatterns])),
    path("language/", set_language, name="set_language"),
    path("manifest.webmanifest", pwa.manifest, name="manifest"),
    path("healthz", matches.awake),
]

handler400, handler403, handler404, handler500 = bad_request, forbidden, not_found, server_error
