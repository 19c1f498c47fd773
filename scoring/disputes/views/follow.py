"""Following a deal move by move, and stepping through one afterwards."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from referee import Refused
from referee.cards import Card, Cards
from referee.games.laws import Law
from referee.moves import Move
from referee.play import legal_moves
from referee.play.hints import reversals
from referee.play.replay import Play
from referee.play.retracing import as_played
from scoring.disputes import services
from scoring.disputes.following import (
    opening_cards,
    place_in,
    play_of,
    retraced_in,
    stored_moves,
)
from scoring.disputes.models import FollowedDeal
from scoring.disputes.presenters.groups import drawn_move
from scoring.disputes.presenters.scene import Scene
from scoring.keys import own_mark
from scoring.matches import access
from scoring.matches.access import Visit
from scoring.matches.models import Match
from scoring.matches.presenters.breakdown import Breakdown
from scoring.matches.scorebook import Scorebook
from scoring.matches.services import OutOfDate
from scoring.matches.table_rules import TableRules
from scoring.web.addresses import read_cards
from scoring.web.forms import whole_number
from scoring.wording.faults import explain
from scoring.wording.options import describe_option
from scoring.wording.rulings import explain_ruling


def follow(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_enter(key)
    rules = visit.book.rules
    if request.method != "POST":
        return _page(request, visit, read_cards(request.GET, "play", rules))
    played, picked, take = (read_cards(request.POST, n, rules) for n in ("play", "picked", "take"))
    value = whole_number(request.POST.get("value"))
    action = "build" if value else request.POST.get("action")
    if not played or (action in ("take", "build") and not picked):
        return _page(request, visit, played, nothing_picked=bool(played), status=400)
    move = Move(played[0], picked if action == "take" else take)
    if action == "build":
        builds = _builds_on(visit, _version(request), played[0], picked, value)
        if len(builds) > 1:
            values = list(map(rules.values.announced, builds))
            return _page(request, visit, played, picked=picked, values=values)
        [move] = builds
    with _stale_page_reported(request):
        turn, missed = whole_number(request.POST.get("turn")), "missed" in request.POST
        later = services.make_move(visit.match, _version(request), move, turn, missed)
        if later is None:
            return _page(request, visit, played, move, picked=picked, status=400)
        if later:
            words = ngettext(
                "Mended. %(count)s later move still stands.",
                "Mended. %(count)s later moves still stand.",
                later,
            )
            messages.success(request, words % {"count": later})
    return redirect("follow", key)


def _builds_on(
    visit: Visit, version: str, play: Card, cards: Cards, value: int | None
) -> list[Move]:
    """The value is asked for only where more than one could have been announced."""
    followed = FollowedDeal.objects.filter(match=visit.match).first()
    now = followed and play_of(followed, visit.book)
    if followed and now and followed.version != version and now.moves:
        for made in now.moves:
            if (made.play, made.build) == (play, cards):
                return [made]  # a double tap
    found = now.builds_on(play, cards) if now and not value else []
    return found or [visit.book.rules.values.building(play, cards, value)]


def opening(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_enter(key)
    followed = FollowedDeal.objects.filter(match=visit.match).first()
    table, errors = opening_cards(followed) if followed else (), []
    if followed is None and not visit.book.is_in_play:
        return redirect("match", key)
    if request.method == "POST":
        table = read_cards(request.POST, "table", visit.book.rules)
        try:
            with _stale_page_reported(request):
                services.lay_out(visit.match, _version(request), table)
            return redirect("follow", key)
        except Refused as refused:
            errors = [explain(fault) for fault in refused.faults]
    dealer = visit.book.seats[visit.book.score.dealer]
    context = visit.context(followed=followed, table=table, errors=errors, dealer=dealer)
    return render(request, "disputes/opening.html", context, status=400 if errors else 200)


@require_POST
def step(
    request: HttpRequest, key: str, take_step: Callable[[Match, str, int], None]
) -> HttpResponse:
    """Undo, Redo, or the start of a mend."""
    match = access.to_enter(key).match
    if (made := whole_number(request.POST.get("made"))) is not None:
        with _stale_page_reported(request):
            take_step(match, _version(request), made)
    return redirect("follow", key)


@require_POST
def drop(request: HttpRequest, key: str) -> HttpResponse:
    match = access.to_enter(key).match
    with _stale_page_reported(request):
        services.drop_moves(match, _version(request), "all_later" in request.POST)
    return redirect("follow", key)


@require_POST
def enter(request: HttpRequest, key: str) -> HttpResponse:
    match, replaces = access.to_score(key).match, whole_number(request.POST.get("replaces"))
    with _stale_page_reported(request):
        revision = whole_number(request.POST.get("revision"))
        as_next, piles_seen = "as_next" in request.POST, request.POST.get("over", "")
        services.enter(match, _version(request), revision, replaces, as_next, piles_seen)
        return redirect("match", key)
    return redirect("follow", key)


@require_POST
def abandon(request: HttpRequest, key: str) -> HttpResponse:
    with _stale_page_reported(request):
        services.abandon(access.to_enter(key).match, _version(request))
        return redirect("match", key)
    return redirect("follow", key)


@require_safe
def step_through(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_watch(key)
    book = visit.book
    if number >= book.next_number or (found := retraced_in(book, number)) is None:
        raise Http404
    moves = found.end.moves[: whole_number(request.GET.get("step")) or 0]
    before = as_played(found.opening, moves[:-1])
    ruling = before.judge(moves[-1]) if moves else None
    context = visit.context(
        number=number,
        scene=Scene(book.at(number), number, as_played(before, moves[-1:]), found),
        step=len(moves),
        steps=len(found.end.moves),
        objection=explain_ruling(ruling) if ruling and not ruling.legal else "",
        unreadable=len(moves) == len(found.end.moves) < len(book.deal(number).moves),
    )
    return render(request, "disputes/moves.html", context)


def _page(
    request: HttpRequest,
    visit: Visit,
    played: Cards,
    refused: Move | None = None,
    status: int = 200,
    picked: Cards = (),
    **more: object,
) -> HttpResponse:
    book, followed = visit.book, FollowedDeal.objects.filter(match=visit.match).first()
    if followed is None or (play := play_of(followed, book)) is None:
        return redirect("follow-opening", visit.key)
    number, made = place_in(book, followed), len(play.moves)
    scene = Scene(book, number, play)
    stored = stored_moves(followed) if play.turns_left else ()
    waiting, undone = stored[made : followed.kept], stored[followed.kept :]
    # After a change to the rules, the opening or an earlier move.
    unfit = bool(waiting) and made < followed.made
    is_mending = followed.made < followed.kept
    if unfit and not played:
        refused = waiting[0]
    picked_loose, picked_builds = scene.ticks(picked)
    context = visit.context(
        followed=followed,
        number=number,
        scene=scene,
        picked=picked,
        picked_loose=picked_loose,
        picked_builds=picked_builds,
        refusal=refused and _refusal(book, play, refused),
        mended=scene.turn(waiting[0]) if waiting else None,
        undone=scene.turn(undone[0]) if undone and not waiting else None,
        may_undo=not is_mending and (followed.was_just_mended or (made and not unfit)),
        may_redo=followed.made_after_redo is not None and not is_mending,
        more_undone=len(undone[1:]),
        unfit=unfit,
        later=len(waiting[1:]),
        missed="missed" in request.GET or "missed" in request.POST,
        **more,
    )
    if deal := play.deal():
        context["breakdown"] = Breakdown.supposed(book, number, deal)
        own_piles = book.own_piles()
        context |= {"handed_in": own_piles.lines_against(deal), "over": own_piles.fingerprint}
        if number < book.next_number and not book.holds(number, deal):
            context |= {"rival": book.entries[number - 1], "stored": Breakdown.stored(book, number)}
    elif played and played[0] in play.unseen:
        context |= _choices(scene, played[0])
    return render(request, "disputes/follow.html", context, status=status)


def _choices(scene: Scene, card: Card) -> dict[str, object]:
    best, _ = legal_moves.captures(replace(scene.play.position_for(card), rules=scene.rules), card)
    return {
        "played": card,
        "captures": [
            (",".join(capture.take), drawn_move(capture.ruling, scene.stack), capture)
            for capture in best
        ],
        "may_trail": scene.play.judge(Move(card)).legal,
    }


def _refusal(book: Scorebook, play: Play, move: Move) -> dict[str, object]:
    ruling, position = play.judge(move), play.position_for(move.play)
    turned = () if ruling.law is Law.TURN else reversals(position, move, ruling.legal)
    return {
        "reason": explain_ruling(ruling),
        "rule": f"{TableRules.of_match(book.record, book.match.pk).rulebook()}#{ruling.law}",
        "choice": bool(ruling.choices(book.rules)),
        "reversals": [describe_option(*house_rule) for house_rule in turned],
    }


def _version(request: HttpRequest) -> str:
    return own_mark(request.POST.get("version"))


@contextmanager
def _stale_page_reported(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except OutOfDate as conflict:
        messages.error(request, explain(conflict.fault))
