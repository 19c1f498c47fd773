"""What games, cards and sides are called."""

from collections.abc import Iterable, Sequence
from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from referee.cards import BROOM, Card, Count

STORED_JOINER = " & "

COUNT_NAMES = {Count.CARDS: gettext_lazy("Cards"), Count.SPADES: gettext_lazy("Spades")}
MOST_NAMES = {Count.CARDS: gettext_lazy("Most cards"), Count.SPADES: gettext_lazy("Most spades")}

RANK_NAMES = {
    "A": pgettext_lazy("rank", "ace"),
    "2": pgettext_lazy("rank", "two"),
    "3": pgettext_lazy("rank", "three"),
    "4": pgettext_lazy("rank", "four"),
    "5": pgettext_lazy("rank", "five"),
    "6": pgettext_lazy("rank", "six"),
    "7": pgettext_lazy("rank", "seven"),
    "8": pgettext_lazy("rank", "eight"),
    "9": pgettext_lazy("rank", "nine"),
    "10": pgettext_lazy("rank", "ten"),
    "J": pgettext_lazy("rank", "jack"),
    "Q": pgettext_lazy("rank", "queen"),
    "K": pgettext_lazy("rank", "king"),
}

SUIT_NAMES = {
    "S": pgettext_lazy("suit, as part of a card's name", "spades"),
    "H": pgettext_lazy("suit, as part of a card's name", "hearts"),
    "D": pgettext_lazy("suit, as part of a card's name", "diamonds"),
    "C": pgettext_lazy("suit, as part of a card's name", "clubs"),
}


def card_name(card: Card) -> str:
    """Always in the nominative, so sentences must not need any other case of it."""
    if card == BROOM:
        return _("broom")
    if not card.suit:
        return _("joker %(value)s") % {"value": card[1:]}
    return _("%(rank)s of %(suit)s") % {
        "rank": RANK_NAMES[card.rank],
        "suit": SUIT_NAMES[card.suit],
    }


def count_of_cards(count: int) -> str:
    return ngettext("%(count)s card", "%(count)s cards", count) % {"count": count}


def count_of_spades(count: int) -> str:
    return ngettext("%(count)s spade", "%(count)s spades", count) % {"count": count}


def figure(number: int) -> str:
    return f"{number:d}".replace("-", "−")


def signed(points: int) -> str:
    return f"{points:+d}".replace("-", "−")


def score_line(totals: Sequence[int]) -> str:
    """A dash between the totals would run into a minus."""
    return (" : " if min(totals, default=0) < 0 else "–").join(map(figure, totals))


def letter(number: int) -> str:
    """From 1, as spreadsheets name their columns."""
    before, last = divmod(number - 1, 26)
    return (letter(before) if before else "") + chr(ord("A") + last)


def pair_joiner() -> str:
    return pgettext("between a pair's names", "&")


def side_name(players: Iterable[str]) -> str:
    """In the reader's language, so only for showing. See `stored_name`."""
    names = list(players)
    if len(names) == 1:  # a hall has a thousand names, and looking the word up takes time
        return names[0]
    return f" {pair_joiner()} ".join(names)


def whole_names(players: Iterable[str]) -> SafeString:
    """As `side_name`, marked up so that a line breaks between partners and not within a name."""
    *firsts, last = [escape(name) for name in players] or [""]
    if not firsts:
        return SafeString(last)
    joiner = escape(pair_joiner())
    pieces = [*(f"{name}&nbsp;{joiner}" for name in firsts), last]
    return SafeString(" ".join(f'<span class="whole">{piece}</span>' for piece in pieces))


def stored_name(players: Iterable[str]) -> str:
    """The same in every language, for whatever is stored, compared or read back."""
    return STORED_JOINER.join(players)


def listed(words: Iterable[object]) -> str:
    """Not Django's `get_text_list`, whose Lithuanian has no space after the comma."""
    *first, last = [str(word) for word in words] or [""]
    joiner = pgettext("last of a list", "and")
    has_pairs = joiner == pair_joiner() and any(f" {joiner} " in word for word in [*first, last])
    if has_pairs:  # "Jonas ir Rūta ir Ona ir Petras" would not show who is whose partner
        return ", ".join([*first, last])
    return f"{', '.join(first)} {joiner} {last}" if first else last
