"""A round's tables, drawn one by one."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from scoring.tournaments.presenters.seatings import TableLine
from scoring.wording.tournaments import group_name

register = template.Library()
register.filter(group_name)


@register.simple_tag
def table_item(line: TableLine, live: bool, helps: bool, round_address: str) -> SafeString:
    return _table_item(
        get_language(),
        number=line.number,
        table=line.table,
        seats=tuple(line.seats),
        rematch=line.rematch,
        detail=line.detail(),
        finished=line.finished,
        disputed=line.disputed,
        same_phone=helps and line.now.same_phone,
        state=line.state() if line.is_worth_a_word(live) else "",
        watch_key=line.match and line.match.watch_key,
        round_address=helps and round_address,
    )


@lru_cache(maxsize=2048)  # between two drawings of the desk, most tables are as they were
def _table_item(language: str, **shown: object) -> SafeString:
    return render_to_string("tournaments/parts/table.html", shown)
