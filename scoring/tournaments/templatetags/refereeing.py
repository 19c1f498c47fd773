"""What tournaments add to pages that know nothing of them."""

from functools import lru_cache
from typing import Any

from django import template
from django.db.models import F, Q
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from scoring.matches.models import Match
from scoring.matches.phones import Phone
from scoring.tournaments.book import recent_book
from scoring.tournaments.models import Organiser, Table, Tournament
from scoring.tournaments.presenters.seatings import Seat, TableLine, line_for, seconds_left

register = template.Library()

MOST_LISTED = 10


@register.inclusion_tag("tournaments/parts/table_panel.html", takes_context=True)
def table_panel(context: template.Context) -> dict[str, Any]:
    book = context["book"]
    found = Table.objects.filter(match=book.match).values(
        *("number", "call", "result"),
        round_number=F("round__number"),
        ends_at=F("round__ends_at"),
        tournament=F("round__tournament__name"),
        public_key=F("round__tournament__public_key"),
    )
    row = next(iter(found), None)
    return {
        **{name: context[name] for name in ("book", "key", "can_score")},
        "row": row,
        "seats": _typed_result(book.match) if row and _typed(row["result"]) else None,
        "seconds": seconds_left(row["ends_at"]) if row else None,
        "others": [side.name for side in book.sides if side.number != book.score.winner],
    }


@register.simple_tag
def table_item(line: TableLine, live: bool, organises: bool, round_address: str) -> SafeString:
    return _table_item(
        get_language(),
        number=line.number,
        table=line.table,
        seats=tuple(line.seats),
        rematch=line.rematch,
        finished=line.finished,
        state=line.state() if live or not line.table.is_open else "",
        watch_key=line.match and line.match.watch_key,
        round_address=organises and round_address,
    )


@lru_cache(maxsize=2048)  # between two drawings of the desk, most tables are as they were
def _table_item(language: str, **shown: object) -> SafeString:
    return render_to_string("tournaments/parts/table.html", shown)


@register.simple_tag(takes_context=True)
def own_tournaments(context: template.Context) -> list[Tournament]:
    phone = Phone.of(context["request"])
    stored = Organiser.objects.filter(phone=phone.name).values("tournament")
    found = Tournament.objects.filter(Q(pk__in=stored) | Q(key__in=phone.opened))
    return list(found.order_by("-changed_at")[:MOST_LISTED])


def _typed(result: dict[str, Any] | None) -> bool:
    return result is not None and (result["from_paper"] or not result["totals"])


def _typed_result(match: Match) -> list[Seat]:
    row = Table.objects.select_related("round__tournament").get(match=match)
    return line_for(recent_book(row.round.tournament), row).seats
