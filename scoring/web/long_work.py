"""Requests that compute for seconds get a process of their own.

Threads share one interpreter, so in a worker such a request would slow every table's Save.
"""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from referee.fault_codes import Code
from referee.faults import Fault
from scoring.web.body_limits import takes_files
from scoring.web.errors import refusal

OFFERED = "kasino.long_work"
"""In the WSGI environment, where the server can do this. Under any other, the work stays put."""
FAILED = "kasino.long_work_failed"
"""In the WSGI environment of a request whose process died. The site only words the error."""
STATUS = 102
"""Tells the server to run the request again, elsewhere. No browser sees it."""
LARGE_UPLOAD = 128 * 1024


class _NeedsOwnProcess(Exception):
    pass


def run_in_own_process(request: HttpRequest) -> None:
    """The view will start again from the top, so call it before changing anything."""
    if request.META.get(OFFERED):
        raise _NeedsOwnProcess


class LongWorkMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: object, *_: object) -> HttpResponse | None:
        """Before the CSRF check, which would take a large upload apart for nothing."""
        if request.META.get(FAILED):
            return refusal(request, 500, Fault(Code.SERVER_ERROR))
        may_move = request.META.get(OFFERED) and takes_files(view)
        large = may_move and int(request.META["CONTENT_LENGTH"]) > LARGE_UPLOAD
        return _elsewhere() if large else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _elsewhere() if isinstance(error, _NeedsOwnProcess) else None


def _elsewhere() -> HttpResponse:
    return HttpResponse(status=STATUS)
