"""The `score` and `matches` calls."""

import re
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path

from referee import read_record, score_match, write_record, write_score
from referee.fault_codes import Code
from referee.faults import Fault
from referee.formats.deals import read_deal
from referee.formats.reading import parse_json
from referee.score.deals import Deal
from scoring.matches import access, services
from scoring.matches.presenters.overruling import Overruling
from scoring.matches.scorebook import Scorebook
from scoring.web import creating, passphrase, rate_limits
from scoring.web.api import api_call
from scoring.web.errors import json_reply, refusal


@api_call("POST")
def score(request: HttpRequest) -> HttpResponse:
    return json_reply(write_score(score_match(read_record(parse_json(request.body)))))


@api_call("POST")
@passphrase.required_of_programs
def matches(request: HttpRequest) -> HttpResponse:
    record = read_record(parse_json(request.body))
    idempotency_key = creating.idempotency_key_of(request, write_record(record))
    with rate_limits.creating(request, "matches"):
        match = services.start_match(record, idempotency_key)
    return creating.links_reply(request, match, if_replaced=Code.MATCH_CHANGED)


@api_call("GET", "HEAD")
def match(request: HttpRequest, key: str) -> HttpResponse:
    return _state(access.to_watch(key).book)


@api_call("PUT", "DELETE")
def deal(request: HttpRequest, key: str, number: int) -> HttpResponse:
    book, added = access.to_score(key).book, False
    stored = book.entries[number - 1] if number < book.next_number else None
    revision = _if_match(request, book.match.revision, exists=stored is not None)
    try:
        if request.method == "PUT":
            stint = book.at(number)
            sent = read_deal(parse_json(request.body), len(stint.sides), book.rules.awards.counts)
            if stored and revision is not None:
                if revision == book.match.revision and _edited(book.deal(number), sent):
                    sent = replace(sent, id=None)
                services.correct_deal(book.match, stored.pk, sent, revision, stint=stint.stint)
            else:
                added = services.add_deal(book.match, number, sent, revision)
        elif revision is None:
            return refusal(request, 428, Fault(Code.REVISION_NEEDED))
        elif stored:
            services.remove_deal(book.match, stored.pk, revision)
        elif revision != book.match.revision:
            raise services.OutOfDate(Code.MATCH_CHANGED)
        else:
            raise Http404
    except services.OutOfDate as conflict:
        status = 412 if conflict.fault.code == Code.MATCH_CHANGED else 409
        return refusal(request, status, conflict.fault)
    return _state(access.to_watch(key).book, 201 if added else 200)


def _edited(stored: Deal, sent: Deal) -> bool:
    """Read, changed and sent back: under its own `id` it would pass for a repeat."""
    return sent.id == stored.id and replace(sent, at=stored.at) != stored


def _if_match(request: HttpRequest, current: int, exists: bool) -> int | None:
    """The revision that the change must find, which is `current` or none that there can be."""
    if "If-Match" not in request.headers:
        return None
    header = request.headers["If-Match"].strip()
    if header == "*":
        return current if exists else -1
    # Compression turns our ETag into a weak one, which clients send back as it came.
    tags = (re.fullmatch(r'(?:W/)?"?([0-9]{1,9})"?', tag.strip()) for tag in header.split(","))
    return current if any(tag and int(tag[1]) == current for tag in tags) else -1


def _state(book: Scorebook, status: int = 200) -> HttpResponse:
    revision = book.match.revision
    state = {
        "record": write_record(book.record),
        "score": write_score(book.score),
        "revision": revision,
    }
    if overruling := Overruling.of(book):
        state |= overruling.written()
    response = json_reply(state, status)
    response["ETag"] = f'"{revision}"'
    return response


urlpatterns = [
    path("score", score),
    path("matches", matches),
    path("matches/<key:key>", match),
    path("matches/<key:key>/deals/<number:number>", deal),
]
