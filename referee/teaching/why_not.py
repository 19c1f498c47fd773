"""Why a card takes nothing, or less than a learner expects."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from referee.cards import Card, Cards, without
from referee.faults import Refused
from referee.games.laws import Law
from referee.games.parts.values import Values
from referee.games.rules import Rules
from referee.moves import Move
from referee.play import sums
from referee.play.groups import most_groups_of
from referee.play.legal_moves import largest_take
from referee.play.positions import Position
from referee.play.rulings import judge
from referee.play.verdicts import Reason, Ruling, no

AS_A_LESSON = {
    Reason.HAND_VALUE: Reason.ONLY_ON_TABLE,
    Reason.NEITHER_VALUE: Reason.ONE_VALUE_AT_ONCE,
    Reason.OTHER_RANK: Reason.FACE_TAKES_NO_SUM,
    Reason.BUILD_BROKEN: Reason.BUILD_IS_WHOLE,
    Reason.OTHER_BUILD: Reason.BUILD_IS_WHOLE,
}
"""These refusals speak of the cards that a move named, and here nobody has named any."""


def why_not_more(position: Position, play: Card, best: Cards) -> Ruling | None:
    """The refusal of a tempting capture that goes beyond `best`, which is the card's best one.

    A card that takes nothing always has a reason.
    """
    for take in _tempting(position, play, best):
        if without(take, best) and (refusal := _refusal(position, Move(play, take))):
            return refusal
    if not best:
        return _nothing_there(position.rules, play)
    return _higher_from_hand(position.rules, play) or _shared_card(position, play, best)


def _tempting(position: Position, play: Card, best: Cards) -> Iterator[Cards]:
    """What a player might reach for who has not learnt the finer rules yet."""
    everything, values = position.everything, position.rules.values
    yield largest_take(position, play, everything)  # only a build's duty can forbid this one

    alike = tuple(card for card in position.table if card.rank == play.rank)
    yield alike

    # Every card at the number that it seems to have, and builds as if they were loose cards.
    as_they_look = Values(faces=True, extras=values.extras)
    for value in chain(values.from_hand.get(play, ()), as_they_look.from_hand.get(play, ())):
        yield from most_groups_of(without(everything, best), value, as_they_look)

    # Such as 6, 6 and 6 for a 9.
    worth = values.from_hand.get(play, ())
    if not best and len(worth) == 1:
        lower = tuple(card for card in position.table if 0 < values.total([card]) < worth[0])
        if lower and values.total(lower) % worth[0] == 0:
            yield lower


def _refusal(position: Position, move: Move) -> Ruling | None:
    try:
        ruling = judge(position, move)
    except Refused:  # it depends on a hand that is not known, so it may be allowed
        return None
    return None if ruling.legal else replace(ruling, code=AS_A_LESSON.get(ruling.code, ruling.code))


def _higher_from_hand(rules: Rules, play: Card) -> Ruling | None:
    """Whatever such a card takes is a surprise, until one knows its value."""
    in_hand, on_table = rules.values.from_hand.get(play), rules.values.on_table.get(play)
    if not (in_hand and on_table) or in_hand == on_table:
        return None
    values = {"play": play, "number": in_hand[0], "on_table": on_table[0]}
    return no(Reason.ONLY_ON_TABLE, Law.HAND_VALUES, **values)


def _shared_card(position: Position, play: Card, best: Cards) -> Ruling | None:
    """Why a card is left behind though some capture would take it."""
    values, left = position.rules.values, without(position.table, best)
    for value in values.from_hand.get(play, ()):
        # A whole group is left only if it needs the played card's other value.
        if groups := most_groups_of(left, value, values):
            return _refusal(position, Move(play, best + groups[0]))
        for card in left:
            if _is_in_a_sum(card, value, position):
                code = Reason.SHARED_TWIN if card in best else Reason.SHARED_CARD
                return no(code, Law.CAPTURE, card=card)
    return None


def _is_in_a_sum(card: Card, total: int, position: Position) -> bool:
    values = position.rules.values
    others = values.worths(without(position.table, [card]))
    lacking = [total - own for own in values.on_table.get(card, ()) if own < total]
    return any(sums.can_make(others, rest) for rest in lacking)


def _nothing_there(rules: Rules, play: Card) -> Ruling:
    worth = rules.values.from_hand.get(play, ())
    if not worth:
        return no(Reason.NO_SAME_RANK, Law.FACE_CARDS)
    if len(worth) > 1:
        return no(Reason.NOTHING_MAKES_EITHER, Law.CAPTURE, low=worth[0], high=worth[1])
    if worth != rules.values.on_table[play]:
        return no(Reason.NOTHING_MAKES_FROM_HAND, Law.HAND_VALUES, play=play, number=worth[0])
    return no(Reason.NOTHING_MAKES, Law.CAPTURE, number=worth[0])
