"""The cookies by which a phone is known."""

from django.http import HttpRequest, HttpResponse

SECONDS = 400 * 24 * 60 * 60  # the longest that browsers allow


def keep(
    request: HttpRequest, response: HttpResponse, name: str, value: str, path: str = "/"
) -> None:
    response.set_cookie(
        name, value, SECONDS, path=path, secure=request.is_secure(), httponly=True, samesite="Lax"
    )
