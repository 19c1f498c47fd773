"""Saying no: as JSON to a program, and as a page to a person."""

import logging

from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from scoring.wording.faults import explain, path_text

API_PREFIX = "api/v1/"


class Forbidden(PermissionDenied):
    def __init__(self, code: Code) -> None:
        super().__init__(code)
        self.fault = Fault(code)


class OverLimit(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.code)
        self.fault = fault


class Conflict(Exception):
    """The request is sound, but things do not stand as it needs."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(faults[0].code)
        self.faults = faults


def json_reply(data: object, status: int = 200) -> JsonResponse:
    return JsonResponse(data, status=status, json_dumps_params={"ensure_ascii": False})


def refusal(request: HttpRequest, status: int, *faults: Fault) -> HttpResponse:
    if request.path_info.startswith("/" + API_PREFIX):
        return json_reply(write_faults(*faults), status)
    reasons = [explain(fault) for fault in faults]
    return render(request, "refusal.html", {"reasons": reasons, "status": status}, status=status)


def write_faults(*faults: Fault) -> dict[str, object]:
    return {
        "errors": [
            {"code": fault.code, "path": path_text(fault.path), "message": explain(fault)}
            for fault in faults
        ]
    }


class RefusalMiddleware(MiddlewareMixin):
    """A view catches `Refused` only where it has a form to show the faults in."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logging.getLogger("django.db").error("The database failed: %s", error)
            return refusal(request, 503, Fault(Code.STORAGE_FAILED))
        if isinstance(error, Conflict):
            return refusal(request, 409, *error.faults)
        if isinstance(error, OverLimit):
            return refusal(request, 429, error.fault)
        return refusal(request, 400, *error.faults) if isinstance(error, Refused) else None
