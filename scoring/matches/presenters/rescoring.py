"""What a change does to the deals that are there already."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.cards import without
from scoring.matches.scoresheet import NamedSide, Scoresheet, Slot
from scoring.wording.endings import announce_winner
from scoring.wording.names import card_name, count_of_cards, figure, listed, signed
from scoring.wording.options import describe_changes

MOST_NAMED = 4


class Shift(NamedTuple):
    before: str
    after: str

    @property
    def moved(self) -> bool:
        return self.before != self.after


class Row(NamedTuple):
    number: int
    points: list[Shift]
    notes: list[str]

    @property
    def moved(self) -> bool:
        return bool(self.notes) or any(shift.moved for shift in self.points)


class Table(NamedTuple):
    """The rows of one stint."""

    book: Scoresheet
    rows: list[Row]


@dataclass(frozen=True)
class Rescoring:
    before: Scoresheet
    after: Scoresheet
    partners_changed: bool = False
    """While there are deals or piles that change hands with the seats."""

    @cached_property
    def kept(self) -> list[tuple[Slot, Slot]]:
        """Each deal that is in both, as it was and as it is."""
        if len(self.before.entries) == len(self.after.entries):
            return list(zip(self.before.entries, self.after.entries, strict=True))
        now = {slot.pk: slot for slot in self.after.entries}
        return [(slot, now[slot.pk]) for slot in self.before.entries if slot.pk in now]

    @cached_property
    def sides(self) -> list[tuple[NamedSide, NamedSide]]:
        return _paired_sides(self.before, self.after)

    @cached_property
    def sweeps_unasked(self) -> list[Slot]:
        """The deals whose sweeps score now, but did not when they could have been entered."""
        return [
            new
            for old, new in self.kept
            if self.after.lacks_sweeps(new.number) and not self.before.scores_sweeps_in(old.number)
        ]

    @cached_property
    def rows(self) -> list[Row]:
        return [
            Row(
                old.number,
                [
                    Shift(_points(self.before, old, was), _points(self.after, new, now))
                    for was, now in _paired_sides(
                        self.before.at(old.number), self.after.at(new.number)
                    )
                ],
                list(self._notes(old, new)),
            )
            for old, new in self.kept
        ]

    def tables(self) -> list[Table]:
        """The last is there even without rows, for the totals."""
        tables = {stint.stint: Table(stint, []) for stint in self.after.stints}
        for (_old, new), row in zip(self.kept, self.rows, strict=True):
            tables[self.after.at(new.number).stint].rows.append(row)
        return [table for table in tables.values() if table.rows or table.book is self.after]

    def new_rules(self) -> list[str]:
        """The target may have followed another rule, so it is not only what was ticked."""
        return describe_changes(self.before.rules.options, self.after.rules.options)

    def totals(self) -> list[Shift]:
        before, after = self.before.score.totals, self.after.score.totals
        return [
            Shift(figure(before[was.number]), figure(after[now.number])) for was, now in self.sides
        ]

    def new_partners(self) -> list[Shift]:
        return [Shift(was.name, now.name) for was, now in self.sides if self.partners_changed]

    @property
    def winner_changes(self) -> bool:
        return _winner_id(self.before) != _winner_id(self.after)

    @property
    def matters(self) -> bool:
        """A deal more or less is expected to end or reopen a match, but not to hand it over."""
        expected = len(self.before.entries) != len(self.after.entries) and None in (
            self.before.score.winner,
            self.after.score.winner,
        )
        handed_over = self.winner_changes and not expected
        return handed_over or bool(self.new_partners()) or any(row.moved for row in self.rows)

    def winner(self) -> Shift:
        return Shift(_outcome(self.before), _outcome(self.after))

    def _notes(self, old: Slot, new: Slot) -> Iterator[str]:
        if self.before.rules.pack.cards != self.after.rules.pack.cards:
            yield from self._pack_notes(new)
        pots = {"before": sum(self.before.score.carry), "after": sum(self.after.score.carry)}
        is_last = old == self.before.entries[-1] and new == self.after.entries[-1]
        if is_last and pots["before"] != pots["after"]:
            yield _("Points in the pots after it: %(before)s → %(after)s") % pots
        if self.before.deal(old.number).sweeps and self.after.rules.awards.sweeps is None:
            yield _("Its sweeps are taken out. The history keeps them.")
        if new in self.sweeps_unasked:
            yield _("Sweeps now score in this deal, but none were asked for.")

    def _pack_notes(self, slot: Slot) -> Iterator[str]:
        piles, old, new = self.after.deal(slot.number).piles, self.before.rules, self.after.rules
        if None not in piles:
            return
        side = self.after.at(slot.number).sides[piles.index(None)].name
        changes = [
            (_("%(side)s, the rest, gains: %(cards)s."), without(new.pack, old.pack)),
            (_("%(side)s, the rest, loses: %(cards)s."), without(old.pack, new.pack)),
        ]
        for sentence, cards in changes:
            named = listed(map(card_name, sorted(cards)))
            if cards:
                few = len(cards) <= MOST_NAMED
                yield sentence % {
                    "side": side,
                    "cards": named if few else count_of_cards(len(cards)),
                }


def _paired_sides(before: Scoresheet, after: Scoresheet) -> list[tuple[NamedSide, NamedSide]]:
    was = {side.id: side for side in before.sides}
    return [(was[side.id], side) for side in after.sides]


def _points(book: Scoresheet, slot: Slot, side: NamedSide) -> str:
    scored = book.score.deals[slot.number - 1]
    return signed(scored.points[side.number]) if scored.counted else "–"


def _winner_id(book: Scoresheet) -> int | None:
    return None if book.score.winner is None else book.sides[book.score.winner].id


def _outcome(book: Scoresheet) -> str:
    winner = book.score.winner
    return (
        _("Nobody has won yet.")
        if winner is None
        else f"{announce_winner(book.record.sides[winner])}."
    )
