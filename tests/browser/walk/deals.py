"""Deals that can be told apart on any page: by Aino's point cards, or by her typed figure."""

import re
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from referee import read_record
from scoring.wording.names import card_name

WAYS = ("counts", "eye", "eye", "whole", "check", "typed")
# What a player may begin with before thinking better of it.
FALSE_STARTS = {
    "counts": ("typed", "whole", "check", "eye"),
    "eye": ("typed", "whole", "check", "counts"),
    "whole": ("typed", "counts", "eye"),
    "check": ("typed", "counts", "whole", "eye"),
    "typed": ("counts", "whole", "eye"),
}
PLAIN_CARDS = ("3H", "4S")
"""What a whole pile holds besides its point cards."""
SPADES = 13


class Pile(NamedTuple):
    """As much of a side's pile as every page shows. What was not counted is None."""

    side: int
    point_cards: tuple[str, ...] | None
    """Sorted. None where the side accepts what the others leave."""
    cards: int | None
    spades: int | None
    sweeps: int

    def __str__(self):
        held = "the rest" if self.point_cards is None else " ".join(self.point_cards)
        return f"side {self.side}: {held}, {self.cards}/{self.spades}, {self.sweeps} sweeps"

    def as_the_rest(self):
        return Pile(self.side, None, None, None, self.sweeps)


@dataclass(frozen=True)
class Deal:
    figure: int
    way: str
    begun_as: str = field(repr=False)
    piles: tuple[Pile, ...] = field(repr=False)
    most: tuple[tuple[int, ...], ...] = field(repr=False)
    """Who has most cards and most spades, if it is entered by eye. Two sides are a tie."""
    penalised: int | None = None
    """The side that loses a point."""

    def __str__(self):
        return f"#{self.figure} ({self.way}, {' '.join(self.piles[0].point_cards)})"

    @property
    def points(self):
        return [self.figure, *range(1, len(self.piles))]

    @property
    def sweeps(self):
        return sweeps_in(self.piles)

    def way_of(self, side):
        """Beside a whole pile, the next is counted."""
        return "counts" if self.way == "check" or (side and self.way == "whole") else self.way

    @property
    def entered(self):
        return self.piles if self.way == "check" else self.piles[:-1]

    def is_stored_as(self, stored):
        if self.way == "typed":
            return stored.get("points") == self.points and "piles" not in stored
        given = [side for side, pile in enumerate(stored.get("piles", [])) if pile]
        return given == [pile.side for pile in self.entered] and self.fits(stored, self.sweeps)

    def fits(self, stored, sweeps):
        """Whichever of its piles is the rest."""
        piles = enumerate(stored.get("piles", []))
        same = [_unordered(pile) == self._written(side) for side, pile in piles if pile]
        most = {"cards": list(self.most[0]), "spades": list(self.most[1])}
        return (
            len(same) >= len(self.piles) - 1
            and all(same)
            and stored.get("most") == (most if self.way == "eye" else None)
            and stored.get("sweeps", []) == sweeps
            and stored.get("adjust") == self._adjust()
        )

    def _adjust(self):
        if self.penalised is None:
            return None
        return [-1 if pile.side == self.penalised else 0 for pile in self.piles]

    def _written(self, side):
        pile, way = self.piles[side], self.way_of(side)
        if way == "whole":
            return sorted(pile.point_cards + PLAIN_CARDS)
        counts = {} if way == "eye" else {"cards": pile.cards, "spades": pile.spades}
        return {"point_cards": list(pile.point_cards), **counts}


def sweeps_in(piles):
    return [pile.side for pile in piles for _ in range(pile.sweeps)]


def whole_pile(side, point_cards, plain_cards, sweeps):
    held = [*point_cards, *plain_cards]
    spades = sum(card.endswith("S") for card in held)
    return Pile(side, tuple(sorted(point_cards)), len(held), spades, sweeps)


def _unordered(pile):
    if isinstance(pile, list):
        return sorted(pile)
    return pile | {"point_cards": sorted(pile["point_cards"])}


class Dealer:
    def __init__(self, random, record):
        self.random = random
        self.rules = read_record(record).rules
        self.codes = {card_name(card): str(card) for card in self.rules.point_cards}
        cards = sorted(self.codes.values())
        self.hands = [hand for size in (1, 2, 3) for hand in combinations(cards, size)]
        random.shuffle(self.hands)
        self.hands.sort(key=len, reverse=True)  # the fewest taps first
        self.dealt = []
        self.joined = []  # deals that were saved from own piles, with the sweeps that were in

    def deal(self, sides, way=None):
        random = self.random
        penalised = random.randrange(sides) if not way and random.random() < 0.3 else None
        way = way or random.choice(WAYS)
        begun_as = random.choice(FALSE_STARTS[way]) if random.random() < 0.3 else way
        most = (self._leaders(sides, can_tie=True), self._leaders(sides, can_tie=sides > 2))
        piles = self._piles(sides, self.hands.pop(), way)
        self.dealt.append(Deal(len(self.dealt) + 1, way, begun_as, piles, most, penalised))
        return self.dealt[-1]

    def deal_for_own_piles(self, sides):
        """Among three, only its counts tell Eero's pile from those of his other deals."""
        return self.deal(sides, self.random.choice(["counts", "whole", *["eye"] * (sides == 2)]))

    def _leaders(self, sides, can_tie):
        how_many = 2 if can_tie and self.random.random() < 0.4 else 1
        return tuple(sorted(self.random.sample(range(sides), how_many)))

    def _piles(self, sides, hand, way):
        random, pack = self.random, len(self.rules.pack)
        others = sorted(set(self.codes.values()) - set(hand))
        random.shuffle(others)
        hands = [hand, *[(others.pop(),) for _ in range(sides - 2)]]
        share = pack // sides
        piles = [
            Pile(side, held, share + random.randint(-3, 3), random.randint(3, 5), 0)
            for side, held in enumerate(hands)
        ]
        if way == "whole":
            piles[0] = whole_pile(0, hand, PLAIN_CARDS, 0)
        cards, spades = sum(p.cards for p in piles), sum(p.spades for p in piles)
        piles.append(Pile(len(piles), tuple(sorted(others)), pack - cards, SPADES - spades, 0))

        if self.rules.scores_sweeps and way != "typed" and random.random() < 0.5:
            sweeper = random.randrange(sides)
            piles[sweeper] = piles[sweeper]._replace(sweeps=1)
        if way == "eye":
            piles = [pile._replace(cards=None, spades=None) for pile in piles]
        return tuple(piles)

    def recognise(self, mark):
        """`mark` is a figure, or the names of point cards. An empty one is a blank pad."""
        if not mark:
            return None
        mark = self._codes_of(mark) if isinstance(mark, list) else mark
        found = [d for d in self.dealt if mark in (d.figure, d.piles[0].point_cards)]
        assert found, f"The page shows a deal that nobody entered: {mark}"
        return found[0]

    def read_pile(self, line):
        """From a side's line on any page."""

        def number_of(word):
            found = re.search(rf"(\d+) {word}", line["text"])
            return int(found[1]) if found else None

        counts = number_of("card"), number_of("spade"), number_of("sweep") or 0
        pile = Pile(line["side"], self._codes_of(line["cards"]), *counts)
        return pile.as_the_rest() if line["text"].startswith("the rest") else pile

    def deal_with(self, piles):
        """The one deal that holds all these piles, whatever they say of sweeps."""
        wanted = {pile._replace(sweeps=0) for pile in piles}
        found = [d for d in self.dealt if wanted <= {p._replace(sweeps=0) for p in d.piles}]
        found = [d for d in found if d.penalised is None]  # piles alone say nothing of a penalty
        return found[0] if len(found) == 1 else None

    def name(self, stored):
        found = [deal for deal in self.dealt if deal.is_stored_as(stored)]
        found += [deal for deal, sweeps in self.joined if deal.fits(stored, sweeps)]
        return found[0] if found else str(stored)

    def _codes_of(self, names):
        return tuple(sorted(self.codes[name] for name in names if name in self.codes))
