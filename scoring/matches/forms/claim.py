"""A claim of the win in the middle of a deal."""

from collections.abc import Iterator

from referee.cards import Count
from referee.score.deals import Claim, Deal
from scoring.matches.forms.entry import EntryForm, ask_for_count


class ClaimForm(EntryForm):
    kind = "claim"

    def deal(self) -> Deal | None:
        if any(self.gaps()):
            return None
        claim = Claim(self.active.number, self.piles[self.active].tally())
        return Deal(claim=claim, sweeps=self.sweeps())

    def gaps(self) -> Iterator[str]:
        """While cards are still in play, only a count can show that a majority is safe."""
        for count in Count:
            if not self.piles[self.active].has_count_of(count):
                yield ask_for_count(self.active, count)
