"""What a change of players will do, laid out before it is made."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.cards import Count
from referee.games import GAMES
from referee.player_changes import Offer, PlayerChange
from referee.score.matches import Record
from referee.seating import by_seat
from scoring.matches.scoresheet import Scoresheet
from scoring.wording.awards import explain_pots
from scoring.wording.names import side_name
from scoring.wording.options import describe_option


class NewSide(NamedTuple):
    number: int
    id: int
    name: str
    offer: Offer


@dataclass(frozen=True)
class ChangePreview:
    book: Scoresheet
    change: PlayerChange

    @cached_property
    def after(self) -> Record:
        return self.change.applied(self.book.record, self.book.score, agreed={})

    @cached_property
    def sides(self) -> list[NewSide]:
        offers = self.change.offers(self.book.record, self.book.score)
        ids = self.book.side_ids_after(self.change)
        return [
            NewSide(number, ids[number], side_name(players), offers[number])
            for number, players in enumerate(self.after.sides)
        ]

    def why_these_totals(self) -> str:
        new = [side.offer for side in self.sides if side.offer.is_new]
        if any(offer.carried_from is None for offer in new):
            return _("A newcomer is offered the lowest total. You may agree on another.")
        if new and self.change.in_pairs:
            return _(
                "A new pair is offered the higher of its two totals. You may agree on another."
            )
        if new:
            return _("Each is offered their pair’s total. You may agree on another.")
        if any(sitter.newcomer for sitter in self.change.sitters):
            return _("The newcomer goes on from the seat’s total.")
        return ""

    def notes(self) -> list[str]:
        """What happens to the pots, and to the rules that depend on how many play."""
        before, after = self.book.rules, self.after.rules
        pots = explain_pots(self.book.score.carry, after)
        notes = [" ".join([_("The pot stays."), *pots])] if pots else []
        sweeps = after.options.get("sweeps")
        usual = GAMES[after.game].rules({}, len(self.after.sides)).options.get("sweeps")
        usual_before = GAMES[after.game].rules({}, len(self.book.sides)).options.get("sweeps")
        if sweeps != before.options.get("sweeps"):
            sentence = _("From now on, as is usual for so many sides: %(rule)s.")
            notes.append(sentence % {"rule": describe_option("sweeps", sweeps)})
        elif usual not in (usual_before, sweeps):
            notes.append(_("As before: %(rule)s.") % {"rule": describe_option("sweeps", sweeps)})
        shared_before, is_shared = (
            rules.awards.majorities[Count.SPADES].two_share for rules in (before, after)
        )
        if is_shared and not shared_before:
            notes.append(_("Two sides that tie for most spades now share its points."))
        if shared_before and not is_shared:
            notes.append(_("A tie for most spades now carries to the next deal."))
        return notes

    def dealer(self) -> str:
        return by_seat(self.after.sides)[self.after.first_dealer]

    def face_up(self) -> int:
        return self.after.rules.pack.face_up(self.after.players)
