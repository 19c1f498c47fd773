"""Changes that would score earlier deals anew wait for the table to agree."""

from collections.abc import Iterator
from contextlib import contextmanager

from scoring.matches.models import Match
from scoring.matches.presenters.rescoring import Rescoring
from scoring.matches.scorebook import Scorebook
from scoring.matches.series import partnerships
from scoring.matches.services.changes import locked


class NeedsAgreement(Exception):
    def __init__(self, rescoring: Rescoring) -> None:
        super().__init__("needs_agreement")
        self.rescoring = rescoring


@contextmanager
def asking_first(match: Match, agreed: int | None) -> Iterator[None]:
    """Makes the change, looks at what it did, and rolls it back unless that was agreed to.

    So what is shown is what will happen. `agreed` is the revision at which it was shown.
    """
    with locked(match) as before:
        yield
        if agreed != before.match.revision:
            after = Scorebook.of(Match.objects.get(pk=match.pk))
            begun = after.entries or after.match.own_piles.exists()
            new_partners = bool(begun) and partnerships(before.match) != partnerships(after.match)
            rescoring = Rescoring(before, after, new_partners)
            if rescoring.matters:
                raise NeedsAgreement(rescoring)
