import html
import json
import re

from django.apps import apps
from django.urls import get_resolver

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
    if asked := re.search(r'name="go_ahead" value="(\d+)"', response.text):
        return client.post(path, {**(fields or {}), "go_ahead": asked[1]}, follow=True)
    return response


def answering(client, path, fields, answer="same"):
    """Sends a form with changed names, and gives one answer to every "Who is this?"."""
    response = client.post(path, fields, follow=True)
    if asked := re.findall(r'name="(who-\w+)"', response.text):
        return agreeing(client, path, fields | dict.fromkeys(asked, answer) | {"asked": ""})
    return agreeing(client, path, fields) if "go_ahead" in response.text else response


def change_names(client, match, answer="same", **names):
    """On a match's page of names and seats. `name1="Ona"` is a new name for seat 1."""
    book = book_of(match)
    fields = {"was": book.seating_id, "first_dealer": book.record.first_dealer}
    for seat, name in enumerate(book.seats):
        fields |= {f"name{seat}": name, f"seat{seat}": seat}
    return answering(client, f"/m/{match.key}/players/", fields | names, answer)


def winner_of(match):
    result = book_of(match).result
    return result and result.winner


def call(client, method, path, data=None, **headers):
    body = data if isinstance(data, bytes) else "" if data is None else json.dumps(data)
    return client.generic(method, f"/api/v1/{path}", body, "application/json", headers=headers)


def pile_fields(side, cards, spades, point_cards=""):
    name = side if isinstance(side, str) else f"pile{side}"
    fields = {"given": "tokens", "cards": cards, "spades": spades, "points": point_cards.split()}
    return {f"{name}-{field}": value for field, value in fields.items()}


def stored_anywhere(pattern):
    """The models with a row in which a regular expression is found."""
    return [
        model.__name__
        for model in apps.get_models()
        if re.search(pattern, str(list(model._base_manager.values())), re.IGNORECASE)
    ]


def every_route():
    """As patterns such as `t/%(key)s/log/`."""
    by_view = get_resolver().reverse_dict.lists()
    return {pattern for _, routes in by_view for ((pattern, _),), *_ in routes}
