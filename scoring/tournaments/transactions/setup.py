"""Starting, importing, changing and deleting a tournament."""

from contextlib import suppress
from datetime import UTC, datetime

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from referee.formats.plans import write_plan
from referee.formats.tournaments import Export
from referee.tournaments.events import Plan
from scoring.keys import new_key
from scoring.tournaments.eventbook import recent_eventbook
from scoring.tournaments.models import Entrant, LogLine, Penalty, Tournament
from scoring.tournaments.transactions import rounds
from scoring.tournaments.transactions.ledger import drop_draft, locked, log, matches_of, refuse

FIXED_BY_PLAY = ("rules", "system", "table_size", "deals", "seed")


@transaction.atomic
def start(name: str, plan: Plan, started_by: str | None = None) -> Tournament:
    tournament, created = _made_once(name, plan, started_by)
    if created:
        log(tournament, "created")
    return tournament


@transaction.atomic
def restore(export: Export, started_by: str | None = None) -> Tournament:
    """As a new tournament, with new links."""
    event = export.event
    tournament, created = _made_once(export.name, event.plan, started_by)
    if not created:
        return tournament
    entrants = Entrant.objects.bulk_create(
        Entrant(tournament=tournament, number=id_, seed=seed, players=players, withdrawn=withdrawn)
        for seed, (id_, players, withdrawn) in enumerate(event.entrants, 1)
    )
    by_id = {entrant.number: entrant for entrant in entrants}
    Penalty.objects.bulk_create(
        Penalty(entrant=by_id[entrant], points=points, reason=reason)
        for entrant, points, reason in event.penalties
    )
    for index, round_ in enumerate(event.rounds):
        played = {
            slot: export.matches[index, slot]
            for slot in range(len(round_.tables))
            if (index, slot) in export.matches
        }
        rounds.open_tables(rounds.store(tournament, index + 1, round_), event, round_, played)
    LogLine.objects.bulk_create(
        LogLine(tournament=tournament, at=_moment(at), kind=kind, details=details)
        for at, kind, details in export.log
    )
    log(tournament, "imported")
    return tournament


def fixed_settings(tournament: Tournament) -> list[str]:
    """What can no longer change."""
    event = recent_eventbook(tournament).event
    return [
        *(FIXED_BY_PLAY if event.rounds else ()),
        *(["pairs"] if event.entrants else ()),
        *(["cut", "rounds"] if event.knockout_rounds else ()),
    ]


def change_settings(tournament: Tournament, name: str, plan: Plan) -> None:
    with locked(tournament) as now:
        before, after = {"name": now.name, **now.plan}, {"name": name, **write_plan(plan)}
        changed = [setting for setting in after if after[setting] != before[setting]]
        if set(changed) & set(fixed_settings(now)):
            raise refuse("tournament_changed")
        if set(changed) - {"name", "minutes"}:
            drop_draft(now)
        if changed:
            now.name, now.plan = name, write_plan(plan)
            old, new = _flat(before), _flat(after)
            told = (
                f"{key}: {old.get(key, '–')} → {new[key]}"
                for key in new
                if old.get(key) != new[key]
            )
            log(now, "settings", changes="; ".join(told))


def replace_key(tournament: Tournament, phone: str) -> str:
    """Only `phone` keeps the tournament on its home page, in case the reply is lost."""
    with locked(tournament) as now:
        if now.key != tournament.key:  # whoever holds the old link must not learn the new one
            raise Http404
        now.key = new_key()
        now.organisers.exclude(phone=phone).delete()
        log(now, "organiser_link")
        return now.key


def delete(tournament: Tournament) -> None:
    with locked(tournament) as now:
        matches_of(now).delete()
        now.delete()


def _made_once(name: str, plan: Plan, started_by: str | None) -> tuple[Tournament, bool]:
    return Tournament.objects.get_or_create(
        started_by=started_by or new_key(), defaults={"name": name, "plan": write_plan(plan)}
    )


def _flat(settings: dict[str, object]) -> dict[str, str]:
    flat: dict[str, str] = {}
    for name, value in settings.items():
        if isinstance(value, dict):
            flat |= _flat(value)
        else:
            flat[name] = ", ".join(value) if isinstance(value, list) else str(value or "–")
    return flat


def _moment(text: str) -> datetime:
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    return timezone.now()
