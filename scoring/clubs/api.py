"""The `clubs` calls."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from referee.formats.clubs import read_club
from referee.formats.large_files import parse_file
from scoring.clubs import access, exports
from scoring.clubs.services import importing
from scoring.web import passphrase, rate_limits
from scoring.web.api import api_call
from scoring.web.body_limits import IMPORT_MEGABYTES, body_limit
from scoring.web.errors import json_reply
from scoring.web.origins import link_to


@body_limit(IMPORT_MEGABYTES)
@api_call("POST")
def clubs(request: HttpRequest) -> HttpResponse:
    if refused := passphrase.refusal_to_program(request):
        return refused
    export = read_club(parse_file(request.read()))
    with rate_limits.creating(request, "clubs"):
        stored = importing.restore(export)
    keys = {"key": stored.key, "public_key": stored.public_key}
    links = {
        name.replace("key", "url"): link_to(request, "club", key) for name, key in keys.items()
    }
    return json_reply(keys | links, 201)


@api_call("GET", "HEAD")
def club(request: HttpRequest, key: str) -> HttpResponse:
    return json_reply(exports.whole(access.to_read(key).set_aside_if_large(request).club))


urlpatterns = [path("clubs", clubs), path("clubs/<key:key>", club)]
