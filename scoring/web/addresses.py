"""Addresses with a query, and the cards that stand in one."""

from collections.abc import Mapping
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from referee.cards import Cards
from referee.formats.reading import Node, read
from referee.games.rules import Rules


def address(view: str, query: Mapping[str, object], *args: object) -> str:
    return f"{reverse(view, args=args)}?{query_string(query)}"


def query_string(query: Mapping[str, object]) -> str:
    return urlencode({name: value for name, value in query.items() if value}, safe=",")


def read_cards(query: QueryDict, name: str, rules: Rules) -> Cards:
    """From a form's checkboxes, or from one parameter with commas."""
    return cards_in(",".join(query.getlist(name)), rules)


def cards_in(text: str, rules: Rules) -> Cards:
    return rules.pack.at_most(read(list(filter(None, text.split(","))), Node.cards))
