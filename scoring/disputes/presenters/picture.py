"""The one picture of a dispute, and the pack that is tapped to draw it."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from referee.cards import Card, Cards, without
from referee.moves import Move
from referee.play.hints import parted
from referee.play.positions import Position
from scoring.disputes.presenters.groups import Group, drawn, owner_of
from scoring.disputes.presenters.verdict import Verdict
from scoring.disputes.question import MOST_BUILDS, Does
from scoring.disputes.taps import Asking

CARDS_IN_A_ROW = 5


class Spot(NamedTuple):
    """What one tap reaches: a loose card, or a whole build."""

    cards: list[tuple[Card, bool]]
    """Each with whether it is marked."""
    tap: str
    marked: bool
    picked: bool = False


class Cluster(NamedTuple):
    group: Group
    spots: list[Spot]


class Picture:
    def __init__(self, asking: Asking, verdict: Verdict) -> None:
        self.asking, self.verdict, self.question = asking, verdict, verdict.question

    @property
    def of_a_hand(self) -> bool:
        return self.question.does is Does.COULD_TAKE

    def title(self) -> str:
        """Of the tab for a move, also while the other tab is open."""
        words = {Does.BUILD: _("May this be built?"), Does.TRAIL: _("May this be put down?")}
        return words.get(self.question.does, _("May this take these?"))

    def played(self) -> Group:
        """The played card with what it does, or the whole hand."""
        question = self.question
        if self.of_a_hand:
            held = self.asking.picked if self.asking.picks_whole_hand else question.held
            return Group(held, _("in hand"))
        if question.play is None:
            return Group((), pgettext("under a card", "played"))
        verbs = {
            Does.TAKE: pgettext("under a played card", "takes"),
            Does.BUILD: pgettext("under a played card", "builds"),
            Does.TRAIL: pgettext("under a played card", "put down"),
        }
        return Group(question.played, verbs[question.does])

    def may_add_build(self) -> bool:
        return bool(self.question.rules.builds) and len(self.question.stacks) < MOST_BUILDS

    def has_gap_for_a_build(self) -> bool:
        """While there is room beside the cards. The list under the pack always offers one."""
        question = self.question
        has_room = len(question.in_sight) <= CARDS_IN_A_ROW and not question.stacks
        return bool(question.play and has_room and self.may_add_build() and not self.asking.picking)

    def clusters(self) -> list[Cluster]:
        """What the move names, then what stays on the table, and the hand."""
        named = self.question.marked_by_place[0]
        stacks, groups = list(self._stacks()), list(self._groups(named))
        picked = list(self.asking.picked if self.asking.building else ())
        loose = [Cluster(g, [self._spot(card, True, picked) for card in g.cards]) for g in groups]
        if rest := without(self.question.loose, named):
            words = {Does.TAKE: _("not taken"), Does.BUILD: _("not built on")}
            caption = words[self.question.does] if self.question.named else _("on the table")
            loose.append(
                Cluster(Group(rest, caption), [self._spot(c, False, picked) for c in rest])
            )
        hand = () if self.of_a_hand else self.question.hand or ()
        held = Cluster(Group(hand, _("in hand")), [Spot([(c, False)], "", False) for c in hand])
        return sorted(stacks + loose + [held] * bool(hand), key=lambda c: not c.spots[0].marked)

    def chosen(self) -> Cards:
        """Ticked on the pack."""
        question = self.question
        if self.asking.picks_cards:
            return self.asking.picked
        if self.of_a_hand:
            return question.in_sight
        return question.played + (question.marked if question.marks else question.lying)

    def out_of_reach(self) -> Cards:
        question = self.question
        if self.asking.picks_cards:
            return without(question.rules.pack.kinds, self.asking.pickable())
        if self.of_a_hand and question.play:
            return ()
        held = (question.hand or ()) if question.play else question.built
        return without(held, without(question.rules.pack, held))

    def _stacks(self) -> Iterator[Cluster]:
        question, ruling = self.question, self.verdict.ruling
        worths = question.rules.values.from_hand.get(question.play, ()) if question.play else ()
        refused = bool(ruling and not ruling.legal and question.does is Does.TAKE)
        for stack, marked in zip(question.stacks, question.marked_by_place[1], strict=True):
            values, left_out = stack.values(question.rules), without(stack.cards, marked)
            tap = f"mark:{','.join(left_out)}" if left_out else f"unmark:{','.join(marked)}"
            cards = [(card, card in marked) for card in stack.cards]
            odd = refused and bool(marked and worths and (left_out or values[-1] not in worths))
            group = Group(stack.cards, owner_of(stack.mine), 0 if values[1:] else values[0], odd)
            may_tap = question.marks and not self.asking.picks_cards
            yield Cluster(group, [Spot(cards, tap if may_tap else "", bool(marked))])

    def _groups(self, named: Cards) -> Iterator[Group]:
        question, verdict = self.question, self.verdict
        if not named:
            return
        if question.does is Does.BUILD or not (question.play and verdict.move):
            yield Group(named, _("built on") if question.does is Does.BUILD else _("taken"))
            return
        groups, value, left_over = parted(
            Position(question.rules, named), Move(question.play, named)
        )
        if verdict.ruling and verdict.ruling.legal and left_over:  # twins of a build's cards
            groups, value, left_over = (named,), None, ()
        if value:
            yield from drawn(groups, value, question.rules)
        elif groups:
            yield Group(sum(groups, ()), _("taken"))
        if left_over:
            yield Group(left_over, _("left over"), left_over=True)

    def _spot(self, card: Card, marked: bool, picked: list[Card]) -> Spot:
        if is_picked := card in picked:
            picked.remove(card)
        if self.asking.picks_cards:
            tap = f"card:{card}" if self.asking.building and card in self.asking.pickable() else ""
        elif self.question.marks:
            tap = f"{'unmark' if marked else 'mark'}:{card}"
        else:
            tap = ""
        return Spot([(card, marked)], tap, marked, is_picked)
