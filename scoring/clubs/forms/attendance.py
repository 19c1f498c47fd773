"""Who is here."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from referee.clubs.evenings import PRESENT
from referee.fault_codes import Code
from referee.faults import Fault
from scoring.clubs.forms.roster import NamesField
from scoring.clubs.services.attendance import Comings
from scoring.clubs.tonight import Tonight
from scoring.wording.faults import explain
from scoring.wording.name_order import alphabetical


class AttendanceForm(forms.Form):
    """Who is here tonight.

    The page also sends which evening it was drawn for, and who was ticked then (`shown`). Only
    the ticks that differ from those are saved, so two phones do not undo each other's.
    """

    guests = NamesField(2, label=_("Guests"), required=False)
    members = NamesField(2, label=_("New members"), required=False)

    def __init__(self, tonight: Tonight, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.tonight = tonight
        self.shown = self.ticked = set(tonight.present)
        self.is_stale = False
        if data is not None:
            self._read_ticks(data)
        self.people = self._everyone()

    def _read_ticks(self, data: QueryDict) -> None:
        was_under_way = "shown" in data
        another_has_begun = data.get("evening") not in (None, str(self.tonight.evening.number))
        self.is_stale = was_under_way and (self.tonight.is_over or another_has_begun)
        if not self.is_stale:
            self.shown, self.ticked = self._sent(data, "shown"), self._sent(data, "here")
        elif self.tonight.is_over:
            # The ticks are kept, to begin a new evening with. Where another phone has begun one
            # already, the page shows that evening's ticks instead.
            self.ticked = self._sent(data, "here")

    def _everyone(self) -> list[tuple[int, str, bool]]:
        """Each one's number and name, and whether they are ticked. Guests come last."""
        tonight = self.tonight
        members = [one.id for one in tonight.roster if not (one.retired or one.merged_into)]
        members.sort(key=lambda member: alphabetical(tonight.names[member]))
        names = {member: tonight.names[member] for member in members}
        for guest in [] if tonight.is_over else tonight.guests:
            names[guest.number] = _("%(name)s (guest)") % {"name": tonight.names[guest.number]}
        return [(person, name, person in self.ticked) for person, name in names.items()]

    def clean(self) -> None:
        if self.is_stale and not self.tonight.is_over:
            raise forms.ValidationError(explain(Fault(Code.CLUB_CHANGED)))
        if self.is_stale and not self.tonight.can_be_resumed:
            raise forms.ValidationError(_("The evening is over."))
        if self.is_stale:
            raise forms.ValidationError(_("The evening has been ended. Resume it, or begin anew."))
        if self.errors:
            return
        guests, members = self.cleaned_data["guests"], self.cleaned_data["members"]
        taken = {name for name, number in self.tonight.by_name.items() if number > 0}
        taken |= {name.casefold() for name in members}
        for name in [name for name in guests if name.casefold() in taken]:
            self.add_error("guests", explain(Fault(Code.MEMBER_NAME_TAKEN, (), {"name": name})))
        if not (self.shown or self.ticked or guests or members):
            self.add_error(None, _("Tap those who are here."))

    def comings(self) -> Comings:
        data = self.cleaned_data
        coming, going = self.ticked - self.shown, self.shown - self.ticked
        return Comings(coming, going, data["guests"], data["members"])

    def limit(self) -> int:
        return PRESENT[-1]

    def too_many(self) -> str:
        return explain(Fault(Code.TOO_MANY_PRESENT, (), {"limit": PRESENT[-1]}))

    def _sent(self, data: QueryDict, field: str) -> set[int]:
        sent = set(data.getlist(field))
        return {person for person in self.tonight.names if str(person) in sent}
