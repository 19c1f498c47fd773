"""The one picture of a dispute, and the pack that is tapped to draw it."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.cards import Card, Cards, without
from referee.moves import Move
from referee.play.hints import parted
from referee.play.positions import Position
from scoring.disputes.presenters.groups import Group, drawn, owner_of
from scoring.disputes.presenters.verdict import Verdict
from scoring.disputes.question import Does
from scoring.disputes.taps import Asking, Picking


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

    def choices(self) -> list[tuple[Does, str, bool]]:
        words = {
            Does.TAKE: _("Takes cards"),
            Does.BUILD: _("Builds on cards"),
            Does.TRAIL: _("Takes nothing"),
            Does.COULD_TAKE: _("What can it take?"),
        }
        now, builds = self.question.does, self.question.rules.builds
        offered = (does for does in Does if builds or does is now or does is not Does.BUILD)
        return [(does, words[does], does is now) for does in offered]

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
        hand = self.question.hand or ()
        held = Cluster(Group(hand, _("in hand")), [Spot([(c, False)], "", False) for c in hand])
        return sorted(stacks + loose + [held] * bool(hand), key=lambda c: not c.spots[0].marked)

    def chosen(self) -> Cards:
        """Ticked on the pack."""
        question = self.question
        if self._picks_cards:
            return self.asking.picked
        return question.played + (question.marked if question.marks else question.lying)

    def out_of_reach(self) -> Cards:
        question = self.question
        if self._picks_cards:
            return without(question.rules.pack.kinds, self.asking.pickable())
        held = (question.hand or ()) if question.play else question.built
        return without(held, without(question.rules.pack, held))

    @property
    def _picks_cards(self) -> bool:
        return self.asking.picking not in (None, Picking.VALUE)

    def _stacks(self) -> Iterator[Cluster]:
        question, ruling = self.question, self.verdict.ruling
        worths = question.rules.values.from_hand.get(question.play, ()) if question.play else ()
        refused = bool(ruling and not ruling.legal and question.does is Does.TAKE)
        for stack, marked in zip(question.stacks, question.marked_by_place[1], strict=True):
            values, left_out = stack.values(question.rules), without(stack.cards, marked)
            tap = f"mark:{','.join(left_out)}" if left_out else f"unmark:{','.join(marked)}"
            cards = [(card, card in marked) for card in stack.cards]
            odd = refused and bool(marked and worths and (left_out or values[-1] not in worths))
            yield Cluster(
                Group(stack.cards, owner_of(stack.mine), 0 if values[1:] else values[0], odd),
                [
                    Spot(
                        cards, tap if question.marks and not self._picks_cards else "", bool(marked)
                    )
                ],
            )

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
        if self._picks_cards:
            tap = f"card:{card}" if self.asking.building and card in self.asking.pickable() else ""
        elif self.question.marks:
            tap = f"{'unmark' if marked else 'mark'}:{card}"
        else:
            tap = ""
        return Spot([(card, marked)], tap, marked, is_picked)
