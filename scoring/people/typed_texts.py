"""Reading and rewriting the free text in stored rows, for when a name is erased."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from scoring.people.mentions import MARK, with_free_text

Rewrite = Callable[[str], str]

FIGURES_AND_CODES = {
    *("link", "round", "rounds", "table", "match", "deal"),
    *("points", "minutes", "place", "cap", "count", "season"),
}
"""The details of a log line that nobody types words into."""


class TypedField(NamedTuple):
    rows: QuerySet[Any]
    field: str

    def texts(self) -> set[str]:
        return set(self.rows.exclude(**{self.field: ""}).values_list(self.field, flat=True))

    def rewrite(self, change: Rewrite) -> None:
        longest = self.rows.model._meta.get_field(self.field).max_length
        for text in self.texts():
            new = change(text)[:longest].rstrip()
            if new != text:
                self.rows.filter(**{self.field: text}).update(**{self.field: new})


class TypedInLog(NamedTuple):
    lines: QuerySet[Any]

    def texts(self) -> set[str]:
        texts: set[str] = set()
        for details in self.lines.values_list("details", flat=True).iterator():
            for name in details.keys() - FIGURES_AND_CODES:
                texts.update(details[name].split(MARK)[::2])
        return texts

    def rewrite(self, change: Rewrite) -> None:
        for pk, details in list(self.lines.values_list("pk", "details")):
            typed = details.keys() - FIGURES_AND_CODES
            new = details | {name: with_free_text(details[name], change) for name in typed}
            if new != details:
                self.lines.filter(pk=pk).update(details=new)


TypedTexts = TypedField | TypedInLog
