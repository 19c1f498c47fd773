from django import template

from scoring.disputes.addresses import address, rules_query
from scoring.matches.forms.start import line_up_of
from scoring.matches.scorebook import Scorebook

register = template.Library()


@register.simple_tag
def rulebook_of(book: Scorebook) -> str:
    sides = book.record.sides
    query = rules_query(book.rules, len(sides))
    return address("rulebook", {**query, "players": line_up_of(sides), "match": book.match.pk})
