"""The `clubs` calls."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from referee.fault_codes import Code
from referee.formats.clubs import read_club
from referee.formats.large_files import parse_file
from scoring.clubs import access, exports, results_api
from scoring.clubs.services import importing
from scoring.web import creating, passphrase, rate_limits, uploads
from scoring.web.api import api_call
from scoring.web.body_limits import IMPORT_MEGABYTES, body_limit


@body_limit(IMPORT_MEGABYTES)
@api_call("POST")
@passphrase.required_of_programs
def clubs(request: HttpRequest) -> HttpResponse:
    content = uploads.body_of(request)
    export = read_club(parse_file(content))
    idempotency_key = creating.idempotency_key_of(request, content)
    with rate_limits.creating(request, "clubs"):
        stored = importing.restore(export, idempotency_key)
    return creating.links_reply(request, stored, if_replaced=Code.CLUB_CHANGED)


@api_call("GET", "HEAD")
def club(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key).in_own_process_if_large(request)
    return exports.export_of(visit.club, public=not visit.manages)


urlpatterns = [
    path("clubs", clubs),
    path("clubs/<key:key>", club),
    path("results", results_api.results),
]
