"""The pages that keep themselves up to date. Each is a frame around one part that is polled."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from scoring.matches.phones import Phone, with_phone
from scoring.tournaments import access
from scoring.tournaments.access import Visit
from scoring.tournaments.forms.tables import ClockForm, SwapForm
from scoring.tournaments.presenters import charts
from scoring.tournaments.presenters.seatings import places, seconds_left, table_lines
from scoring.tournaments.tables import at_tables_when_changed, desk_of, desk_pulse
from scoring.web.polling import polling
from scoring.wording.name_order import plain

SECONDS = {"desk": 3, "projector": 5, "hall": 15, "standings": 15, "cross_table": 15, "bracket": 15}
SLOW_SECONDS = 60
IDLE_SECONDS = 2 * 60 * 60


@require_safe
@with_phone
def front(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    visit = access.to_read(key)
    if not visit.organises:
        return _page(request, visit, "hall")
    visit.remember(phone)
    return _page(request, visit, "desk")


@require_safe
def projector(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    if visit.organises:  # the whole hall can read the address bar
        return redirect("projector", visit.tournament.public_key)
    return _page(request, visit, "projector")


@require_safe
def standings(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, access.to_read(key), "standings")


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
    visit = access.to_organise(key) if show == "desk" else access.to_read(key)
    if (now := _pulse(visit, show)) == request.GET.get("seen"):
        return HttpResponse(status=204)
    return render(request, f"tournaments/live/{show}.html", _context(request, visit, show, now))


def _page(request: HttpRequest, visit: Visit, show: str) -> HttpResponse:
    context = _context(request, visit, show, _pulse(visit, show))
    return render(request, f"tournaments/{show}.html", context)


def _pulse(visit: Visit, show: str) -> str:
    return desk_pulse(visit.tournament) if show == "desk" else str(visit.tournament.revision)


def _context(request: HttpRequest, visit: Visit, show: str, now: str) -> dict[str, object]:
    """Templates call only what they draw, and not even that while their fragment is cached."""
    book, name = visit.book, request.GET.get("name", "").strip()[:100]
    query = urlencode({"show": show, "seen": now, "name": name})
    address = f"{reverse('tournament-pulse', args=[visit.key])}?{query}"
    words = plain(name).split()
    at_tables = at_tables_when_changed(book) if show == "hall" else {}

    def found() -> object:
        named = (e for e, full in book.names.items() if all(w in plain(full) for w in words))
        return places(book, book.current, named)

    return visit.context(
        polling=polling(address, SECONDS[show], SLOW_SECONDS, 0 if book.over else IDLE_SECONDS),
        version=f"{visit.key}/{book.tournament.revision}/{book.tournament.changed_at}",
        seconds=seconds_left(book.clocks.get(book.current)),
        desk=desk_of(book) if show == "desk" else None,
        swap_form=lambda: SwapForm(book),
        clock_form=lambda: ClockForm(initial={"minutes": book.settings.minutes}),
        name=name,
        found=found,
        round_name=book.round_name(book.current) if book.current else "",
        tables=lambda: table_lines(book, book.current, at_tables),
        standings=charts.Standings(book, reverse("entrants", args=[visit.key])),
        cross_table=lambda: charts.CrossTable(book),
        stages=lambda: charts.bracket(book),
    )
