"""What the players mean by their own piles, and whether the server has kept to it.

A pile that has left its phone stays handed in, until it goes into a deal that agrees with it
or a player who was shown it puts something else in its place.
"""

import html
import json
import re
from dataclasses import dataclass

from referee import read_record
from referee.score.piles import tallies
from tests.browser.walk.deals import Pile, whole_pile


def is_own_pile(row):
    return row["title"].endswith("your own pile")


@dataclass(eq=False)
class Handing:
    pile: Pile
    phone: str
    taken_back: bool = False
    may_be_gone: bool = False


class PileIntent:
    def __init__(self):
        self.handings = []
        self.on_its_way = {}  # by row
        self.begun = {}  # by phone and pile: the row, and the pile that it was tapped over
        self.unlisted = None  # just saved, and its row has yet to be seen

    def begin(self, phone, row, pile, shown):
        _, origin = self.begun.pop((phone, shown), (row, shown))
        self.begun[phone, pile] = (row, origin)

    def save(self, phone, row, pile):
        """`row` is None for a pile that was saved as the pad offered it."""
        _, origin = self.begun.pop((phone, pile), (row, None))
        if old := self.on_its_way.pop(row, None):
            old.taken_back = True
        self.set_aside([origin])
        if origin and origin == Pile(origin.side, (), None, None, origin.sweeps):
            # While another pile is missing, the pad shows a handed-in rest by its sweeps alone.
            self.set_aside([origin.as_the_rest()])
        self.handings.append(Handing(pile, phone))
        if row:
            self.on_its_way[row] = self.handings[-1]
        else:
            self.unlisted = self.handings[-1]

    def send_again(self, row):
        """The page has asked, and the player stands by the pile."""
        old = self.on_its_way[row]
        self._forget_changes(row)
        self.save(old.phone, row, old.pile)

    def set_aside(self, piles):
        for handing in self.handings:
            handing.may_be_gone |= handing.pile in piles

    def discard(self, row):
        self._forget_changes(row)
        if handing := self.on_its_way.pop(row, None):
            handing.taken_back = True

    def rows_with(self, phone, pile):
        begun = [self.begun[phone, pile][0]] if (phone, pile) in self.begun else []
        return begun + [row for row, handing in self.on_its_way.items() if handing.pile == pile]

    def knows(self, row):
        return row in self.on_its_way or any(row == own for own, _ in self.begun.values())

    def see_list(self, phone, rows):
        listed = {row["id"]: row for row in rows if is_own_pile(row)}
        saved = [row for row in listed if listed[row]["state"] != "draft"]
        for row in saved:
            if row not in self.on_its_way:
                assert self.unlisted, "The phone lists a pile that nobody saved."
                self.on_its_way[row], self.unlisted = self.unlisted, None
        self.unlisted = None
        for row, handing in list(self.on_its_way.items()):
            if handing.phone == phone and row not in saved:
                assert row not in listed, f"{handing.pile} was saved, and is a draft again."
                del self.on_its_way[row]

    @property
    def standing(self):
        return [h for h in self.handings if not (h.taken_back or h.may_be_gone)]

    def check_none_is_lost(self, record, handed_in):
        match = read_record(record)
        for handing in self.standing:
            pile = handing.pile
            has_left = handing not in self.on_its_way.values()
            if pile not in handed_in:
                handing.may_be_gone = any(_holds(deal, pile, match.rules) for deal in match.deals)
                assert handing.may_be_gone or not has_left, f"A pile is lost: {pile}"

    def check_at_the_end(self, handed_in):
        assert not self.begun, f"Begun, and gone without a word: {[*self.begun]}"
        for pile in handed_in:
            handings = [handing for handing in self.handings if handing.pile == pile]
            # A pile that was handed in twice is not one slip's to take back, and the page says so.
            is_wanted = len(handings) > 1 or any(not handing.taken_back for handing in handings)
            assert is_wanted, f"Handed in, but not wanted: {pile}"

    def _forget_changes(self, row):
        self.begun = {key: begun for key, begun in self.begun.items() if begun[0] != row}


def _holds(deal, pile, rules):
    if not deal.piles or deal.sweeps.count(pile.side) != pile.sweeps:
        return False
    if pile.point_cards is None:
        return True
    stored = tallies(deal.piles, rules)[pile.side]
    counts = [(stored.cards, pile.cards), (stored.spades, pile.spades)]
    same_counts = all(None in pair or pair[0] == pair[1] for pair in counts)
    return same_counts and sorted(stored.point_cards) == list(pile.point_cards)


def handed_in_on(server, key, record):
    """Read from each side's pad, because no export holds them."""
    piles = []
    for side in range(len(record["sides"])):
        number = len(record["deals"]) + 1
        page = server.page(f"/m/{key}/deals/{number}/together/side/?side={side}")
        pairs = json.loads(html.unescape(re.search(r'data-fields="(.*?)"', page)[1]))
        if "over" in dict(pairs):
            piles.append(_pile_in(pairs, side))
    return piles


def _pile_in(pairs, side):
    fields = dict(pairs)
    points = sorted(value for name, value in pairs if name == "own-points")
    sweeps = int(fields.get(f"sweeps-{side}", 0))
    if "own-given" not in fields:
        return Pile(side, None, None, None, sweeps)
    if fields["own-given"] == "whole":
        listed = [value for name, value in pairs if name == "own-listed"]
        return whole_pile(side, points, listed, sweeps)
    counts = [int(fields[name]) if name in fields else None for name in ("own-cards", "own-spades")]
    return Pile(side, tuple(points), *counts, sweeps)
