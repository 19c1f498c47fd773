"""The `entrants` call."""

from django.http import HttpRequest, HttpResponse

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.formats.reading import Node, read
from referee.tournaments.records import MAX_ENTRANTS
from scoring.sheets.choices import likeliest
from scoring.sheets.files import sheets_of_file
from scoring.sheets.workbooks import is_workbook
from scoring.tournaments.forms.lists import TOO_MANY_ENTRANTS, entrant_reader
from scoring.web import long_work
from scoring.web.api import api_call
from scoring.web.body_limits import UPLOAD_MEGABYTES, body_limit
from scoring.web.errors import json_reply

_MOST_FAULTS = 10


def _is_for_pairs(query: Node) -> bool:
    query.fields(("pairs", "encoding"))
    return query["pairs"].given and query["pairs"].one_of(("true", "false")) == "true"


@body_limit(UPLOAD_MEGABYTES)
@api_call("POST")
def entrants(request: HttpRequest) -> HttpResponse:
    pairs = read(request.GET.dict(), _is_for_pairs)
    content = request.read()
    if is_workbook(content):
        long_work.run_in_own_process(request)
    reader = entrant_reader(pairs)
    sheets = sheets_of_file(content, reader.shape, request.GET.get("encoding"))
    best, verdict = likeliest(sheets, reader)
    found, unfit = verdict.reading.found, verdict.reading.unfit
    if len(found) > MAX_ENTRANTS:
        raise Refused([TOO_MANY_ENTRANTS])
    if not found:
        raise Refused(list(unfit.values())[:_MOST_FAULTS] or [Fault(Code.NO_NAMES)])
    left_out = [row.text() for place, row in enumerate(sheets[best].rows) if place not in found]
    return json_reply(
        {"entrants": list(found.values()), "left_out": left_out, "unsure": bool(verdict.doubts)}
    )
