"""Following a deal move by move, and stepping through one afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from referee import Refused, offers
from referee.cards import Card, Cards
from referee.moves import Move
from referee.play import Play, opening_of, replay
from referee.rulings import Ruling
from scoring.disputes import transactions
from scoring.disputes.addresses import address, read_cards, rules_query
from scoring.disputes.following import Scene, opening_cards, play_of, stored_moves
from scoring.disputes.models import FollowedDeal
from scoring.disputes.verdict import drawn
from scoring.forms import whole_number
from scoring.matches import access
from scoring.matches.access import Visit
from scoring.matches.breakdown import Breakdown
from scoring.matches.transactions import Conflict
from scoring.wording.faults import explain
from scoring.wording.rulings import explain_ruling


def follow(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_enter(key)
    if request.method != "POST":
        return _page(request, visit, read_cards(request.GET, "play"))
    played, picked = read_cards(request.POST, "play"), read_cards(request.POST, "picked")
    action = request.POST.get("action")
    if not played or (action in ("take", "build") and not picked):
        return _page(request, visit, played, nothing_picked=bool(played), status=400)
    take = picked if action == "take" else read_cards(request.POST, "take")
    move = Move(played[0], build=picked) if action == "build" else Move(played[0], take)
    with _stale_page_reported(request):
        if ruling := transactions.make_move(visit.match, _version(request), move):
            refusal = _refusal(visit, ruling)
            return _page(request, visit, played, picked=picked, refusal=refusal, status=400)
    return redirect("follow", key)


def opening(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_enter(key)
    followed = FollowedDeal.objects.filter(match=visit.match).first()
    table, errors = opening_cards(followed) if followed else (), []
    if followed is None and visit.book.score.winner is not None:
        return redirect("match", key)
    if request.method == "POST":
        table = read_cards(request.POST, "table")
        try:
            with _stale_page_reported(request):
                transactions.lay_out(visit.match, _version(request), table)
            return redirect("follow", key)
        except Refused as refused:
            errors = [explain(fault) for fault in refused.faults]
    dealer = visit.book.seats[visit.book.score.dealer]
    context = visit.context(followed=followed, table=table, errors=errors, dealer=dealer)
    return render(request, "disputes/opening.html", context, status=400 if errors else 200)


@require_POST
def wind(request: HttpRequest, key: str) -> HttpResponse:
    made = whole_number(request.POST.get("made"))
    match = access.to_enter(key).match
    if made is not None:
        with _stale_page_reported(request):
            transactions.wind_to(match, _version(request), made)
    return redirect("follow", key)


@require_POST
def enter(request: HttpRequest, key: str) -> HttpResponse:
    match, replaces = access.to_score(key).match, whole_number(request.POST.get("replaces"))
    with _stale_page_reported(request):
        transactions.enter(match, _version(request), replaces, "as_next" in request.POST)
        return redirect("match", key)
    return redirect("follow", key)


@require_POST
def abandon(request: HttpRequest, key: str) -> HttpResponse:
    transactions.abandon(access.to_enter(key).match, _version(request))
    return redirect("match", key)


@require_safe
def step_through(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_watch(key)
    book = visit.book
    if number >= book.next_number:
        raise Http404
    deal, dealer = book.record.deals[number - 1], book.score.deals[number - 1].dealer
    if (start := opening_of(deal, book.rules, len(book.seats), len(book.sides), dealer)) is None:
        raise Http404
    play, illegal = replay(start, deal.moves[: whole_number(request.GET.get("step")) or 0])
    context = visit.context(
        number=number,
        scene=Scene(book, play),
        step=len(play.moves),
        steps=len(deal.moves),
        refusal=illegal and _refusal(visit, illegal),
    )
    return render(request, "disputes/moves.html", context)


def _page(
    request: HttpRequest, visit: Visit, played: Cards, status: int = 200, **more: object
) -> HttpResponse:
    book, followed = visit.book, FollowedDeal.objects.filter(match=visit.match).first()
    if followed is None or (play := play_of(followed, book)) is None:
        return redirect("follow-opening", visit.key)
    context = visit.context(followed=followed, scene=Scene(book, play), **more)
    made, stored = len(play.moves), stored_moves(followed)
    if made < followed.made:  # the rules or the opening have changed since
        context.setdefault("refusal", _refusal(visit, play.judge(stored[made])))
    context["may_redo"] = made == followed.made < len(stored)
    if deal := play.deal():
        number = min(followed.number, book.next_number)
        context["breakdown"] = Breakdown.supposed(book, number, deal)
        if number < book.next_number and not book.holds(number, deal):
            context |= {"rival": book.entries[number - 1], "stored": Breakdown.stored(book, number)}
    elif played and played[0] in play.unseen:
        context |= _choices(play, played[0])
    return render(request, "disputes/follow.html", context, status=status)


def _choices(play: Play, card: Card) -> dict[str, object]:
    best, _ = offers.captures(play.position_for(card), card)
    return {
        "played": card,
        "captures": [
            (",".join(chain(*capture.groups)), drawn(capture.groups, card, play.rules), capture)
            for capture in best
        ],
        "may_trail": play.judge(Move(card)).legal,
    }


def _refusal(visit: Visit, ruling: Ruling) -> dict[str, object]:
    rules = visit.book.rules
    query = {**rules_query(rules, len(visit.book.sides)), "match": visit.match.pk}
    return {
        "reason": explain_ruling(ruling),
        "rule": f"{address('rulebook', query)}#{ruling.law}",
        "choice": bool(ruling.choices(rules)),
    }


def _version(request: HttpRequest) -> str:
    return request.POST.get("version", "")


@contextmanager
def _stale_page_reported(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Conflict as conflict:
        messages.error(request, explain(conflict.fault))
