"""What the entry page shows and offers after each tap. The page's script only applies it."""

import json
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from referee.cards import Cards, without
from referee.score.counts import possible_counts
from referee.score.doubts import doubts, usual_points
from referee.score.match_scores import DealScore, score_next
from referee.score.piles import Tally, card_points, tally, the_rest
from referee.score.sweeps import standing
from scoring.matches.forms.entry import EntryForm, PilesForm
from scoring.matches.forms.own_pile import OwnPileForm
from scoring.matches.forms.typed import TypedForm
from scoring.matches.presenters.breakdown import Breakdown, SideScore
from scoring.matches.presenters.rescoring import Rescoring
from scoring.matches.scoresheet import NamedSide, Scoresheet
from scoring.wording.endings import announce_winner, explain_not_counted
from scoring.wording.faults import explain, explain_briefly
from scoring.wording.names import figure, listed, signed
from scoring.wording.piles import describe_counts


class Rest(NamedTuple):
    side: NamedSide
    pile: Tally
    counts: str
    """Empty until the other piles are complete."""
    cards: Cards
    """Every card of it, when the others were listed card by card."""


class Preview:
    def __init__(self, form: EntryForm, insisted: bool = False) -> None:
        """`insisted` means that Save was tapped, so what is missing is an error."""
        self.book: Scoresheet = form.book
        self.form, self.deal, self.insisted = form, form.deal(), insisted
        self.faults = explain_briefly(list(form.faults()))
        self.gaps = list(form.gaps())
        self.typed = isinstance(form, TypedForm)
        self.piles_form = form if isinstance(form, PilesForm) and not self.typed else None

    @cached_property
    def scored(self) -> DealScore | None:
        if self.deal is None or self.faults:
            return None
        return score_next(self.book.record, self.form.before, self.deal).deals[-1]

    @cached_property
    def rest(self) -> Rest | None:
        form, rules = self.piles_form, self.book.rules
        if form is None or form.rest is None:
            return None
        if not (self.scored or any(pile.touched for pile in form.piles)):
            return None
        others = [pile for n, pile in enumerate(form.piles) if n != form.rest.number]
        so_far = [pile.so_far() for pile in others]
        left = the_rest([Tally(p.cards, p.spades, p.point_cards) for p in so_far], rules)
        counts = describe_counts(left, form.rest.number, form.most) if self.scored else ""
        named = (card for pile in others for card in pile.named_cards())
        cards = without(rules.pack, named) if all(pile.whole for pile in others) else ()
        return Rest(form.rest, left, counts, cards)

    @property
    def left_over(self) -> Rest | None:
        """What a side that hands in last can accept as its pile."""
        form = self.form
        if not (isinstance(form, OwnPileForm) and (left := form.left_over)):
            return None
        return Rest(form.active, left, describe_counts(left, form.active.number, form.most), ())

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
    def claimed(self) -> SideScore | None:
        if not (self.scored and self.deal and self.deal.claim):
            return None
        return Breakdown(self.book, self.form.number, self.deal, self.scored).sides()[0]

    @property
    def warnings(self) -> list[str]:
        form, book = self.form, self.book
        found: list[str] = []
        if self.deal and self.scored:
            pots = form.before.carry
            found += map(explain, doubts(self.deal, book.rules, book.record.sides, pots))
            found += self._knock_on()
        if len(book.sides) > 2 and not self.typed:  # where a second name adds to the first
            ties = (_("A tie for most cards: %(sides)s."), _("A tie for most spades: %(sides)s."))
            for sentence, leaders in zip(ties, form.most, strict=True):
                if len(leaders) > 1:
                    found.append(sentence % {"sides": listed(book.sides[n].name for n in leaders)})
        if form.meanwhile.deals_score_otherwise:
            found.append(_("The house rules changed after this was entered."))
        return found

    def _knock_on(self) -> list[str]:
        """What a correction would do beyond its own deal."""
        book, number = self.book, self.form.number
        if not (self.deal and self.form.cleaned_data.get("replaces") and number < book.next_number):
            return []
        deals = (*book.record.deals[: number - 1], self.deal, *book.record.deals[number:])
        rescoring = Rescoring(book, replace(book, record=replace(book.record, deals=deals)))
        later = [row.number for row in rescoring.rows[number:] if row.moved]
        said = []
        if later:
            said.append(_("Later deals change too: %(numbers)s.") % {"numbers": listed(later)})
        if rescoring.winner_changes and not self.verdict:
            said.append(rescoring.winner().after)
        return said

    @property
    def hint(self) -> str:
        """What to tap next, unless that is on another side's pad or the rest says more."""
        form = self.piles_form
        elsewhere = form and form.unfinished and form.active not in form.unfinished
        if self.faults or elsewhere or (self.rest and not self.scored):
            return ""
        return next(iter(self.gaps), "")

    @property
    def knocked_down(self) -> bool:
        made, form = self.form.sweeps(), self.form
        left = standing(made, self.book.rules, len(self.book.sides))
        counts = self.book.rules.scores_sweeps and not (form.sweeps_stopped or self.typed)
        return counts and not self.faults and sum(left) < len(made)

    @property
    def agreed(self) -> bool:
        """Every side has entered its pile, and they fit together."""
        return bool(self.scored and self.piles_form and not self.rest)

    @property
    def counted(self) -> str:
        """The counts of the pile that is showing, unless they are on its keys."""
        form = self.form
        pile = form.piles[form.active.number if isinstance(form, PilesForm) else 0]
        given = pile.pile()
        if self.typed or given is None or not (pile.whole or form.cleaned_data["whole"]):
            return ""
        return describe_counts(tally(given, self.book.rules), form.active.number, form.most)

    def state(self) -> str:
        form, piles, ids = self.form, self.piles_form, self.book.side_ids
        others = [side for side in piles.unfinished if side != piles.active] if piles else []
        done = piles and piles.active not in (*piles.unfinished, piles.rest)
        return json.dumps(
            {
                "piles": {pile.prefix: self._offer(n) for n, pile in enumerate(form.piles)},
                "points": {side.id: self._points(side) for side in self.book.sides},
                "totals": dict(zip(ids, map(figure, form.before.totals), strict=True)),
                "usual": usual_points(self.book.rules, form.before.carry),
                "pots": any(form.before.carry),
                "sweepsStopped": form.sweeps_stopped,
                "accepts": self.left_over is not None,
                "rest": self.rest.side.id if self.rest else None,
                "next": others[0].id if others else None,
                "nextLabel": others and _("Next: %(side)s") % {"side": others[0].name},
                "bare": bool(done and not form.piles[form.active.number].touched),
            }
        )

    def _offer(self, index: int) -> dict[str, Any]:
        form = self.form
        owners = self.book.sides if isinstance(form, PilesForm) else [form.active]
        so_far = [
            replace(pile.so_far(), sweeps=form.sweeps().count(side.number))
            for pile, side in zip(form.piles, owners, strict=True)
        ]
        # In a check each side reports its own pile, so that a disagreement can be seen.
        others = so_far[:index] + so_far[index + 1 :]
        checking = form.cleaned_data.get("check", False)
        counts = possible_counts(so_far[index], [] if checking else others, self.book.rules)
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
            return signed(self.scored.points[side.number])
        if self.scored and self.scored.short_by and side == self.form.active:
            return signed(sum(award.points for award in self.scored.awards))
        if self.rest and side == self.rest.side:
            held = self.rest.pile.point_cards
        elif isinstance(self.form, PilesForm):
            held = self.form.piles[side.number].named_cards()
        else:
            held = self.form.piles[0].named_cards() if side == self.form.active else ()
        points = card_points(held, self.book.rules)
        return f"+{points}…" if points else ""
