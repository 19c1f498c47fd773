import html
import json
import re

from referee import read_record, write_record
from scoring.matches import services
from scoring.matches.models import Match
from scoring.matches.scorebook import Scorebook
from tests.records import record


def stored(*args, **kwargs):
    return services.start_match(read_record(record(*args, **kwargs)))


def book_of(match):
    return Scorebook.of(Match.objects.get(pk=match.pk))


def deals_of(match):
    deals = write_record(book_of(match).record)["deals"]
    return [{name: deal[name] for name in deal if name not in ("id", "at")} for deal in deals]


def text_of(response):
    """What a reader sees, on one line."""
    page = re.sub(r"</?(b|a|span)\b[^>]*>", "", response.text)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def agreeing(client, path, fields=None):
    """Sends a form, and says yes if the page asks first. Returns the last page."""
    response = client.post(path, fields or {}, follow=True)
    if asked := re.search(r'name="agreed" value="(\d+)"', response.text):
        return client.post(path, {**(fields or {}), "agreed": asked[1]}, follow=True)
    return response


def call(client, method, path, data=None, **headers):
    body = data if isinstance(data, bytes) else "" if data is None else json.dumps(data)
    return client.generic(method, f"/api/v1/{path}", body, "application/json", headers=headers)


def pile_fields(side, cards, spades, point_cards=""):
    name = side if isinstance(side, str) else f"pile{side}"
    fields = {"given": "tokens", "cards": cards, "spades": spades, "points": point_cards.split()}
    return {f"{name}-{field}": value for field, value in fields.items()}
