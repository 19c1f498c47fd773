"""Moves names into seats and people, winners into results, and state out of the history."""

from collections import defaultdict
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from django.db import migrations
from django.db.models import OuterRef, Subquery

MARK = "\x1f"
AT_ONCE = 400


def fill(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("matches", "Match").objects
    # The latest comes first, so that a person gets the name that they played under last.
    ids = list(matches.order_by("-pk").values_list("pk", flat=True))
    people: dict[tuple[str, int], Any] = {}
    for first in range(0, len(ids), AT_ONCE):
        batch = list(matches.filter(pk__in=ids[first : first + AT_ONCE]).order_by("-pk"))
        seats = fill_seats(apps, batch, people)
        fill_histories(apps, batch, seats)
        for match in batch:
            del match.setup["sides"]
        matches.bulk_update(batch, ["setup"])
    fill_results(apps)
    fill_state(apps)
    fill_bookmarks(apps)


def player_ids(match: Any) -> list[int]:
    """By seat: the number that followed each player through a series."""
    side_size = len(match.setup["sides"][0])
    by_side = [2 * side + partner for partner in range(side_size) for side in match.side_ids]
    return list(match.player_ids or by_side)


def fill_seats(
    apps: Any, batch: list[Any], people: dict[tuple[str, int], Any]
) -> dict[int, list[Any]]:
    person_model, seat_model = apps.get_model("people", "Person"), apps.get_model("matches", "Seat")
    new, seats = [], defaultdict(list)
    for match in batch:
        sides = match.setup["sides"]
        names = [name for row in zip(*sides, strict=True) for name in row]
        match.player_ids = player_ids(match)
        for number, (player, name) in enumerate(zip(match.player_ids, names, strict=True)):
            if (match.series, player) not in people:
                # A phone and its backup are migrated apart, and must agree on who is who.
                uuid = uuid5(NAMESPACE_OID, f"{match.series}/{player}")
                people[match.series, player] = person_model(name=name, uuid=uuid)
                new.append(people[match.series, player])
            seat = seat_model(match_id=match.pk, number=number, side=number % len(sides), name=name)
            seat.person = people[match.series, player]
            seats[match.pk].append(seat)
    person_model.objects.bulk_create(new)
    seat_model.objects.bulk_create(seat for of_match in seats.values() for seat in of_match)
    return seats


class History:
    """Puts mentions in the place of names in one match's lines, going back from the latest."""

    def __init__(self, apps: Any, seats: list[Any], side_size: int) -> None:
        self.apps, self.side_size = apps, side_size
        self.seated = [seat.person_id for seat in seats]
        self.name_now = {seat.person_id: seat.name for seat in seats}
        self.called = {seat.name: seat.person_id for seat in seats}
        self.mentions: list[Any] = []

    def convert(self, change: Any) -> None:
        self.change, self.count = change, 0
        details = change.details
        if change.kind == "players":
            after = self.seated
            self.seated = [after[details["came_from"].index(seat)] for seat in range(len(after))]
            for when, people in (("after", after), ("before", self.seated)):
                names = details[when]["seats"]
                self.called.update(zip(names, people, strict=True))
                details[when]["seats"] = list(map(self.mention, names, people))
        elif change.kind == "totals":
            sides = (side.split(" & ", self.side_size - 1) for side in details["sides"])
            details["sides"] = [" & ".join(map(self.mention, side)) for side in sides]
        else:
            for when in ("before", "after"):
                details[when] = [list(map(self.mention, side)) for side in details[when]]

    def mention(self, name: str, person: int | None = None) -> str:
        if person is None and name not in self.called:
            stranger = self.apps.get_model("people", "Person").objects.create(name=name[:60])
            self.called[name] = stranger.pk
        person = person or self.called[name]
        is_former_name = self.name_now.get(person, name) != name
        self.mentions.append(
            self.apps.get_model("matches", "ChangeMention")(
                line_id=self.change.pk,
                person_id=person,
                name=name[:60],
                as_spelled=is_former_name or self.change.kind == "players",
            )
        )
        self.count += 1
        return f"{MARK}{self.count - 1}{MARK}"


def fill_histories(apps: Any, batch: list[Any], seats: dict[int, list[Any]]) -> None:
    changes = apps.get_model("matches", "Change").objects
    naming = changes.filter(match__in=batch, kind__in=["players", "totals", "reseated"])
    side_sizes = {match.pk: len(match.setup["sides"][0]) for match in batch}
    histories: dict[int, History] = {}
    lines = list(naming.order_by("-pk"))
    for line in lines:
        match = line.match_id
        if match not in histories:
            histories[match] = History(apps, seats[match], side_sizes[match])
        histories[match].convert(line)
    changes.bulk_update(lines, ["details"])
    apps.get_model("matches", "ChangeMention").objects.bulk_create(
        mention for history in histories.values() for mention in history.mentions
    )


def fill_results(apps: Any) -> None:
    """Tournaments and clubs go on to put their agreed results in the place of these."""
    result_model = apps.get_model("matches", "Result")
    won = apps.get_model("matches", "Match").objects.exclude(winner=None)
    won.update(played_out=True)
    result_model.objects.bulk_create(
        (
            result_model(match_id=pk, totals=totals, winner=winner, source="deals", status="open")
            for pk, totals, winner in won.values_list("pk", "totals", "winner")
        ),
        batch_size=AT_ONCE,
    )


def fill_state(apps: Any) -> None:
    matches = apps.get_model("matches", "Match").objects
    changes = apps.get_model("matches", "Change").objects
    matches.filter(pk__in=changes.filter(kind="link").values("match")).update(link_replaced=True)

    corrections = changes.filter(kind="corrected")
    corrected = Subquery(corrections.filter(after=OuterRef("pk")).values("before")[:1])
    entries = apps.get_model("matches", "Entry").objects
    entries.filter(pk__in=corrections.values("after")).update(corrects=corrected)

    for move in changes.filter(kind__in=["online", "pocketed"]).order_by("pk"):
        matches.filter(pk=move.match_id).update(online_key=move.details.get("key", ""))


def fill_bookmarks(apps: Any) -> None:
    bookmark_model = apps.get_model("web", "Bookmark")
    old = apps.get_model("matches", "Bookmark").objects
    rows = [
        *old.values_list("phone", "match__watch_key"),
        *old.filter(can_score=True).values_list("phone", "match__key"),
    ]
    bookmarks = (bookmark_model(phone=phone, key=key) for phone, key in rows)
    bookmark_model.objects.bulk_create(bookmarks, batch_size=AT_ONCE)


class Migration(migrations.Migration):
    dependencies = [("matches", "0007_people_and_results"), ("web", "0001_initial")]

    operations = [migrations.RunPython(fill)]
