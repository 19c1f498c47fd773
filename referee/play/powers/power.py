"""What every way of capturing must answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from referee.cards import Card, Cards
from referee.games.laws import Law
from referee.games.rules import Rules
from referee.play.positions import Build, Position
from referee.play.readings import Reading
from referee.play.verdicts import Reason, Ruling, no, yes


@dataclass(frozen=True)
class Power(ABC):
    """It knows nothing of the duties of a build's owner, or of sweeps."""

    card: Card
    rules: Rules

    @abstractmethod
    def can_capture(self, loose: Cards, builds: Sequence[Build]) -> bool: ...

    @abstractmethod
    def capturing(self, take: Cards, reading: Reading) -> Ruling: ...

    @abstractmethod
    def largest_take(self, position: Position) -> Cards: ...

    def best_takes(self, position: Position, most: int) -> tuple[Iterable[Cards], bool]:
        """Those that are part of no larger one, the best `most` among them.

        With them comes whether the search was finished.
        """
        return [self.largest_take(position)], True

    def trailing(self, position: Position) -> Ruling:
        must = self.rules.takes.must_capture
        if not (must or position.whole_table or position.everything):
            return yes(Reason.TRAILED_ANYWAY, Law.FREE_TRAIL, card=self.card)
        if not self.can_capture(position.table, position.builds):
            return yes(Reason.TRAILED, Law.MUST_CAPTURE if must else Law.TURN, card=self.card)
        if must:
            return no(Reason.MUST_CAPTURE, Law.MUST_CAPTURE, card=self.card)
        return yes(Reason.TRAILED_FREELY, Law.FREE_TRAIL, card=self.card)
