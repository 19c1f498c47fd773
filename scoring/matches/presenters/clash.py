"""A slip that cannot be stored as it is, laid out beside what stands in its way."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from referee.fault_codes import Code
from referee.faults import Fault
from scoring.matches.forms.own_pile import OwnPileForm
from scoring.matches.history import Change, Kind
from scoring.matches.own_piles import OwnPiles
from scoring.matches.presenters.breakdown import Breakdown
from scoring.matches.presenters.pile_lines import PileLine
from scoring.matches.presenters.preview import Preview
from scoring.matches.scoresheet import Scoresheet, Slot
from scoring.wording.faults import explain
from scoring.wording.names import listed, side_name
from scoring.wording.options import describe_changes


@dataclass(frozen=True)
class Clash:
    book: Scoresheet
    preview: Preview
    fault: Fault
    in_the_way: Slot | None
    own_piles: OwnPiles

    @property
    def code(self) -> str:
        return self.fault.code

    @property
    def rival(self) -> Slot | None:
        return next((s for s in self.book.entries if self.in_the_way == s), None)

    @property
    def undone(self) -> Change | None:
        """The undoing of the very change of players that the slip was entered after."""
        form = self.preview.form
        undoings = form.meanwhile.of_kind(Kind.PLAYERS_BACK)
        return next((one for one in undoings if one.stint == form.cleaned_data.get("stint")), None)

    @property
    def is_readable(self) -> bool:
        """Unless it has a pile for a side that is gone, or lacks one for a side that is back."""
        return not self.undone or set(self.undone.details["side_ids"]) == set(self.book.side_ids)

    @property
    def entered_for(self) -> Scoresheet:
        """The match as it stood for the players that the slip was entered for."""
        return self.book.during(self.preview.book.stint)

    @property
    def can_replace_rival(self) -> bool:
        rival = self.rival
        is_theirs = rival is not None and self.book.at(rival.number) is self.entered_for
        return is_theirs and self.code != Code.ALREADY_IN_MATCH

    @property
    def asks_who_played(self) -> bool:
        """It is a new deal, and the players that it was entered for have changed since."""
        has_ended = self.entered_for is not self.book
        return has_ended and self.code == Code.PLAYERS_CHANGED and not self.is_correction

    @property
    def fits_present_players(self) -> bool:
        """As after a substitution, where every pile still has a seat to go to."""
        shapes = [
            {side.id: len(side.players) for side in one.sides}
            for one in (self.entered_for, self.book)
        ]
        return shapes[0] == shapes[1]

    def present_players(self) -> str:
        return listed(side.name for side in self.book.sides)

    @property
    def reason(self) -> str:
        if self.code == Code.SKIPS_AHEAD:
            sentence = _("This was entered as deal %(number)s, but the match has no deal %(next)s.")
            return sentence % {"number": self.preview.form.number, "next": self.book.next_number}
        if self.code in (Code.OTHER_DEAL_STORED, Code.MATCH_CHANGED) and self.rival:
            sentence = _("Deal %(number)s was saved differently in the meantime.")
            return sentence % {"number": self.rival.number}
        if self.code == Code.MATCH_CHANGED:
            return _("The deal that this corrects was removed in the meantime.")
        return explain(self.fault)

    def changes(self) -> list[str]:
        meanwhile = self.preview.form.meanwhile
        changes = describe_changes(meanwhile.rules.options, self.entered_for.rules.options)
        if self.asks_who_played:
            changes.append(_("Playing now: %(sides)s.") % {"sides": self.present_players()})
        other_sides = self.undone.details["before"] if self.undone else meanwhile.other_sides
        if other_sides:
            sides = (other_sides, self.entered_for.record.sides)
            was, now = (listed(map(side_name, players)) for players in sides)
            changes += [
                _("It was entered for: %(sides)s.") % {"sides": was},
                _("Playing now: %(sides)s.") % {"sides": now},
            ]
        return changes

    @property
    def unchanged_place(self) -> bool:
        """Whether the slip can go where it was meant to, once the player has agreed."""
        return self.code in (Code.RULES_CHANGED, Code.PLAYERS_CHANGED)

    @property
    def is_pile(self) -> bool:
        return isinstance(self.preview.form, OwnPileForm)

    @property
    def is_correction(self) -> bool:
        return self.preview.form.cleaned_data.get("replaces") is not None

    @cached_property
    def number(self) -> int:
        if self.asks_who_played:
            return self.entered_for.next_number
        if self.rival and self.can_replace_rival:
            return self.rival.number
        return self.preview.form.number if self.unchanged_place else self.book.next_number

    def stored(self) -> Breakdown | None:
        return Breakdown.stored(self.book, self.rival.number) if self.rival else None

    def handed_in(self) -> list[PileLine]:
        form, own_piles = self.preview.form, self.own_piles
        if self.code == Code.PILES_HANDED_IN and self.preview.deal:
            return own_piles.lines_against(self.preview.deal)
        own_pile = (
            own_piles.handed_in.get(form.active.number)
            if self.code == Code.PILE_HANDED_IN
            else None
        )
        return [PileLine.of_own_pile(form.active, own_pile, self.book.rules)] if own_pile else []

    @property
    def over(self) -> str:
        """What to send to say that `handed_in` has been seen."""
        side = self.preview.form.active.number
        return self.own_piles.fingerprint_of(side) if self.is_pile else self.own_piles.fingerprint

    @cached_property
    def sent_pile(self) -> list[PileLine]:
        form = self.preview.form
        is_sound = self.is_readable and not form.unreadable
        own_pile = form.own_pile if isinstance(form, OwnPileForm) and is_sound else None
        return [PileLine.of_own_pile(form.active, own_pile, self.book.rules)] if own_pile else []

    @cached_property
    def sent(self) -> Breakdown | None:
        """None for a pile, and for a deal that no longer fits the match."""
        preview = self.preview
        if self.is_pile or not self.is_readable or preview.deal is None or preview.scored is None:
            return None
        return Breakdown.supposed(self.entered_for, self.number, preview.deal)
