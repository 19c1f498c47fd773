"""The API's description of itself. tests/scoring/test_openapi.py holds it against real calls."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse

from scoring.web.api import api_call

DESCRIPTION = Path(__file__).with_name("openapi.json").read_bytes()


@api_call("GET", "HEAD")
def description(request: HttpRequest) -> HttpResponse:
    return HttpResponse(DESCRIPTION, "application/json")
