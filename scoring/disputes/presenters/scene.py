"""A deal in play, laid out for reading."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.cards import Cards, without
from referee.moves import Move
from referee.play.positions import Build
from referee.play.replay import Call, Play
from referee.play.retracing import Retraced
from referee.score.piles import tally
from referee.score.sweeps import standing
from scoring.disputes.presenters.groups import Group
from scoring.matches.presenters.pile_lines import PileLine
from scoring.matches.scoresheet import Scoresheet


class Turn(NamedTuple):
    number: int
    player: str
    move: Move


class Scene:
    def __init__(
        self, book: Scoresheet, number: int, play: Play, retraced: Retraced | None = None
    ) -> None:
        self.play, self.stored = play, retraced is not None
        self.sides = [book.sides[side] for side in retraced.sides] if retraced else book.sides
        self.seats = [book.seats[seat] for seat in retraced.seats] if retraced else book.seats
        self.rules = book.rules.in_deal(book.score_before(number).totals)
        """As they score in this deal. The play still notes sweeps, in case of a correction."""

    def player(self) -> str:
        return self.seats[self.play.seat]

    def stack(self, build: Build) -> Group:
        return Group(build.cards, self.seats[build.owner or 0], build.value)

    def builds(self) -> list[Group]:
        return list(map(self.stack, self.play.builds))

    def ticks(self, picked: Cards) -> tuple[Cards, list[tuple[list[Group], bool]]]:
        """The loose cards among `picked`, and whether each build is."""
        builds = []
        for build in self.builds():
            builds.append(([build], whole := not without(build.cards, picked)))
            picked = without(picked, build.cards) if whole else picked
        return picked, builds

    def piles(self) -> list[PileLine]:
        sweeps = standing(self.play.sweeps, self.rules, len(self.sides))
        return [
            PileLine(side, tally(pile, self.rules), held, False)
            for side, pile, held in zip(
                self.sides, self.play.piles_with_leftovers, sweeps, strict=True
            )
        ]

    def turns(self) -> list[Turn]:
        """The latest first."""
        made = enumerate(self.play.moves)
        return [Turn(n + 1, self.seats[self.play.seat_of(n)], move) for n, move in made][::-1]

    def turn(self, move: Move) -> Turn:
        """The next one."""
        return Turn(len(self.play.moves) + 1, self.player(), move)

    def calls(self) -> list[str]:
        play, seats = self.play, self.seats
        sentences = {
            Call.STUCK: _(
                "No card is left to take this build, so an earlier move was wrong. Undo it."
            ),
            Call.DEAL: _("%(name)s deals four more cards to everyone.")
            % {"name": seats[play.dealer]},
            Call.DRAW: _("%(name)s draws a card.") % {"name": seats[play.seat - 1]},
            Call.SWEEPS_END: _("The last hand begins, and sweeps no longer count."),
            Call.LAST_HAND: _("The last hand begins."),
            Call.LEFTOVERS: _("The cards left on the table go to this pile: %(side)s.")
            % {"side": self.sides[play.leftovers_side].name},
        }
        due = play.calls(self.rules)
        return [sentences[call] for call in due if not (self.stored and call is Call.STUCK)]
