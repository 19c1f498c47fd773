"""A deal given by its points alone."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from referee.fault_codes import Code
from referee.faults import Fault
from referee.score.deal_checks import deal_faults
from referee.score.deals import TYPED_POINTS, TYPED_POTS, Deal, Pots
from scoring.matches.forms.entry import EntryForm, ask_for_number
from scoring.web.forms import NumberField
from scoring.wording.names import MOST_NAMES


class TypedForm(EntryForm):
    kind = "piles"
    """It takes the place of a deal given by its piles, and the pad can switch between the two."""

    def add_fields(self) -> None:
        super().add_fields()
        for side in self.book.sides:
            self.fields[f"typed-{side.id}"] = NumberField(TYPED_POINTS, side.name)
        for name, label in MOST_NAMES.items():
            self.fields[f"carry-{name}"] = NumberField(TYPED_POTS, label)

    def points(self) -> list[int | None]:
        return [self.cleaned_data.get(f"typed-{side.id}") for side in self.book.sides]

    def deal(self) -> Deal | None:
        if any(self.gaps()):
            return None
        carry = Pots(*(self.cleaned_data[f"carry-{name}"] or 0 for name in Pots._fields))
        return Deal(points=tuple(points or 0 for points in self.points()), carry=carry)

    def gaps(self) -> Iterator[str]:
        for name, field in self.fields.items():
            if isinstance(field, NumberField) and name in self.errors:
                yield ask_for_number(field.label, field)
            elif name.startswith("typed-") and self.cleaned_data[name] is None:
                yield _("%(side)s: type the points, or 0.") % {"side": field.label}

    def faults(self) -> Iterator[Fault]:
        if not all(isinstance(self.fields[name], NumberField) for name in self.errors):
            yield Fault(Code.BAD_REQUEST)
        if deal := self.deal():
            yield from deal_faults(deal, self.book.rules, self.book.record.sides)
