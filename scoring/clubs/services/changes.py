"""What every change goes through: the lock, the revision and the log."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from scoring.clubs.models import Club, LogLine
from scoring.matches.models import Match
from scoring.people.mentions import mentions_by_side, save_line
from scoring.web.log import as_details
from scoring.wording.names import stored_name


@contextmanager
def changing(club: Club) -> Iterator[Club]:
    """The club as it is now, at its next revision. It is saved afterwards."""
    with changing_unless_deleted(club.pk) as now:
        if now is None:
            raise Http404
        yield now


@contextmanager
def changing_unless_deleted(club_id: int) -> Iterator[Club | None]:
    with transaction.atomic():
        now = Club.objects.select_for_update().filter(pk=club_id).first()
        if now:
            now.revision += 1
            now.changed_at = timezone.now()
        yield now
        if now:
            now.save()


def mentions_of(match: Match) -> str:
    """Its sides, for a line of the log."""
    people = [seat.who for seat in match.seats.order_by("number")]
    return " – ".join(map(stored_name, mentions_by_side(people, len(match.side_ids))))


def log(club: Club, kind: str, **details: object) -> None:
    save_line(LogLine(club=club, kind=kind, details=as_details(**details)))
