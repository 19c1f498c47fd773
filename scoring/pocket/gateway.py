"""What the service worker calls: it stands where a server would, and holds the cookies too."""

import gc
import io
import json
import random
import sys
from pathlib import Path
from typing import Any, cast
from urllib.parse import unquote_to_bytes, urlencode, urlsplit

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.template.loader import get_template
from django.urls import reverse
from django.utils import translation

application: WSGIHandler = get_wsgi_application()

from scoring.matches import access  # noqa: E402  (they need the apps)
from scoring.matches.models import Match  # noqa: E402
from scoring.matches.presenters.known import spare_pad_address  # noqa: E402
from scoring.pocket import database  # noqa: E402
from scoring.pocket.rehearsal import rehearse  # noqa: E402
from scoring.web import phones  # noqa: E402


def warm_up() -> None:
    """Does ahead what first requests would. The worker keeps the memory as it then is."""
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            reverse("home")
    for folder in map(Path, settings.TEMPLATES[0]["DIRS"]):
        for path in folder.rglob("*.html"):
            get_template(path.relative_to(folder).as_posix())
    rehearse(_rehearsed)
    gc.collect()
    gc.freeze()


def _rehearsed(address: str, form: dict[str, object] | None) -> None:
    asked = {
        "method": "POST" if form else "GET",
        "url": f"https://pocket{address}",
        "headers": {"Content-Type": "application/x-www-form-urlencoded"},
        "cookies": {},
    }
    head, _ = answer(json.dumps(asked), urlencode(form or {}).encode())
    if (status := json.loads(head)["status"]) >= 400:
        raise RuntimeError(f"{address} answers {status}.")


def open_database() -> None:
    """After the worker has put the stored file in its place."""
    random.seed()  # or each waking would draw what the last one did
    database.open_pocket()


def answer(asked: str, body: bytes | memoryview) -> tuple[str, bytes]:
    """Both heads are JSON. In the reply's `cookies`, null takes one away."""
    start_response: Any = lambda *_: None  # noqa: E731  (the response itself says it all)
    response = application(_environ(json.loads(asked), bytes(body)), start_response)
    content = b"".join(cast(Any, response))
    response.close()
    if connection.connection.in_transaction:
        raise RuntimeError("A change is not in the file, so the worker could not store it.")
    cookies = {
        name: None if morsel["max-age"] == 0 else morsel.coded_value
        for name, morsel in response.cookies.items()
    }
    head = {"status": response.status_code, "headers": dict(response.items()), "cookies": cookies}
    return json.dumps(head), content


def first_pages(language: str) -> list[str]:
    """The addresses that should open at once while the engine is asleep."""
    addresses = [reverse("home")]
    if match := Match.objects.order_by("-changed_at").first():
        book = access.to_watch(match.key).book
        with translation.override(language):
            addresses += [reverse("match", args=[match.key]), spare_pad_address(book, match.key)]
        addresses.append(reverse("enter", args=[match.key, book.next_number]))
    return addresses


def _environ(asked: dict[str, Any], body: bytes) -> dict[str, Any]:
    url = urlsplit(asked["url"])
    path = unquote_to_bytes(url.path).removeprefix(str(settings.FORCE_SCRIPT_NAME).encode())
    headers = {name.upper().replace("-", "_"): value for name, value in asked["headers"].items()}
    cookies = asked["cookies"] | {phones.COOKIE: database.PHONE}
    return {
        **{f"HTTP_{name}": value for name, value in headers.items()},
        "HTTP_HOST": url.netloc,
        "HTTP_COOKIE": "; ".join(f"{name}={value}" for name, value in cookies.items()),
        "REQUEST_METHOD": asked["method"],
        "PATH_INFO": path.decode("latin-1"),
        "QUERY_STRING": url.query,
        "CONTENT_TYPE": headers.get("CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(body)),
        "SERVER_NAME": url.hostname,
        "SERVER_PORT": str(url.port or 443),
        "wsgi.url_scheme": url.scheme,
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
