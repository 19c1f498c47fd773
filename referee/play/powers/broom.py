"""The broom takes the whole table."""

from collections.abc import Sequence

from referee.cards import Cards, without
from referee.games.laws import Law
from referee.play.positions import Build, Position
from referee.play.powers.power import Power
from referee.play.readings import Reading
from referee.play.verdicts import Reason, Ruling, no, yes


class Broom(Power):
    def can_capture(self, loose: Cards, builds: Sequence[Build]) -> bool:
        return bool(loose or builds)

    def capturing(self, take: Cards, reading: Reading) -> Ruling:
        if left := without(reading.position.everything, take):
            return no(Reason.BROOM_PART, Law.BROOM, cards=left)
        return Ruling(True, Reason.BROOM_TAKES, Law.BROOM, groups=(take,))

    def largest_take(self, position: Position) -> Cards:
        return position.everything

    def trailing(self, position: Position) -> Ruling:
        if position.everything:
            return no(Reason.BROOM_TRAILED, Law.BROOM)
        kept = self.rules.takes.broom_kept
        return yes(Reason.BROOM_KEPT if kept else Reason.BROOM_STAYS, Law.BROOM_ON_EMPTY)
