"""The `results` call."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.formats.reading import read
from scoring.sheets.choices import Verdict, likeliest
from scoring.sheets.files import sheets_of_file
from scoring.sheets.results import roles
from scoring.sheets.results.reader import MEGABYTES, ResultReader
from scoring.sheets.results.readings import Result
from scoring.sheets.workbooks import is_workbook
from scoring.web import long_work
from scoring.web.api import api_call
from scoring.web.body_limits import body_limit
from scoring.web.errors import json_reply

_MOST_FAULTS = 10


@body_limit(MEGABYTES)
@api_call("POST")
def results(request: HttpRequest) -> HttpResponse:
    read(request.GET.dict(), lambda query: query.fields(("encoding",)))
    content = request.read()
    if is_workbook(content):
        long_work.run_in_own_process(request)
    # The call names no time zone, and in the east it may be tomorrow already.
    reader = ResultReader(today=timezone.now().date() + timedelta(days=1))
    sheets = sheets_of_file(content, reader.shape, request.GET.get("encoding"))
    best, verdict = likeliest(sheets, reader)
    _check_has_reading(verdict)
    found, rows = verdict.reading.found, sheets[best].rows
    return json_reply(
        {
            "results": [_written(result) for result in found.values()],
            "left_out": [row.text() for place, row in enumerate(rows) if place not in found],
            "unsure": bool(verdict.doubts),
        }
    )


def _check_has_reading(verdict: Verdict[Result]) -> None:
    """Rows that lack only a winner are a reading, unless they are nothing but words."""
    reading = verdict.reading
    telling = (roles.DATE, roles.SCORE, roles.PERSON, roles.WINNER, *roles.TOTALS)
    if reading.found or (reading.inquiry and roles.having(verdict.choice.roles, *telling)):
        return
    causes = list(reading.unfit.values())[:_MOST_FAULTS]
    raise Refused([Fault(Code.NO_RESULTS), *causes])


def _written(result: Result) -> dict[str, object]:
    return {
        "date": result.day and result.day.isoformat(),
        "sides": result.sides,
        "totals": result.totals,
        "winner": result.winner,
    }
