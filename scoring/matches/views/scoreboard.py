"""Reading a match: the scoreboard, its deals, and the menu of everything else."""

from django.conf import settings
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.matches import access, hooks, series
from scoring.matches.access import Visit
from scoring.matches.presenters.board import Board
from scoring.matches.presenters.breakdown import Breakdown
from scoring.matches.presenters.finish import Finish
from scoring.matches.scorebook import version_of
from scoring.web import links, phones
from scoring.web.hooks import Link

BOARD_SECONDS = 3
"""The phones at a table share one drawing, but only briefly: it may hold a round clock."""


@require_safe
@phones.with_phone
def scoreboard(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_watch(key)
    is_new_here = links.remember(phone, visit.match, visit.role)
    is_won = visit.book.result is not None
    context = visit.context(
        drawn=drawn_board(visit),
        is_new_here=is_new_here,
        ways_back=hooks.ABOVE_BOARD(visit, phone),
        offers=hooks.AFTER_A_WIN(visit, phone) if is_won else [],
    )
    return render(request, "matches/scoreboard.html", context)


@require_safe
def more(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_watch(key)
    context = visit.context(
        board=_board(visit),
        ways=_ways_to_enter(visit),
        menu=hooks.BOARD_MENU(visit),
        has_earlier=visit.can_score and series.earlier_matches(visit.match).exists(),
    )
    return render(request, "matches/more.html", context)


def _ways_to_enter(visit: Visit) -> list[Link]:
    book = visit.book
    if not (book.is_in_play and visit.can_score):
        return []
    ways, next_deal = [], [visit.key, book.next_number]
    if book.rules.ending.claims and book.has_target:
        ways.append(Link(reverse("claim", args=next_deal), _("Claim the win"), "flag"))
    if not settings.POCKET:
        label = _("Enter each pile on its own phone")
        ways.append(Link(reverse("own-piles", args=next_deal), label, "phones"))
    return ways + hooks.WAYS_TO_ENTER(visit)


@require_safe
def every_deal(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_watch(key)
    return render(request, "matches/every_deal.html", visit.context(board=_board(visit)))


@require_safe
def deal(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_watch(key)
    if number >= visit.book.next_number:
        raise Http404
    context = visit.context(
        breakdown=Breakdown.stored(visit.book, number),
        entry=visit.book.entries[number - 1],
        overruling=visit.overruling(),
        links=hooks.BY_A_DEAL(visit, number),
    )
    return render(request, "matches/deal.html", context)


def drawn_board(visit: Visit) -> SafeString:
    version = "/".join(map(str, version_of(visit.match))).replace(" ", "T")
    name = f"board/{visit.role}/{version}/{get_language()}"
    return SafeString(cache.get_or_set(name, lambda: _draw(visit), BOARD_SECONDS))


def _draw(visit: Visit) -> str:
    board = _board(visit)
    finish = Finish.of(board)
    context = visit.context(
        board=board,
        finish=finish,
        panels=hooks.BOARD_PANELS(visit),
        beside=hooks.BESIDE_SCORING(visit),
        onward=hooks.INSTEAD_OF_A_REMATCH(visit) if finish else [],
        pocket=settings.POCKET,
    )
    return render_to_string(f"matches/parts/{'finish' if finish else 'board'}.html", context)


def _board(visit: Visit) -> Board:
    book, match = visit.book, visit.match
    is_playing = book.score.winner is None
    rematch = None if is_playing else series.rematch(match)
    overruling = visit.overruling()
    parts = hooks.PART_OF_A_SERIES(match) if book.result else []
    return Board(
        book,
        visit.key,
        wins=() if match.in_tournament else series.tally(book),
        own_piles=book.own_piles() if is_playing else None,
        rematch=rematch.watch_key if rematch else "",
        overruling=overruling if book.is_confirmed else None,
        uncrowned=bool((overruling and not book.is_confirmed) or hooks.DISPUTED([match])),
        part=next(iter(parts), ""),
    )
