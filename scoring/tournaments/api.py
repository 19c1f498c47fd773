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
from referee.formats.tournaments import read_export
from scoring.tournaments import access, exports, lists_api
from scoring.tournaments.presenters.upsets import Upsets
from scoring.tournaments.services import door, entrants, importing, results, rounds
from scoring.tournaments.services.confirming import confirming, keeping_swaps
from scoring.web import creating, passphrase, rate_limits, uploads
from scoring.web.api import api_call
from scoring.web.body_limits import IMPORT_MEGABYTES, body_limit
from scoring.web.confirming import NeedsConfirmation
from scoring.web.errors import Conflict, json_reply


@body_limit(IMPORT_MEGABYTES)
@api_call("POST")
@passphrase.required_of_programs
def tournaments(request: HttpRequest) -> HttpResponse:
    content = uploads.body_of(request)
    export = read_export(parse_file(content))
    idempotency_key = creating.idempotency_key_of(request, content)
    with rate_limits.creating(request, "tournaments"):
        stored = importing.restore(export, idempotency_key)
    return creating.links_reply(request, stored, if_replaced=Code.TOURNAMENT_CHANGED)


@api_call("GET", "HEAD")
def tournament(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key).in_own_process_if_large(request)
    return exports.export_of(visit.tournament, public=not visit.organises)


@api_call("PUT")
def round_(request: HttpRequest, key: str, number: int) -> HttpResponse:
    stored = access.to_organise(key).in_own_process_if_slow_to_draw(request).tournament
    try:
        rounds.draw(stored, number)
        published = rounds.publish(stored, number)
    except Refused as refused:
        raise Conflict(*refused.faults) from None
    return _round(key, number, 201 if published else 200)


@api_call("PUT")
def table(request: HttpRequest, key: str, number: int, place: int) -> HttpResponse:
    visit = access.to_help(key)
    tables = list(visit.book.round(number).numbered()) if number <= visit.book.current else []
    if place > len(tables):
        raise Http404
    in_hall, drawn = tables[place - 1]
    entered = read_result(parse_json(request.body), drawn)
    with _left_to_the_desk(visit):
        results.put_result(visit.leg(number, in_hall), entered)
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
        with keeping_swaps(stored) if visit.organises else confirming(stored, None):
            yield
    except Upsets:
        raise Conflict(Fault(Code.KNOCKOUT_UPSET)) from None
    except NeedsConfirmation:
        code = Code.DRAW_HAS_SWAPS if visit.organises else Code.NOT_FOR_A_HELPER
        raise Conflict(Fault(code)) from None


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
