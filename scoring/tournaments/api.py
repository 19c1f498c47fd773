"""The `tournaments` calls, and the routes of all that concern an event."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.formats.large_files import parse_file
from referee.formats.reading import parse_json
from referee.formats.tournament_changes import read_entrant_change, read_result
from referee.formats.tournament_entrants import write_entrant
from referee.formats.tournament_rounds import NOTHING, write_round
from referee.formats.tournaments import read_export, write_export
from referee.tournaments.best_of import leg_in_play
from scoring.tournaments import access, exports
from scoring.tournaments.lists import api as lists_api
from scoring.tournaments.services import door, entrants, importing, results, rounds
from scoring.tournaments.services.asking import NeedsAgreement, asking_first, keeping_swaps
from scoring.tournaments.services.upsets import Upsets
from scoring.web import passphrase, rate_limits
from scoring.web.api import api_call
from scoring.web.body_limits import IMPORT_MEGABYTES, body_limit
from scoring.web.errors import Conflicting, json_reply
from scoring.web.origins import link_to


@body_limit(IMPORT_MEGABYTES)
@api_call("POST")
def tournaments(request: HttpRequest) -> HttpResponse:
    if refused := passphrase.refusal_to_program(request):
        return refused
    export = read_export(parse_file(request.read()))
    with rate_limits.creating(request, "tournaments"):
        stored = importing.restore(export)
    links = {
        "key": stored.key,
        "public_key": stored.public_key,
        "url": link_to(request, "tournament", stored.key),
        "public_url": link_to(request, "tournament", stored.public_key),
    }
    return json_reply(links, 201)


@api_call("GET", "HEAD")
def tournament(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key).set_aside_if_large(request)
    export = write_export(exports.whole(visit.tournament, public=not visit.organises))
    if not (visit.organises or visit.book.over):  # coming draws and lots follow from it
        del export["settings"]["seed"]
    return json_reply(export)


@api_call("PUT")
def round_(request: HttpRequest, key: str, number: int) -> HttpResponse:
    stored = access.to_organise(key).set_aside_if_slow_to_draw(request).tournament
    try:
        rounds.draw(stored, number)
        published = rounds.publish(stored, number)
    except Refused as refused:
        raise Conflicting(*refused.faults) from None
    return _round(key, number, 201 if published else 200)


@api_call("PUT")
def table(request: HttpRequest, key: str, number: int, place: int) -> HttpResponse:
    visit = access.to_help(key)
    tables = list(visit.book.round(number).numbered()) if number <= visit.book.current else []
    if place > len(tables):
        raise Http404
    in_hall, drawn = tables[place - 1]
    totals, absent, winner, leg = read_result(parse_json(request.body), drawn)
    whole = leg is None and bool(drawn.legs and totals)
    if whole and totals == drawn.totals() and winner in (None, drawn.winner):
        return _round(key, number)
    if leg is None:
        leg = 0 if whole else leg_in_play(drawn)
    row = visit.table(number, in_hall, leg)
    with _left_to_the_desk(visit):
        results.enter_result(row, totals, absent, winner, upholds=False, whole=whole)
    return _round(key, number)


@api_call("PATCH")
def entrant(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_help(key)
    row = get_object_or_404(visit.tournament.entrants, number=number, waits="")
    change = read_entrant_change(parse_json(request.body))
    if change.keys() - {"arrived"}:
        access.to_organise(key)
    with _left_to_the_desk(visit):
        if "fixed_table" in change:
            entrants.fix_table(row, change["fixed_table"])
        if "withdrawn" in change:
            entrants.set_withdrawn(row, change["withdrawn"])
        if "sits_out" in change:
            entrants.set_sitting_out(row, change["sits_out"])
        if "arrived" in change:
            door.check_in(row, change["arrived"])
    book = access.to_help(key).book
    return json_reply(write_entrant(book.record.by_id[number], book.door))


@contextmanager
def _left_to_the_desk(visit: access.Visit) -> Iterator[None]:
    """Where a page would ask first, a program cannot answer."""
    stored = visit.tournament
    try:
        with keeping_swaps(stored) if visit.organises else asking_first(stored, None):
            yield
    except Upsets:
        raise Conflicting(Fault(Code.KNOCKOUT_UPSET)) from None
    except NeedsAgreement:
        code = Code.DRAW_HAS_SWAPS if visit.organises else Code.NOT_FOR_A_HELPER
        raise Conflicting(Fault(code)) from None


def _round(key: str, number: int, status: int = 200) -> HttpResponse:
    visit = access.to_help(key)
    drawn = visit.book.round(number)
    return json_reply(
        write_round(drawn if visit.organises else exports.as_seen(drawn), NOTHING), status
    )


urlpatterns = [
    path("entrants", lists_api.entrants),
    path("tournaments", tournaments),
    path("tournaments/<key:key>", tournament),
    path("tournaments/<key:key>/rounds/<number:number>", round_),
    path("tournaments/<key:key>/rounds/<number:number>/tables/<number:place>", table),
    path("tournaments/<key:key>/entrants/<number:number>", entrant),
]
