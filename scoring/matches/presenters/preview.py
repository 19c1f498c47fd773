"""The engine's answer to what is on the pad: its points, and whatever the table should know."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from referee.fault_codes import Code
from referee.faults import Fault
from referee.score.awards import points_of
from referee.score.doubts import doubts
from referee.score.match_scores import DealScore, score_next
from referee.score.piles import named_cards
from referee.score.sweeps import standing
from scoring.matches.forms.entry import EntryForm
from scoring.matches.forms.own_pile import OwnPileForm
from scoring.matches.forms.pad_forms import as_pairs, said_by_others
from scoring.matches.presenters.breakdown import Breakdown
from scoring.matches.presenters.rescoring import Rescoring
from scoring.matches.scoresheet import Scoresheet
from scoring.wording.endings import announce_winner, explain_not_counted
from scoring.wording.faults import explain, explain_briefly
from scoring.wording.names import listed, signed
from scoring.wording.piles import describe_counts


class Preview:
    def __init__(self, form: EntryForm) -> None:
        self.book: Scoresheet = form.book
        self.form = form
        self.deal = form.deal()
        self.faults = list(form.mistyped()) or explain_briefly(list(form.faults()))
        self.gaps = list(form.gaps())

    @cached_property
    def scored(self) -> DealScore | None:
        if self.deal is None or self.faults:
            return None
        return score_next(self.book.record, self.form.before, self.deal).deals[-1]

    @cached_property
    def breakdown(self) -> Breakdown | None:
        if not (self.deal and self.scored):
            return None
        return Breakdown(self.book, self.form.number, self.deal, self.scored)

    @property
    def falls_short(self) -> bool:
        """A new claim that does so is not stored, as the deal goes on."""
        is_new = not self.form.cleaned_data.get("replaces")
        return bool(is_new and self.scored and self.scored.short_by)

    @property
    def verdict(self) -> str:
        """What saving would do to the match, where that is news."""
        if self.scored is None:
            return ""
        if not self.scored.counted:
            return explain_not_counted(self.scored)
        if self.scored.ending and self.scored.ending.winner is not None:
            return announce_winner(self.book.record.sides[self.scored.ending.winner])
        return ""

    def warnings(self) -> list[str]:
        form, book = self.form, self.book
        found: list[str] = []
        if self.deal and self.scored:
            pots = form.before.carry
            found += map(explain, doubts(self.deal, book.rules, book.record.sides, pots))
            found += self._knock_on()
        if form.meanwhile.deals_score_otherwise:
            found.append(_("The house rules changed after this was entered."))
        if form.book.has_ended_stint and not form.cleaned_data.get("replaces"):
            found.append(explain(Fault(Code.PLAYERS_CHANGED)))
        return found

    def _knock_on(self) -> list[str]:
        """What a correction would do beyond its own deal."""
        book, number = self.form.whole_match, self.form.number
        is_theirs = self.book.record.deals_before < number < self.book.next_number
        if not (self.deal and self.form.cleaned_data.get("replaces") and is_theirs):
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

    def notes(self) -> list[str]:
        deal, form, rules = self.deal, self.form, self.book.rules
        if isinstance(form, OwnPileForm):
            return self._notes_on_own_pile(form)
        if not (deal and self.breakdown):
            return []
        found = []
        if deal.claim:
            lines = self.breakdown.sides()[0].lines
            found += [f"{line.text} {signed(line.points)}" for line in lines]
        if deal.piles and None not in deal.piles:
            found.append(_("The piles agree."))
        sweeps_score = rules.in_deal(form.before.totals).scores_sweeps
        left = standing(deal.sweeps, rules, len(self.book.sides))
        if sweeps_score and sum(left) < len(deal.sweeps):
            found.append(_("Some of these sweeps knock each other down."))
        return found

    def _notes_on_own_pile(self, form: OwnPileForm) -> list[str]:
        own_piles, side = form.own_piles, form.active
        left = own_piles.left_for(side)
        if not (left and form.cleaned_data["rest"]):
            return [own_piles.progress()]
        counts = describe_counts(left)
        return [_("What the others leave:") + f" {counts}"] if counts else []

    def for_script(self) -> dict[str, Any]:
        answer: dict[str, Any] = {
            "points": self._points(),
            "faults": self.faults,
            "warnings": self.warnings(),
            "notes": self.notes(),
            "verdict": self.verdict,
            "fallsShort": self.falls_short,
        }
        if isinstance(self.form, OwnPileForm):
            own_piles, side = self.form.own_piles, self.form.active
            answer["saidByOthers"] = as_pairs(said_by_others(own_piles, side))
            answer["heldByOthers"] = {
                self.book.side_ids[number]: named_cards(own_pile.pile)
                for number, own_pile in own_piles.handed_in.items()
                if number != side.number
            }
        return answer

    def _points(self) -> dict[int, int] | None:
        """By side id. For a claim that falls short, what it would have counted."""
        if self.scored is None or not (self.scored.counted or self.scored.short_by):
            return None
        points = points_of(self.scored.awards, len(self.book.sides))
        return dict(zip(self.book.side_ids, points, strict=True))
