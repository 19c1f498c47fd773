"""Makes people of the entrants' names, and moves each table's result to its match."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Exists, Max, OuterRef

AT_ONCE = 400


def fill(apps: Any, schema_editor: Any) -> None:
    fill_singles(apps)
    for tournament in apps.get_model("tournaments", "Tournament").objects.all():
        people = fill_players(apps, tournament)
        for round_ in tournament.rounds.all():
            rows = list(round_.tables.select_related("match").order_by("slot", "leg"))
            fill_legs(apps, rows)
            fill_results(apps, rows)
            seat_people(apps, rows, people)
            round_.tables.filter(leg__gt=0).delete()
        fill_state(tournament)
    fill_bookmarks(apps)
    delete_unused_people(apps)


def fill_players(apps: Any, tournament: Any) -> dict[int, list[int]]:
    """Returns the people of each entrant, by its number."""
    person_model = apps.get_model("people", "Person")
    player_model = apps.get_model("tournaments", "Player")
    players = [
        player_model(entrant=entrant, position=position, name=name)
        for entrant in tournament.entrants.all()
        for position, name in enumerate(entrant.names)
    ]
    stored = person_model.objects.bulk_create(person_model(name=one.name) for one in players)
    people = defaultdict(list)
    for player, person in zip(players, stored, strict=True):
        player.person = person
        people[player.entrant.number].append(person.pk)
    player_model.objects.bulk_create(players)
    return people


def fill_singles(apps: Any) -> None:
    """A drawn pair kept its two players' rows as JSON. They become rows again."""
    entrants = apps.get_model("tournaments", "Entrant").objects
    pairs = list(entrants.exclude(singles=[]))
    spare = {}
    for tournament, number in entrants.values_list("tournament", "number").order_by("number"):
        spare[tournament] = number

    highest_key = entrants.aggregate(key=Max("pk", default=0))["key"]
    for pair in pairs:
        first, second = pair.singles
        penalties = second.pop("penalties", [])
        # A phone remembers its player by primary key. The second player gets their old one back,
        # unless the database has given it to another row or still may.
        old_key = second.pop("pk", 0)
        if 0 < old_key < highest_key and not entrants.filter(pk=old_key).exists():
            second["pk"] = old_key

        spare[pair.tournament_id] += 1
        shared = {"tournament_id": pair.tournament_id, "pair": pair, "names": []}
        entrants.create(number=pair.number, **shared, **first)
        other = entrants.create(number=spare[pair.tournament_id], **shared, **second)
        pair.penalties.filter(pk__in=penalties).update(single=other)


def fill_legs(apps: Any, rows: list[Any]) -> None:
    """A best of three had a row for each match. Its first row becomes the table."""
    leg_model = apps.get_model("tournaments", "Leg")
    tables = {row.slot: row for row in rows if row.leg == 0}
    leg_model.objects.bulk_create(
        leg_model(
            table=tables[row.slot],
            index=row.leg,
            match=row.match,
            absent=row.absent,
            decides_table=bool(row.result and row.result.get("whole")),
            same_phone=row.same_phone,
            call=row.call,
            call_note=row.call_note,
        )
        for row in rows
        if row.match and row.slot in tables
    )


def fill_results(apps: Any, rows: list[Any]) -> None:
    result_model = apps.get_model("matches", "Result")
    decided = [row for row in rows if row.match and row.result]
    result_model.objects.filter(match__in=[row.match_id for row in decided]).delete()
    result_model.objects.bulk_create(result_model(**result_fields(row)) for row in decided)


def result_fields(row: Any) -> dict[str, object]:
    """A table's totals were those of the sides present. A match's result has every side."""
    entrants, result = row.entrants, row.result
    sides = [entrants[::2], entrants[1::2]] if row.partners else [[one] for one in entrants]
    given = iter(result["totals"])
    totals = [None if set(side) & set(row.absent) else next(given, None) for side in sides]
    winners = [number for number, side in enumerate(sides) if result["winner"] in side]
    source = "deals" if result["totals"] else "organiser"
    return {
        "match_id": row.match_id,
        "totals": totals,
        "winner": winners[0] if winners else None,
        "source": "paper" if result.get("from_paper") else source,
        "status": "confirmed" if row.match.confirmed else "reopened",
    }


def seat_people(apps: Any, rows: list[Any], people: dict[int, list[int]]) -> None:
    """Each match had people of its own. They become the entrants' people."""
    seat_model = apps.get_model("matches", "Seat")
    mention_model = apps.get_model("matches", "ChangeMention")
    tables = {row.match_id: row for row in rows if row.match}
    seats_by_match = defaultdict(list)
    for seat in seat_model.objects.filter(match__in=list(tables)).order_by("number"):
        seats_by_match[seat.match_id].append(seat)

    really, changed = {}, []
    for match_id, seats in seats_by_match.items():
        row = tables[match_id]
        seated = row.entrants if row.partners else row.entrants[: len(row.match.side_ids)]
        places = zip(*(people[entrant] for entrant in seated), strict=False)
        by_seat = [person for place in places for person in place]
        if len(by_seat) == len(seats):
            for seat, person in zip(seats, by_seat, strict=True):
                really[seat.person_id] = person
                seat.person_id = person
            changed += seats
    seat_model.objects.filter(pk__in=[seat.pk for seat in changed]).delete()
    seat_model.objects.bulk_create(changed)  # many times quicker than `bulk_update`
    for mention in mention_model.objects.filter(line__match__in=list(tables)):
        mention.person_id = really.get(mention.person_id, mention.person_id)
        mention.save()


def fill_state(tournament: Any) -> None:
    """These were read from the log."""

    def last_of(*kinds: str) -> str | None:
        lines = tournament.log.filter(kind__in=kinds) if kinds else tournament.log.all()
        return lines.order_by("pk").values_list("kind", flat=True).last()  # type: ignore[no-any-return]

    tournament.link_replaced = last_of("imported", "organiser_link") == "organiser_link"
    tournament.draw_dropped = last_of() == "undrawn"
    tournament.draw_revision = tournament.revision
    tournament.save()
    latest = tournament.rounds.order_by("number").last()
    if latest and last_of("drawn", "swapped") == "swapped":
        latest.swapped = True
        latest.save()


def fill_bookmarks(apps: Any) -> None:
    bookmark_model = apps.get_model("web", "Bookmark")
    rows = apps.get_model("tournaments", "Organiser").objects.values_list(
        "phone", "tournament__key"
    )
    bookmarks = (bookmark_model(phone=phone, key=key) for phone, key in rows)
    bookmark_model.objects.bulk_create(bookmarks, batch_size=AT_ONCE)


def delete_unused_people(apps: Any) -> None:
    people = apps.get_model("people", "Person").objects
    unused = people.all()
    for name in ("matches.Seat", "matches.ChangeMention", "tournaments.Player"):
        unused = unused.exclude(Exists(apps.get_model(name).objects.filter(person=OuterRef("pk"))))
    ids = list(unused.values_list("pk", flat=True))
    for first in range(0, len(ids), AT_ONCE):
        people.filter(pk__in=ids[first : first + AT_ONCE]).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_players_and_legs"),
        ("matches", "0008_fill_people_and_results"),
    ]
    run_before = [("matches", "0009_drop_copies")]

    operations = [migrations.RunPython(fill)]
