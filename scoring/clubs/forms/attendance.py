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
    """Besides the ticks, `here`, it sends `shown`: those who were ticked when it was drawn."""

    guests = NamesField(2, label=_("Guests"), required=False)
    members = NamesField(2, label=_("New members"), required=False)

    def __init__(self, tonight: Tonight, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.tonight = tonight
        self.shown = set(tonight.present) if data is None else self._sent(data, "shown")
        self.ticked = self.shown if data is None else self._sent(data, "here")
        self.has_ended = bool(data and data.getlist("shown")) and tonight.is_over
        if self.has_ended:
            self.shown = set()
        self.people = self._everyone()

    def _everyone(self) -> list[tuple[int, str, bool]]:
        """Each one's number and name, and whether they are ticked. Guests come last."""
        tonight = self.tonight
        members = [one.id for one in tonight.roster if not (one.retired or one.merged_into)]
        members.sort(key=lambda member: alphabetical(tonight.names[member]))
        guests = [] if tonight.is_over else [guest.number for guest in tonight.guests]
        return [(one, tonight.names[one], one in self.ticked) for one in (*members, *guests)]

    def clean(self) -> None:
        if self.has_ended:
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
