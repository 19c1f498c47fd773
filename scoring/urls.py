from django.urls import include, path, re_path
from django.views.i18n import set_language

from scoring.clubs import api as clubs_api
from scoring.disputes import api as disputes_api
from scoring.matches import api as matches_api
from scoring.tournaments import api as tournaments_api
from scoring.web import openapi, passphrase, pocket_files, pwa, views
from scoring.web.errors import API_PREFIX

urlpatterns = [
    path("", include("scoring.matches.urls")),
    path("", include("scoring.disputes.urls")),
    path("", include("scoring.tournaments.urls")),
    path("", include("scoring.clubs.urls")),
    path("", include("scoring.your_links.urls")),
    *(
        path(API_PREFIX, include(api.urlpatterns))
        for api in (matches_api, disputes_api, tournaments_api, clubs_api)
    ),
    path(f"{API_PREFIX}openapi.json", openapi.description),
    path("language/", set_language, name="set_language"),
    path("manifest.webmanifest", pwa.manifest, name="manifest"),
    path("worker.js", pwa.worker),
    path("offline/", pwa.offline, name="offline"),
    re_path("^pocket/(?P<name>.*)$", pocket_files.file, name="pocket"),
    path("passphrase/", passphrase.give, name="passphrase"),
    path("privacy/", views.privacy, name="privacy"),
    path("healthz", views.healthz),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
