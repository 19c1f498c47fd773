"""A face card without a value takes its own rank."""

from collections.abc import Iterable, Sequence

from referee.cards import Cards
from referee.games.laws import Law
from referee.games.parts.takes import Faces
from referee.play.merits import best_first, choices_of
from referee.play.positions import Build, Position
from referee.play.powers.power import Power
from referee.play.readings import Reading
from referee.play.verdicts import Reason, Ruling, no


class ByRank(Power):
    def can_capture(self, loose: Cards, builds: Sequence[Build]) -> bool:
        return bool(self._alike(loose))

    def capturing(self, take: Cards, reading: Reading) -> Ruling:
        faces = self.rules.takes.faces
        if other := next((card for card in take if card.rank != self.card.rank), None):
            return no(Reason.OTHER_RANK, Law.FACE_CARDS, play=self.card, card=other)
        if len(take) not in faces.value:
            return no(
                Reason.ONLY_ONE if faces is Faces.ONE else Reason.ONE_OR_THREE, Law.FACE_CARDS
            )
        also = (Law.FEWER_GROUPS,) if len(take) < self._most(reading.position.table) else ()
        groups = tuple((card,) for card in take)
        return Ruling(True, Reason.SAME_RANK, Law.FACE_CARDS, also=also, groups=groups)

    def largest_take(self, position: Position) -> Cards:
        return best_first(self._alike(position.table), self.rules)[: self._most(position.table)]

    def best_takes(self, position: Position, most: int) -> tuple[Iterable[Cards], bool]:
        return choices_of(self._alike(position.table), self._most(position.table)), True

    def _alike(self, loose: Cards) -> Cards:
        return tuple(card for card in loose if card.rank == self.card.rank)

    def _most(self, loose: Cards) -> int:
        return max(n for n in (0, *self.rules.takes.faces.value) if n <= len(self._alike(loose)))
