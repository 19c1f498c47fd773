"""What the entry page shows and offers after each tap. The page's script only applies it."""

import json
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from referee.cards import Cards
from referee.counts import PartPile, possible_counts
from referee.match_scores import DealScore, score_next
from referee.piles import Tally, card_points, the_rest
from referee.sweeps import standing
from scoring.matches.forms.entry import EntryForm, PilesForm
from scoring.matches.scorebook import NamedSide
from scoring.wording.endings import announce_winner, explain_not_counted
from scoring.wording.faults import explain


class Rest(NamedTuple):
    side: NamedSide
    pile: Tally
    counted: bool
    """Whether the other piles are complete, so that its counts are known."""
    cards: Cards
    """Every card of it, when the others were listed card by card."""


class Preview:
    def __init__(self, form: EntryForm) -> None:
        self.form, self.book, self.deal = form, form.book, form.deal()
        self.faults = [explain(fault) for fault in form.faults()]
        self.gaps = list(form.gaps())
        self.piles_form = form if isinstance(form, PilesForm) else None

    @cached_property
    def scored(self) -> DealScore | None:
        if self.deal is None or self.faults:
            return None
        return score_next(self.book.record, self.form.before, self.deal).deals[-1]

    @cached_property
    def rest(self) -> Rest | None:
        form, rules = self.piles_form, self.book.rules
        if form is None or form.rest is None or not any(pile.touched for pile in form.piles):
            return None
        parts = [pile.so_far() for pile in form.piles]
        left = the_rest([Tally(p.cards or 0, p.spades or 0, p.point_cards) for p in parts], rules)
        named = {card for pile in form.piles for card in pile.named_cards()}
        cards = [card for card in rules.pack if card not in named and form.cleaned_data["whole"]]
        return Rest(form.rest, left, self.scored is not None, tuple(cards))

    @property
    def verdict(self) -> str:
        """What saving would do to the match, where that is news."""
        if self.scored is None or self.gaps:
            return ""
        if not self.scored.counted:
            return explain_not_counted(self.scored)
        if self.scored.ending and self.scored.ending.winner is not None:
            return announce_winner(self.book.record.sides[self.scored.ending.winner])
        return ""

    @property
    def hint(self) -> str:
        """What to tap next, unless that is on another side's pad or the rest says more."""
        form = self.piles_form
        elsewhere = form and form.unfinished and form.active not in form.unfinished
        if self.faults or elsewhere or (self.rest and not self.rest.counted):
            return ""
        return next(iter(self.gaps), "")

    @property
    def knocked_down(self) -> bool:
        made = self.form.sweeps()
        left = standing(made, self.book.rules, len(self.book.sides))
        return self.form.asks_sweeps and not self.faults and sum(left) < len(made)

    @property
    def agreed(self) -> bool:
        """Every side has entered its pile, and they fit together."""
        return bool(self.scored and self.piles_form and not self.rest)

    @property
    def counted(self) -> PartPile | None:
        """The counts of the pile on the grid, where the app does the counting."""
        pile = self.form.piles[self.form.active.number if self.piles_form else 0]
        return pile.so_far() if pile.whole and pile.touched else None

    def state(self) -> str:
        form = self.piles_form
        others = [side for side in form.unfinished if side != form.active] if form else []
        return json.dumps(
            {
                "piles": {
                    pile.prefix: self._offer(index) for index, pile in enumerate(self.form.piles)
                },
                "points": {side.id: self._points(side) for side in self.book.sides},
                "totals": dict(zip(self.book.match.side_ids, self.form.before.totals, strict=True)),
                "rest": self.rest.side.id if self.rest else None,
                "next": others[0].id if others else None,
                "nextLabel": others and _("Next: %(side)s") % {"side": others[0].name},
            }
        )

    def _offer(self, index: int) -> dict[str, Any]:
        form = self.form
        owners = self.book.sides if self.piles_form else [form.active]
        parts = [
            replace(pile.so_far(), sweeps=form.sweeps().count(side.number))
            for pile, side in zip(form.piles, owners, strict=True)
        ]
        # In a check each side reports its own pile, so that a disagreement can be seen.
        others = parts[:index] + parts[index + 1 :]
        checking = form.cleaned_data.get("check", False)
        counts = possible_counts(parts[index], [] if checking else others, self.book.rules)
        gone = [c for n, pile in enumerate(form.piles) if n != index for c in pile.named_cards()]
        return {
            "cards": counts.cards,
            "spades": counts.spades,
            "gone": gone + form.held_elsewhere(),
            "contested": checking or form.kind == "own",
        }

    def _points(self, side: NamedSide) -> str:
        """Exact once the piles are complete. Until then, the point cards so far."""
        if self.scored and self.scored.counted:
            return f"+{self.scored.points[side.number]}"
        if self.scored and self.scored.short_by and side == self.form.active:
            return f"+{sum(award.points for award in self.scored.awards)}"
        if self.rest and side == self.rest.side:
            held = self.rest.pile.point_cards
        elif self.piles_form:
            held = self.form.piles[side.number].named_cards()
        else:
            held = self.form.piles[0].named_cards() if side == self.form.active else ()
        points = card_points(held, self.book.rules)
        return f"+{points}…" if points else ""
