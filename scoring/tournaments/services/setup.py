"""Starting a tournament, and changing its settings and its link."""

from dataclasses import replace

from referee.fault_codes import Code
from referee.faults import refuse
from referee.formats.tournament_settings import write_settings
from referee.formats.tournaments import Occasion
from referee.tournaments.draws import swiss_rounds
from referee.tournaments.records import Settings
from scoring.keys import new_key
from scoring.tournaments.book import recent_book
from scoring.tournaments.models import Tournament
from scoring.tournaments.services.changes import locked, log, opened
from scoring.web import links
from scoring.web.creating import create_once

FIXED_BY_PLAY = ("rules", "system", "table_size", "deals", "seed", "drawn_partners", "groups")
NO_OCCASION = Occasion()


def start(
    name: str, settings: Settings, idempotency_key: str = "", occasion: Occasion = NO_OCCASION
) -> Tournament:
    idempotency_key = idempotency_key or new_key()

    def create() -> Tournament:
        tournament = Tournament.objects.create(
            idempotency_key=idempotency_key,
            name=name,
            settings=write_settings(settings),
            **occasion._asdict(),
        )
        log(tournament, "created")
        return tournament

    return create_once(Tournament, idempotency_key, create)


def fixed_settings(tournament: Tournament) -> list[str]:
    """What can no longer change."""
    record = recent_book(tournament).record
    return [
        *(FIXED_BY_PLAY if record.rounds else ()),
        *(["pairs"] if record.entrants else ()),
        *(["cut", "rounds"] if record.knockout_rounds else ()),
    ]


def change_settings(
    tournament: Tournament, name: str, settings: Settings, occasion: Occasion
) -> None:
    with opened(tournament) as (now, book):
        before, after = (
            {"name": now.name, **now.occasion._asdict(), **write_settings(book.settings)},
            {"name": name, **occasion._asdict(), **write_settings(settings)},
        )
        changed = [setting for setting in after if after[setting] != before[setting]]
        if set(changed) & set(fixed_settings(now)):
            raise refuse(Code.TOURNAMENT_CHANGED)
        played = len(book.record.main_rounds)
        if "rounds" in changed and swiss_rounds(replace(book.record, settings=settings)) < played:
            raise refuse(Code.ROUNDS_PLAYED, count=played)
        if "groups" in changed:
            now.entrants.update(group=None)
        if changed:
            now.name, now.settings = name, write_settings(settings)
            now.date, now.place, now.note = occasion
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
        links.replace_owners_link(now, tournament.key, phone)
        now.helper_key = None  # the old link could read the helper's
        log(now, "organiser_link")
        return now.key


def set_helper_key(tournament: Tournament, seen: str, wanted: bool) -> None:
    """A new link, or none. `seen` is the key that the page showed, so a repeat is harmless."""
    with locked(tournament) as now:
        if (now.helper_key or "") == seen and (wanted or seen):
            now.helper_key = new_key() if wanted else None
            log(now, "helper_link" if wanted else "no_helper_link")


def _flat(settings: dict[str, object]) -> dict[str, str]:
    flat: dict[str, str] = {}
    for name, value in settings.items():
        if isinstance(value, dict):
            flat |= _flat(value)
        elif isinstance(value, list):
            flat[name] = ", ".join(value)
        else:
            flat[name] = "–" if value in (None, "") else str(value)
    return flat
