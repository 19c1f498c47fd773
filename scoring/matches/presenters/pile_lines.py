"""What was entered for each side, in a line."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.cards import Cards
from referee.games.rules import Rules
from referee.score.deals import Deal
from referee.score.own_piles import OwnPile
from referee.score.piles import Most, Tally, tally
from scoring.matches.scoresheet import NamedSide
from scoring.wording.awards import describe_adjustment
from scoring.wording.names import signed
from scoring.wording.piles import describe_size


class PileLine(NamedTuple):
    side: NamedSide
    pile: Tally | None
    sweeps: int = 0
    last_capture: bool = False
    most: Most = Most()
    typed: int | None = None
    adjusted: int = 0

    @classmethod
    def of_own_pile(cls, side: NamedSide, own_pile: OwnPile, rules: Rules) -> "PileLine":
        pile = None if own_pile.pile is None else tally(own_pile.pile, rules)
        return cls(side, pile, own_pile.sweeps, own_pile.last_capture == side.number, own_pile.most)

    @property
    def point_cards(self) -> Cards:
        return self.pile.point_cards if self.pile else ()

    @property
    def text(self) -> str:
        if self.typed is not None:
            return _("%(points)s, typed") % {"points": signed(self.typed)}
        said = [
            describe_size(self.pile, self.side.number, self.most) if self.pile else _("the rest")
        ]
        if self.sweeps:
            sweeps = ngettext("%(count)s sweep", "%(count)s sweeps", self.sweeps)
            said.append(sweeps % {"count": self.sweeps})
        if self.last_capture:
            said.append(_("the last capture"))
        if self.adjusted:
            said.append(describe_adjustment(self.adjusted))
        return ", ".join(filter(None, said))


def pile_lines(deal: Deal, rules: Rules, sides: list[NamedSide]) -> list[PileLine]:
    if deal.points:
        return [PileLine(side, None, typed=deal.points[side.number]) for side in sides]
    adjust = deal.adjust or (0,) * len(sides)
    return [
        PileLine(
            sides[n], pile, deal.sweeps.count(n), n == deal.last_capture, deal.most, None, adjust[n]
        )
        for n, pile in deal.tallies(rules).items()
    ]
