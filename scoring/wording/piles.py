"""How large a pile is, by its counts or by eye."""

from django.utils.translation import gettext as _

from referee.score.piles import Most, Tally
from scoring.wording.names import count_of_cards, count_of_spades


def describe_counts(pile: Tally) -> str:
    """Empty where nobody counted."""
    cards = "" if pile.cards is None else count_of_cards(pile.cards)
    spades = "" if pile.spades is None else count_of_spades(pile.spades)
    return ", ".join(filter(None, (cards, spades)))


def describe_size(pile: Tally, side: int, most: Most) -> str:
    by_eye = (
        _by_eye(side, most.cards, _("most cards"), _("level on cards"), _("fewer cards")),
        _by_eye(side, most.spades, _("most spades"), _("level on spades"), _("fewer spades")),
    )
    cards = by_eye[0] if pile.cards is None else count_of_cards(pile.cards)
    spades = by_eye[1] if pile.spades is None else count_of_spades(pile.spades)
    return ", ".join(filter(None, (cards, spades)))


def _by_eye(side: int, leaders: tuple[int, ...], most: str, level: str, fewer: str) -> str:
    if side in leaders:
        return level if len(leaders) > 1 else most
    return fewer if leaders else ""
