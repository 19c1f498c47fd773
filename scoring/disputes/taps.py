"""What each tap on the referee's page does. A tap is `NAME` or `NAME:ARGUMENT`."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from django.http import QueryDict

from referee.cards import Card, Cards, among, without
from referee.games.parts.pack import HAND_SIZE
from scoring.disputes.question import MOST_BUILDS, Does, Fact, Question, Stack
from scoring.disputes.question_address import question_query, read_question, read_value
from scoring.web.addresses import cards_in, read_cards
from scoring.web.forms import whole_number


class Picking(StrEnum):
    BUILD = auto()
    OWN_BUILD = auto()
    TABLE = auto()
    HAND = auto()
    VALUE = auto()
    DOES = auto()


@dataclass(frozen=True)
class Asking:
    """The page. What is being picked is no part of the question until it is done."""

    question: Question
    picking: Picking | None = None
    picked: Cards = ()

    @classmethod
    def read(cls, query: QueryDict) -> "Asking":
        question = read_question(query)
        asking = cls(question, next((p for p in Picking if p == query.get("picking")), None))
        picked = among(read_cards(query, "picked", question.rules), asking.pickable())
        return replace(asking, picked=picked)

    def query(self) -> dict[str, object]:
        picks = {"picking": self.picking, "picked": ",".join(self.picked)}
        return question_query(self.question) | picks

    @property
    def building(self) -> bool:
        return self.picking in (Picking.BUILD, Picking.OWN_BUILD)

    @property
    def picks_cards(self) -> bool:
        return self.picking not in (None, Picking.VALUE, Picking.DOES)

    @property
    def picks_whole_hand(self) -> bool:
        """The played card too, as no card has been played yet."""
        return self.picking is Picking.HAND and self.question.does is Does.COULD_TAKE

    def pickable(self) -> Cards:
        question = self.question
        free = without(question.rules.pack, question.in_sight)
        if self.building:
            valued = question.rules.values.on_table
            return tuple(card for card in question.loose + free if card in valued)
        more = {Picking.TABLE: free, Picking.HAND: _hand_to_pick(question) + free}
        return more.get(self.picking, ()) if self.picking else ()

    def after(self, tap: str) -> "Asking":
        """A tap that does not fit, as from a page that was out of date, does nothing."""
        name, _, argument = tap.partition(":")
        question = self.question
        cards = cards_in(argument, question.rules) if name in ("card", "mark", "unmark") else ()
        if name == "pick" and argument in list(Picking):
            held = _hand_to_pick(question) if argument == Picking.HAND else ()
            return Asking(question, Picking(argument), held)
        if name == "does" and self.picks_whole_hand and self.picked:
            return self.after("done").after(tap)  # a tab keeps the cards that were tapped
        if tap == f"does:{Does.COULD_TAKE}" and question.play is None:
            return Asking(replace(question, does=Does.COULD_TAKE)).after(f"pick:{Picking.HAND}")
        if name == "card" and cards and self.picks_cards:
            return self._pick(cards[0])
        if name == "done":
            return Asking(self._done(marked=argument == "marked"))
        if name == "new":
            return Asking(question.afresh())
        if name == "card" and cards:
            return Asking(_tapped(question, cards[0]))
        if name in ("mark", "unmark"):
            return Asking(_marking(question, cards, name == "mark"))
        if tap == f"yes:{Fact.IN_BUILD}":
            return _in_a_build(question)
        if tap == f"yes:{Fact.OWNS_BUILD}":
            return Asking(question, Picking.OWN_BUILD)
        return Asking(_answered(question, name, argument))

    def _pick(self, card: Card) -> "Asking":
        if card not in without(self.pickable(), self.picked):
            return replace(self, picked=tuple(other for other in self.picked if other != card))
        if self.picks_whole_hand and len(self.picked) >= HAND_SIZE:
            return self
        more = replace(self, picked=(*self.picked, card))
        hand_is_full = self.picks_whole_hand and len(more.picked) == HAND_SIZE
        return more.after("done") if hand_is_full else more

    def _done(self, marked: bool) -> Question:
        question, picked = self.question, self.picked
        if self.picks_whole_hand:
            return question.holding(picked)
        if self.picking is Picking.HAND:
            return replace(question, hand=picked, holds={})
        if self.picking is Picking.TABLE and picked:
            return _laid(question, picked)
        if not self.building or len(picked) < 2 or len(question.stacks) >= MOST_BUILDS:
            return question
        new = without(picked, question.loose)
        question = _laid(question, new) if new else question
        question = _marking(question, without(picked, question.marked) if marked else (), True)
        owned = True if self.picking is Picking.OWN_BUILD else None
        return (
            replace(question, loose=without(question.loose, picked), value=None)
            .with_stacks([*question.stacks, Stack(picked, mine=owned)])
            .forgetting(Fact.OWNS_BUILD, Fact.IN_BUILD)
        )


def _hand_to_pick(question: Question) -> Cards:
    return question.held if question.does is Does.COULD_TAKE else question.hand or ()


def _in_a_build(question: Question) -> Asking:
    """Of just two cards, it is most likely both."""
    asking, cards = Asking(question, Picking.BUILD), question.marked_by_place[0] or question.loose
    return replace(asking, picked=among(cards, asking.pickable())) if len(cards) == 2 else asking


def _unplayed(question: Question) -> Question:
    """What was said of the hand and of the moment was said of that card."""
    return replace(question, play=None, holds={}).forgetting(Fact.LAST_HAND, Fact.SWEEPS_STOPPED)


def _tapped(question: Question, card: Card) -> Question:
    """On the pack. It puts the card in the picture, or takes it out again."""
    free = card in without(question.rules.pack, question.in_sight)
    unmarked = question.marks and card in without(question.loose, question.marked_by_place[0])
    if question.play is None:
        if not free and question.hand and card in question.hand:
            question = replace(question, hand=without(question.hand, [card]))
        elif not free and card in question.loose:
            question = _removed(question, (card,))
        elif not free:
            return question
        return replace(question, play=card, value=None)
    if unmarked or free:
        question = question if unmarked else _laid(question, (card,))
        return _marking(question, (card,), True) if question.marks else question
    if card in question.loose:
        return _removed(question, tuple(other for other in question.loose if other == card))
    if card in question.built:
        return _marking(question, (card,), card not in question.marked)
    if question.does is Does.COULD_TAKE and question.hand:
        return question.holding(without(question.held, [card]))
    return _unplayed(question) if card == question.play else question


def _laid(question: Question, cards: Cards) -> Question:
    """What was said of the table was said without these."""
    return replace(question, loose=question.loose + cards).forgetting(Fact.WHOLE, Fact.IN_BUILD)


def _removed(question: Question, cards: Cards) -> Question:
    marked = without(question.marked, cards)
    value = question.value if marked == question.marked else None
    return replace(question, loose=without(question.loose, cards), marked=marked, value=value)


def _marking(question: Question, cards: Cards, on: bool) -> Question:
    marked = (
        among(question.marked + cards, question.lying) if on else without(question.marked, cards)
    )
    if marked == question.marked or not question.marks:
        return question
    return replace(question, marked=marked, value=None).forgetting(*[Fact.IN_BUILD] * on)


def _answered(question: Question, name: str, argument: str) -> Question:
    first, _, second = argument.partition(":")
    value, number = read_value(argument), whole_number(first)
    if name == "unplay":
        return _unplayed(question)
    if name == "does" and argument in list(Does):
        return replace(question, does=Does(argument))
    if name in ("yes", "no") and argument in list(Fact):
        return question.saying(Fact(argument), name == "yes")
    if name in ("holds", "lacks") and value:
        return replace(question, holds={**question.holds, value: name == "holds"})
    if name == "value":
        return replace(question, value=value)
    if name == "no-hand":
        return replace(question, hand=None)
    if number is None or number >= len(question.stacks):
        return question
    stack = question.stacks[number]
    if name in ("mine", "theirs"):
        return question.with_stack(number, stack._replace(mine=name == "mine"))
    if name == "worth":
        return question.with_stack(number, stack._replace(value=read_value(second)))
    if name == "unbuild":
        stacks = without(question.stacks, [stack])
        return replace(question, stacks=stacks, loose=question.loose + stack.cards)
    return question
