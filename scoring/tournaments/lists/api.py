"""The `entrants` call."""

from django.http import HttpRequest, HttpResponse

from referee.faults import refuse_any
from referee.formats.reading import Node, read
from scoring.tournaments.lists.doubts import likeliest
from scoring.tournaments.lists.files import sheets_of_file
from scoring.tournaments.lists.workbooks import is_workbook
from scoring.web import long_work
from scoring.web.api import api_call
from scoring.web.body_limits import UPLOAD_MEGABYTES, body_limit
from scoring.web.errors import json_reply


def _is_for_pairs(query: Node) -> bool:
    query.fields(("pairs", "encoding"))
    return query["pairs"].given and query["pairs"].one_of(("true", "false")) == "true"


@body_limit(UPLOAD_MEGABYTES)
@api_call("POST")
def entrants(request: HttpRequest) -> HttpResponse:
    pairs = read(request.GET.dict(), _is_for_pairs)
    content = request.read()  # `body` has a lower limit of its own
    if is_workbook(content):
        long_work.run_in_own_process(request)
    sheets = sheets_of_file(content, request.GET.get("encoding"))
    best, verdict = likeliest(sheets, pairs)
    refuse_any(verdict.reading.faults())
    found = verdict.reading.entrants
    left_out = [row.text() for place, row in enumerate(sheets[best].rows) if place not in found]
    return json_reply(
        {"entrants": list(found.values()), "left_out": left_out, "unsure": bool(verdict.doubts)}
    )
