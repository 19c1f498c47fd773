"""A deal that was played out, given by its piles."""

from collections.abc import Iterator
from functools import cached_property

from django.utils.translation import gettext as _

from referee.score.deal_checks import WORKED_OUT
from referee.score.deals import Deal
from scoring.matches.forms.entry import EntryForm, Way
from scoring.matches.forms.pile import PileForm
from scoring.matches.scoresheet import NamedSide


class PilesForm(EntryForm):
    kind = "piles"

    @cached_property
    def piles(self) -> dict[NamedSide, PileForm]:
        book = self.book
        return {side: PileForm(self.data, f"pile{side.id}", book.rules) for side in book.sides}

    @property
    def given_piles(self) -> dict[NamedSide, PileForm]:
        return {side: pile for side, pile in self.piles.items() if pile.is_given}

    def deal(self) -> Deal | None:
        if any(self.gaps()):
            return None
        last = self.side_in("last_capture")
        return Deal(
            piles=tuple(pile.pile() if pile.is_given else None for pile in self.piles.values()),
            most=self.most,
            sweeps=self.sweeps(),
            last_capture=last.number if last else self.original.last_capture,
        )

    def gaps(self) -> Iterator[str]:
        missing = [side for side, pile in self.piles.items() if not pile.is_given]
        if self.cleaned_data.get("way") != Way.CHECK:
            missing = missing[:-WORKED_OUT]
        for side in missing:
            yield _("%(side)s: tap the point cards in the pile.") % {"side": side.name}
        yield from super().gaps()
        if self.book.rules.scores_last_capture and not self.side_in("last_capture"):
            yield _("Tap who made the last capture.")
