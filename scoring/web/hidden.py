"""Importing and deleting something too large for one transaction.

The work is done in short steps while the row is hidden, so nobody sees it half done and no table's
Save waits long. Housekeeping deletes what a crash leaves hidden.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404
from django.utils import timezone

from scoring.keys import new_key
from scoring.web import links
from scoring.web.creating import create_once
from scoring.web.locking import batches, in_turns
from scoring.web.models import Hideable

H = TypeVar("H", bound=Hideable)
Step = Callable[[], object]

ROWS_AT_ONCE = 200
ABANDONED = timedelta(minutes=10)


@dataclass(frozen=True)
class HiddenWork(Generic[H]):
    model: type[H]
    deletion_steps: Callable[[H], Iterable[Step]]
    """They delete everything that belongs to a row, and can be run again after a crash."""

    def import_row(self, row: H, steps: Iterable[Step], idempotency_key: str = "") -> H:
        """Stores `row`, and shows it once `steps` have stored what belongs to it.

        A repeat of the same `idempotency_key` gets the row of the first import.
        """
        idempotency_key = idempotency_key or new_key()
        if earlier := self.model.objects.filter(idempotency_key=idempotency_key).first():
            return earlier

        def show() -> H:
            self._keep_alive(row)
            self._stored(row).update(hidden=False, idempotency_key=idempotency_key)
            return self._stored(row).get()

        row.hidden = True
        row.save()
        try:
            in_turns(steps, partial(self._take_step, row))
            return create_once(self.model, idempotency_key, show)
        finally:
            self.clear_away(row)

    def hide(self, row: H) -> None:
        """Begins to delete a locked row. Its file can be imported again from here on."""
        self._stored(row).update(hidden=True, idempotency_key=new_key(), changed_at=timezone.now())
        links.forget_keys(row.key_for(role) for role in row.KEY_FIELDS)

    def clear_away(self, row: H) -> None:
        """Deletes it, if it is hidden."""
        if self._stored(row).filter(hidden=True).exists():
            steps = [*self.deletion_steps(row), self._stored(row).delete]
            in_turns(steps, lambda step: step())

    def clear_abandoned(self) -> None:
        long_ago = timezone.now() - ABANDONED
        for row in self.model.stored.filter(hidden=True, changed_at__lt=long_ago):
            self.clear_away(row)

    def _take_step(self, row: H, step: Step) -> None:
        self._keep_alive(row)
        step()

    def _keep_alive(self, row: H) -> None:
        """The time tells an import under way from one that a crash left behind."""
        if not self._stored(row).update(changed_at=timezone.now()):
            raise Http404

    def _stored(self, row: H) -> QuerySet[H]:
        return self.model.stored.filter(pk=row.pk)


def insert_steps(rows: Iterable[Model]) -> Iterator[Step]:
    """For unsaved rows of one model."""
    for batch in batches(rows, ROWS_AT_ONCE):
        yield partial(type(batch[0])._base_manager.bulk_create, batch)


def delete_steps(
    rows: QuerySet[Any], delete: Callable[[QuerySet[Any]], object] = QuerySet.delete
) -> Iterator[Step]:
    for keys in batches(rows.values_list("pk", flat=True), ROWS_AT_ONCE):
        yield partial(delete, rows.model._base_manager.filter(pk__in=keys))
