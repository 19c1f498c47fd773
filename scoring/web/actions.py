from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scoring.web.api import View


def action(view: View) -> View:
    """For the view of one form, whose address is one step below that of the page with the form.

    After a mistake in the form, that address stays in the browser's bar. Opening it again leads
    back to the page.
    """

    @wraps(view)
    def call(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.method == "POST":
            return view(request, **kwargs)
        page = request.path.rstrip("/").rpartition("/")[0] + "/"
        query = request.GET.urlencode()
        return redirect(f"{page}?{query}" if query else page)

    return call
