"""Changes that would score earlier deals anew wait for the table to confirm them."""

from collections.abc import Iterator
from contextlib import contextmanager

from scoring.matches.models import Match
from scoring.matches.presenters.rescoring import Rescoring
from scoring.matches.scorebook import Scorebook
from scoring.matches.series import partnerships
from scoring.matches.services.changes import locked
from scoring.web.confirming import unless_confirmed


@contextmanager
def confirming(match: Match, confirmed: int | None) -> Iterator[None]:
    with (
        locked(match) as before,
        unless_confirmed(before.revision, confirmed, lambda: _rescoring_since(before)),
    ):
        yield


def _rescoring_since(before: Scorebook) -> Rescoring | None:
    after = Scorebook.of(Match.objects.get(pk=before.match.pk))
    has_begun = bool(after.entries) or after.match.own_piles.exists()
    rescoring = Rescoring(before, after, has_begun and _partners_changed(before, after))
    return rescoring if rescoring.matters else None


def _partners_changed(before: Scorebook, after: Scorebook) -> bool:
    """Among those who stay. The page has asked already about anyone who is replaced."""
    staying = {who.person for who in before.people} & {who.person for who in after.people}
    were = {side & staying for side in partnerships(before)}
    are = {side & staying for side in partnerships(after)}
    return were != are
