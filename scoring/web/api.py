"""What every call of the JSON API has in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from referee.fault_codes import Code
from referee.faults import Fault
from scoring.web.errors import refusal

View = Callable[..., HttpResponse]


def api_call(*methods: str) -> Callable[[View], View]:
    """No cookie gives any access here, so there is nothing for CSRF protection to guard."""

    def decorate(view: View) -> View:
        @wraps(view)
        def call(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if request.method not in methods:
                response = refusal(request, 405, Fault(Code.WRONG_METHOD, (), {"valid": methods}))
                response["Allow"] = ", ".join(methods)
                return response
            return view(request, **kwargs)

        return csrf_exempt(call)

    return decorate
