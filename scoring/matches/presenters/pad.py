"""The pad on which a deal is entered. The server draws its parts, and the script arranges them."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from referee.cards import Card
from referee.games.rules import Rules
from scoring.matches.forms.entry import MOST_SWEEPS
from scoring.matches.forms.pad_forms import Fields, as_pairs
from scoring.matches.presenters.known import drawn_for, spare_pad_address
from scoring.matches.scoresheet import NamedSide, Scoresheet
from scoring.wording.pad import PRIZE_ICONS, PRIZE_NAMES


class Prize(NamedTuple):
    """What scores without being a card: a majority, or the last capture."""

    name: str
    label: str
    icon: str


def card_tokens(rules: Rules) -> list[Card]:
    """Jokers first, then the aces, then the rest. Twins lie side by side."""
    return sorted(rules.all_point_cards, key=lambda card: (bool(card.suit), card.rank != "A"))


def prize_tokens(rules: Rules) -> list[Prize]:
    names = [count.value for count in rules.awards.majorities]
    if rules.scores_last_capture:
        names.append("last")
    return [Prize(name, str(PRIZE_NAMES[name]), PRIZE_ICONS[name]) for name in names]


@dataclass(frozen=True)
class Pad:
    """Its parts depend on the rules and the sides but on no deal, so a phone reuses it offline."""

    book: Scoresheet
    key: str
    number: int
    fields: Fields
    """What it opens with."""

    most_sweeps = MOST_SWEEPS

    @property
    def entered_for(self) -> Scoresheet:
        """A correction may be of a deal from before the players changed."""
        return self.book.during(self.fields["stint"] or 0)

    def drawn_for(self) -> str:
        return drawn_for(self.book, self.entered_for)

    def adjust_rows(self) -> list[tuple[NamedSide, None]]:
        """The script fills them in."""
        return [(side, None) for side in self.entered_for.sides]

    @property
    def kind(self) -> str:
        return str(self.fields["kind"])

    @property
    def is_followed(self) -> bool:
        """Whether it corrects a deal that was followed move by move."""
        corrects = self.fields.get("replaces") and self.number < self.book.next_number
        return bool(corrects and self.book.deal(self.number).moves)

    def fields_as_json(self) -> str:
        return json.dumps(as_pairs(self.fields))

    def spare_address(self) -> str:
        """Of the spare pad of the same kind."""
        address = spare_pad_address(self.book, self.key, self.entered_for.stint)
        if self.kind == "own":
            return f"{address}&kind=own&side={self.fields['side']}"
        return address if self.kind == "piles" else f"{address}&kind={self.kind}"

    def cards(self) -> list[Card]:
        return card_tokens(self.book.rules)

    def prizes(self) -> list[Prize]:
        return [] if self.kind == "claim" else prize_tokens(self.book.rules)
