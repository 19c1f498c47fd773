"""The pages that keep themselves up to date. Each is a frame around one part that is polled."""

from dataclasses import replace
from urllib.parse import urlencode

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from scoring.tournaments import access, signals
from scoring.tournaments.access import Visit
from scoring.tournaments.presenters.bracket import bracket as stages
from scoring.tournaments.presenters.cross_tables import cross_tables
from scoring.tournaments.presenters.door import Roll
from scoring.tournaments.presenters.seatings import (
    Place,
    places,
    projected_places,
    seconds_left,
    table_lines,
)
from scoring.tournaments.presenters.standings import Standings
from scoring.tournaments.presenters.standings_list import StandingsList, with_own_row
from scoring.tournaments.presenters.whereabouts import Whereabouts
from scoring.tournaments.tables import at_tables_when_changed, desk_of, desk_pulse
from scoring.tournaments.views import own_name
from scoring.web.phones import Phone, with_phone
from scoring.web.polling import polling
from scoring.wording.name_order import plain
from scoring.wording.names import pair_joiner

SECONDS = {
    **{"desk": 3, "check_in": 3, "projector": 5},
    **{"hall": 15, "standings": 15, "figures": 15, "cross_table": 15, "bracket": 15},
}
FOR_THE_DESK = ("desk", "check_in")
KEPT_SECONDS = 600
MOST_TO_CHOOSE_FROM = 24
SLOW_SECONDS = 60
IDLE_SECONDS = 2 * 60 * 60

Context = dict[str, object]


@require_safe
@with_phone
def front(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    visit = access.to_read(key)
    is_new_here = visit.remember(phone)
    show = "desk" if visit.helps else "hall"
    ways_back = signals.WAY_BACK(visit.tournament, phone)
    return _page(request, visit, show, first_visit=is_new_here, ways_back=ways_back)


@require_safe
def check_in(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, access.to_help(key), "check_in")


@require_safe
def projector(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    if visit.helps:  # the whole hall can read the address bar
        return redirect("projector", visit.tournament.public_key)
    return _page(request, visit, "projector")


@require_safe
@with_phone
def standings(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    visit = access.to_read(key)
    return _page(request, visit, "standings", first_visit=not visit.helps and visit.remember(phone))


@require_safe
def figures(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, access.to_read(key), "figures")


@require_safe
def cross_table(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, access.to_read(key), "cross_table")


@require_safe
def bracket(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, access.to_read(key), "bracket")


@require_safe
def pulse(request: HttpRequest, key: str) -> HttpResponse:
    if (show := request.GET.get("show", "")) not in SECONDS:
        raise Http404
    visit = access.to_help(key) if show in FOR_THE_DESK else access.to_read(key)
    if (now := _pulse(visit, show)) == request.GET.get("seen"):
        return HttpResponse(status=204)
    return render(request, f"tournaments/live/{show}.html", _context(request, visit, show, now))


def _page(request: HttpRequest, visit: Visit, show: str, **more: object) -> HttpResponse:
    context = _context(request, visit, show, _pulse(visit, show))
    return render(request, f"tournaments/{show}.html", context | more)


def _pulse(visit: Visit, show: str) -> str:
    return desk_pulse(visit.tournament) if show == "desk" else str(visit.tournament.revision)


def _version(visit: Visit) -> str:
    row = visit.book.tournament
    return f"{visit.key}/{row.revision}/{row.changed_at.timestamp()}"


def _context(request: HttpRequest, visit: Visit, show: str, now: str) -> Context:
    """Templates call only what they draw, and not even that while their fragment is cached."""
    book = visit.book
    query = urlencode({"show": show, "seen": now, "name": _name_sought(request)})
    address = f"{reverse('tournament-pulse', args=[visit.key])}?{query}"
    return visit.context(
        polling=polling(address, SECONDS[show], SLOW_SECONDS, 0 if book.over else IDLE_SECONDS),
        version=_version(visit),
        seconds=seconds_left(book.clocks.get(book.current)),
        round_name=book.round_name(book.current) if book.current else "",
        roll=Roll(book),
        standings=Standings(book),
        **{"desk": _desk, "hall": _hall, "standings": _standings}.get(show, _charts)(
            request, visit
        ),
    )


def _desk(request: HttpRequest, visit: Visit) -> Context:
    book = visit.book
    is_secret = book.draft is not None and not visit.organises
    return {"desk": desk_of(replace(book, draft=None) if is_secret else book)}


def _hall(request: HttpRequest, visit: Visit) -> Context:
    book, name, own = visit.book, _name_sought(request), own_name.picked(request, visit)
    at_tables = at_tables_when_changed(book)
    # The word between a pair's names is no part of them, though a name may begin like it.
    words = plain(name).replace(f" {pair_joiner()} ", " ").split()

    def found() -> list[Place]:
        names = book.stored_names.items()
        named = (e for e, full in names if all(word in plain(full) for word in words))
        return places(book, book.current, named)

    return {
        "where": _whereabouts(visit, own),
        "waits": Roll(book).waiting_as(own) if own and book.takes_entrants else None,
        "choosable": len(book.names) <= MOST_TO_CHOOSE_FROM,
        "name": name,
        "found": found,
        "tables": lambda: table_lines(book, book.current, at_tables),
    }


def _standings(request: HttpRequest, visit: Visit) -> Context:
    own = own_name.picked(request, visit)
    listed = StandingsList(visit.book, reverse("entrants", args=[visit.key]))
    name = f"standings/{_version(visit)}/{get_language()}"
    lists: list[tuple[str, SafeString]] = cache.get_or_set(name, listed.lists, KEPT_SECONDS) or []
    return {
        "shows_difference": listed.shows_difference,
        "lists": [(title, with_own_row(rows, own)) for title, rows in lists],
        "where": _whereabouts(visit, own),
    }


def _whereabouts(visit: Visit, own: int | None) -> Whereabouts | None:
    return Whereabouts(visit.book, own) if own and own in visit.book.names else None


def _charts(request: HttpRequest, visit: Visit) -> Context:
    book = visit.book
    return {
        "projected_places": lambda: projected_places(book),
        "cross_tables": lambda: cross_tables(book),
        "stages": lambda: stages(book),
    }


def _name_sought(request: HttpRequest) -> str:
    return request.GET.get("name", "").strip()[:100]
