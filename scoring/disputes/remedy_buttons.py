"""The buttons that carry out a remedy in a match."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from referee.games.mishaps import PENALTY, Remedy
from scoring.matches import hooks
from scoring.matches.access import Visit
from scoring.matches.scoresheet import NamedSide
from scoring.web.hooks import Link

MOVES_CARDS = (Remedy.BACK_TO_HAND, Remedy.CARDS_BACK, Remedy.MAKE_GOOD)
MAY_DEAL_AGAIN = (Remedy.DEAL_AGAIN, Remedy.MEND_THE_HAND, Remedy.COUNT_AGAIN)


class Buttons(NamedTuple):
    penalties: list[tuple[NamedSide, str]]
    """Each side, with the pad on which it has lost its point."""
    links: list[Link]
    """The likeliest first."""
    dealer: str
    """Who deals again, if anybody does."""
    penalty_waits: bool = False
    """A deal that is being followed has no points to adjust until it is saved."""


def buttons_for(remedy: Remedy, visit: Visit) -> Buttons:
    book, calls = visit.book, hooks.CALL_FOR_HELP(visit)
    deals_again = remedy is Remedy.DEAL_AGAIN and book.is_in_play
    dealer = book.seats[book.score.dealer] if deals_again else ""
    if not visit.can_enter or remedy is Remedy.ORGANISER_DECIDES:
        return Buttons([], calls, dealer)
    later = [*_for_saved_deals(remedy, visit), *calls]
    if hooks.BEING_FOLLOWED(visit.match):
        links = [*_for_followed_moves(remedy, visit), *later]
        return Buttons([], links, dealer, penalty_waits=remedy is Remedy.LOSE_A_POINT)
    penalties = []
    if remedy is Remedy.LOSE_A_POINT and book.is_in_play:
        pad = reverse("enter", args=[visit.key, book.next_number])
        # The phone knows best which deal is next, as some may still wait on it.
        given = f"{pad}#deal=next&adjust={-PENALTY}"
        penalties = [(side, f"{given}&side={side.id}") for side in book.sides]
    return Buttons(penalties, [*_for_the_deal_in_play(remedy, visit), *later], dealer)


def _for_followed_moves(remedy: Remedy, visit: Visit) -> Iterator[Link]:
    follow = reverse("follow", args=[visit.key])
    if remedy in MAY_DEAL_AGAIN:
        yield Link(f"{follow}?open=stop#stop", _("Stop following this deal"))
    elif remedy in (*MOVES_CARDS, Remedy.LOSE_A_POINT):
        yield Link(f"{follow}?open=moves#moves", _("Mend the moves"))


def _for_the_deal_in_play(remedy: Remedy, visit: Visit) -> Iterator[Link]:
    book, key = visit.book, visit.key
    if remedy is Remedy.DEAL_AGAIN and book.is_in_play:
        yield Link(reverse("dealer", args=[key]), _("The wrong player dealt"))
    if remedy is Remedy.COUNT_AGAIN and book.is_in_play:
        words = _("Score deal %(number)s") % {"number": book.next_number}
        yield Link(reverse("enter", args=[key, book.next_number]), words)


def _for_saved_deals(remedy: Remedy, visit: Visit) -> Iterator[Link]:
    book, key = visit.book, visit.key
    if not (last := book.next_number - 1):
        return
    saved = {"number": last}
    if remedy is Remedy.CORRECT_IT:
        yield Link(reverse("edit", args=[key, last]), _("Correct deal %(number)s") % saved)
    if remedy is Remedy.CORRECT_IT and last > 1:
        yield Link(reverse("every-deal", args=[key]), _("Correct an earlier deal"))
    if remedy is Remedy.COUNT_AGAIN:
        words = _("It was deal %(number)s, which is saved") % saved
        yield Link(reverse("deal", args=[key, last]), words)
    if remedy is Remedy.LOSE_A_POINT:
        # A deal that was typed as points has no adjustment of its own.
        page = "adjust" if book.deal(last).piles else "edit"
        yield Link(reverse(page, args=[key, last]), _("Adjust deal %(number)s instead") % saved)
