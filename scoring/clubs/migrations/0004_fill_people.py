"""Makes a person of each member, and seats them wherever the club counted them.

A club knew a tournament's players only by name, and a respelling could break that link. It is
mended where the names differ by no more than accents and capitals. Otherwise the player stays a
guest, whom the club can claim on its page of guests.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef

from referee import read_record, score_match
from referee.clubs.outcomes import highlights_of

MARK = "\x1f"
AT_ONCE = 400
NAMING_DETAILS = ("name", "names", "before", "other", "through", "result", "totals")


def fill(apps: Any, schema_editor: Any) -> None:
    for club in apps.get_model("clubs", "Club").objects.all():
        filler = ClubFiller(apps, club)
        filler.fill_members()
        filler.drop_deleted_tournaments()
        ids = list(club.matches.order_by("pk").values_list("pk", flat=True))
        for first in range(0, len(ids), AT_ONCE):
            filler.fill_matches(ids[first : first + AT_ONCE])
        for event in club.tournaments.all():
            filler.fill_tournament(event)
        filler.seat_people_outside_the_club()
        # A club did not record that its link was replaced, but any change moved its revision.
        club.link_replaced = club.revision > 1
        club.save()
    fill_bookmarks(apps)
    delete_unused_people(apps)


def plain(name: str) -> str:
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class ClubFiller:
    def __init__(self, apps: Any, club: Any) -> None:
        self.apps, self.club = apps, club
        self.members = {member.number: member for member in club.members.all()}
        self.counted_as = defaultdict[int, set[int | None]](set)
        """By a seat's former person: the members that it counted for, with None for a guest."""

    def rows(self, name: str) -> Any:
        return self.apps.get_model(name).objects

    def fill_members(self) -> None:
        for member in self.members.values():
            member.person = self.rows("people.Person").create(
                name=member.name, erased=member.erased
            )
            member.save()
        for member in self.members.values():
            if member.merged_into in self.members:
                member.person.merged_into = self.members[member.merged_into].person
                member.person.save()

    def drop_deleted_tournaments(self) -> None:
        self.club.matches.filter(match__leg__table__round__tournament__hidden=True).delete()
        self.club.tournaments.filter(tournament__hidden=True).delete()

    def fill_matches(self, ids: list[int]) -> None:
        seats = defaultdict(list)
        for seat in self.rows("matches.Seat").filter(match__in=ids).order_by("number"):
            seats[seat.match_id].append(seat)
        at_tables = set(self.rows("tournaments.Leg").filter(match__in=ids).values_list("match"))
        entries = self.rows("matches.Entry").filter(match__in=ids, number__isnull=False)
        typed = set(entries.filter(deal__has_key="points").values_list("match", flat=True))

        really = {}
        rows = list(self.club.matches.filter(pk__in=ids).select_related("match"))
        for row in rows:
            row.highlights = self.highlights(row, seats[row.pk], row.pk in typed)
            if row.result and (row.pk,) not in at_tables:
                self.keep_imported_result(row)
            for seat, player in zip(
                seats[row.pk], player_ids(row.match, seats[row.pk]), strict=True
            ):
                member = self.members.get(row.players.get(str(player)) or 0)
                self.counted_as[seat.person_id].add(member and member.number)
                if member:
                    really[row.pk, seat.person_id] = member.person_id
                    seat.person_id = member.person_id

        # Writing rows anew is many times quicker than `bulk_update`.
        self.rows("matches.Seat").filter(match__in=ids).delete()
        self.rows("matches.Seat").bulk_create(seat for some in seats.values() for seat in some)
        self.rows("clubs.ClubMatch").filter(pk__in=ids).delete()
        self.rows("clubs.ClubMatch").bulk_create(rows)
        mentions = self.rows("matches.ChangeMention").filter(line__match__in=ids)
        for mention in mentions.select_related("line"):
            key = (mention.line.match_id, mention.person_id)
            mention.person_id = really.get(key, mention.person_id)
            mention.save()

    def highlights(self, row: Any, seats: list[Any], has_typed_deals: bool) -> Any:
        """A whole match that was typed as one deal used to count as a best deal."""
        outcome = row.outcome
        if not outcome.get("best_deals"):
            return []
        if not has_typed_deals:
            return [outcome["best_deals"], outcome["sweeps"], outcome["comeback"]]
        count = len(row.match.side_ids)
        sides = [[seat.name for seat in seats[side::count]] for side in range(count)]
        entries = row.match.entries.exclude(number=None).order_by("number")
        deals = list(entries.values_list("deal", flat=True))
        record = read_record({**row.match.setup, "sides": sides, "deals": deals})
        return highlights_of(record, score_match(record))

    def keep_imported_result(self, row: Any) -> None:
        """The club held it, as the match was imported without its tournament."""
        totals, winner = row.result
        source = (
            "deals" if (totals, winner) == (row.match.totals, row.match.winner) else "organiser"
        )
        if not row.match.entries.exists():
            source = "paper"
        result = {"totals": totals, "winner": winner, "source": source, "status": "confirmed"}
        self.rows("matches.Result").update_or_create(match_id=row.pk, defaults=result)
        self.rows("matches.Match").filter(pk=row.pk).update(in_tournament=False)

    def fill_tournament(self, event: Any) -> None:
        tournament = event.tournament
        in_it = {"match__leg__table__round__tournament": tournament}
        self.club.matches.filter(pk__in=self.club.matches.filter(**in_it)).update(tournament=event)
        seats = self.rows("matches.Seat").filter(**in_it)
        players = list(self.rows("tournaments.Player").filter(entrant__tournament=tournament))
        for player in players:
            member, is_certain = self.member_for(player, event.entered)
            if member is None:
                continue
            own_seats = seats.filter(person=player.person_id)
            if not is_certain:  # the matches that counted for nobody stay a guest's
                own_seats = own_seats.filter(match__in_club=None)
            self.reseat(own_seats, member.person_id)
            self.counted_as.pop(player.person_id, None)
            player.person_id = member.person_id
            player.save()

        names = names_in_log(tournament, players)
        mentions = self.rows("matches.ChangeMention").filter(
            line__match__leg__table__round__tournament=tournament, person__member=None
        )
        for mention in mentions.filter(name__in=list(names)):
            mention.person_id = names[mention.name].person_id
            mention.save()
        if names:
            fill_log(self.apps, tournament, names)

    def member_for(self, player: Any, entered: dict[str, int]) -> tuple[Any, bool]:
        """The member that a player is, if any, and whether they were so in every round."""
        sure = {*entered.values(), *self.counted_as.get(player.person_id, ())}
        known: dict[str, int] = {}
        for member in sorted(self.members.values(), key=lambda member: not member.merged_into):
            known |= {alias.casefold(): member.number for alias in member.aliases}
        for member in sorted(self.members.values(), key=lambda member: not member.merged_into):
            known[member.name.casefold()] = member.number
        known |= entered

        number = known.get(player.name.casefold())
        if number is None:
            alike = {n for name, n in known.items() if plain(name) == plain(player.name)} & sure
            has_namesake = any(
                self.is_entered(player, name) for name in known if known[name] in alike
            )
            number = alike.pop() if len(alike) == 1 and not has_namesake else None
        return self.members.get(number or 0), number in sure

    def is_entered(self, player: Any, name: str) -> bool:
        """Whether somebody in the same tournament has exactly that name."""
        fellows = self.rows("tournaments.Player").filter(
            entrant__tournament=player.entrant.tournament_id
        )
        return any(other.casefold() == name for other in fellows.values_list("name", flat=True))

    def seat_people_outside_the_club(self) -> None:
        """In a rematch that was taken out, or a match of the same run that was not brought in."""
        certain = {
            person: self.members[number].person_id
            for person, (number, *others) in self.counted_as.items()
            if number and not others
        }
        people = list(certain)
        for first in range(0, len(people), AT_ONCE):
            seats = self.rows("matches.Seat").filter(
                person__in=people[first : first + AT_ONCE], match__in_club=None, match__leg=None
            )
            for person in set(seats.values_list("person", flat=True)):
                self.reseat(seats.filter(person=person), certain[person])

    def reseat(self, seats: Any, person: int) -> None:
        for seat in list(seats):
            mentions = self.rows("matches.ChangeMention").filter(line__match=seat.match_id)
            mentions.filter(person=seat.person_id).update(person=person)
            seat.person_id = person
            seat.save()


def player_ids(match: Any, seats: list[Any]) -> list[int]:
    """By seat: the number that the club knew each player of a match by."""
    side_size = len(seats) // len(match.side_ids)
    by_side = [2 * side + partner for partner in range(side_size) for side in match.side_ids]
    return list(match.player_ids or by_side)


def names_in_log(tournament: Any, players: Iterable[Any]) -> dict[str, Any]:
    """Each name that a player has or, as the log tells, once had."""
    names = {player.name: player for player in players}
    for line in tournament.log.filter(kind="renamed").order_by("-pk"):
        before = line.details.get("before", "").split(" & ")
        after = line.details.get("name", "").split(" & ")
        for was, became in zip(before, after, strict=False):
            if was and became in names and len(was) <= 60:
                names.setdefault(was, names[became])
    return names


def fill_log(apps: Any, tournament: Any, names: dict[str, Any]) -> None:
    """Puts mentions in the place of the names in a tournament's log."""
    mention_model = apps.get_model("tournaments", "LogMention")
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    # The log set names apart with commas, ampersands, totals, marks and arrows.
    any_name = re.compile(rf"(?:^|(?<=, )|(?<= & ))(?:{longest_first})(?=$|, | & | [-\d✗★→])")
    for line in tournament.log.all():
        mentions: list[Any] = []

        def mention(found: re.Match[str], line: Any = line, mentions: list[Any] = mentions) -> str:
            player = names[found[0]]
            as_spelled = line.kind == "renamed" or player.name != found[0]
            mentions.append(
                mention_model(
                    line=line, person_id=player.person_id, name=found[0], as_spelled=as_spelled
                )
            )
            return f"{MARK}{len(mentions) - 1}{MARK}"

        for detail in line.details.keys() & set(NAMING_DETAILS):
            line.details[detail] = any_name.sub(mention, line.details[detail])
        if mentions:
            line.save()
            mention_model.objects.bulk_create(mentions)


def fill_bookmarks(apps: Any) -> None:
    bookmark_model = apps.get_model("web", "Bookmark")
    rows = apps.get_model("clubs", "Keeper").objects.values_list("phone", "club__key")
    bookmarks = (bookmark_model(phone=phone, key=key) for phone, key in rows)
    bookmark_model.objects.bulk_create(bookmarks, batch_size=AT_ONCE)


def delete_unused_people(apps: Any) -> None:
    people = apps.get_model("people", "Person").objects
    unused = people.filter(member=None)
    naming = (
        "matches.Seat",
        "matches.ChangeMention",
        "tournaments.Player",
        "tournaments.LogMention",
    )
    for name in naming:
        unused = unused.exclude(Exists(apps.get_model(name).objects.filter(person=OuterRef("pk"))))
    ids = list(unused.values_list("pk", flat=True))
    for first in range(0, len(ids), AT_ONCE):
        people.filter(pk__in=ids[first : first + AT_ONCE]).delete()


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_people_and_log")]
    run_before = [("matches", "0009_drop_copies")]

    operations = [migrations.RunPython(fill)]
