"""Seeded random clubs: after anything, every figure agrees with a plain recount."""

import os
from collections import Counter
from random import Random

import pytest

from referee import read_record, score_match
from referee.clubs.members import merges
from scoring.clubs.models import ClubMatch
from scoring.matches import services
from scoring.matches.models import Match
from tests.records import record
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import book_of, call

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("KASINO_TEST_WALKS", 4)))


class Years(Circle):
    """Each member's name in a match is `P` and their id, so the recount needs no link of ours."""

    def __init__(self, seed):
        self.random, self.counted = Random(seed), set()
        super().__init__([f"P{number}" for number in range(1, 11)])

    def step(self):
        matches = list(Match.objects.filter(pk__in=self.counted).order_by("pk"))
        on_a_match = [
            self.correct,
            self.correct,
            self.delete,
            self.reseat,
            self.rematch,
            self.take_out,
        ]
        if matches and self.random.random() < 0.5:
            return self.random.choice(on_a_match)(self.random.choice(matches))
        return self.random.choice([self.new, self.new, self.bring_in, self.merge, self.unmerge])()

    def players(self, count):
        listed = [member.id for member in self.club.roster() if not member.merged_into]
        return self.random.sample(listed, min(count, len(listed)))

    def new(self):
        match = self.start(
            *self.players(self.random.randint(2, 4)), guests=self.random.choice(["", "", "G"])
        )
        self.counted.add(match.pk)
        self.correct(match)

    def correct(self, match):
        """To a win for any side, or to a match that goes on."""
        self.score(
            match,
            *self.random.sample([20, 5, 4, 3, 2, 1][: len(match.sides) + 1], len(match.sides)),
        )

    def delete(self, match):
        self.client.post(f"/m/{match.key}/delete/")

    def reseat(self, match):
        book = book_of(match)
        came_from = self.random.sample(range(len(book.seats)), len(book.seats))
        seats = [book.seats[seat] for seat in came_from]
        services.correct_players(match, book.seating_id, seats, came_from, 0)

    def rematch(self, match):
        if match.played_out:
            latest = Match.objects.latest("pk").pk
            again = Match.objects.get(
                key=self.client.post(f"/m/{match.key}/rematch/").url.split("/")[2]
            )
            self.counted |= {again.pk} if again.pk > latest else set()

    def take_out(self, match):
        self.post(f"matches/{match.pk}/take-out/")
        self.counted.remove(match.pk)

    def bring_in(self):
        members = self.players(2)
        old = {"points": [16, 2], "at": f"{self.random.randint(2020, 2025)}-06-01T18:00:00Z"}
        sent = record(deals=[old], sides=[[f"P{member}"] for member in members])
        match = Match.objects.get(key=call(self.client, "POST", "matches", sent).json()["key"])
        self.client.get(f"/m/{match.key}/")
        form = self.client.post(self.path + "bring-in/", {"match": match.pk}).context["form"]
        self.post("bring-in/", match=match.pk, named="", **{f.name: f.initial for f in form})
        self.counted.add(match.pk)

    def merge(self):
        if len(players := self.players(5)) == 5:
            self.post(f"members/{players[0]}/merge/", other=players[1])

    def unmerge(self):
        self.post("members/1/separate/", other=self.random.randint(1, 10))


def recount(club, season=None):
    into, played, won, together = merges(club.club.roster()), Counter(), Counter(), Counter()
    for match in Match.objects.filter(pk__in=club.counted):
        stored = call(club.client, "GET", f"matches/{match.key}").json()["record"]
        winner = score_match(read_record(stored)).winner
        if winner is None or (season and stored["deals"][0]["at"][:4] != season):
            continue
        for side, names in enumerate(stored["sides"]):
            ids = [into.get(int(name[1:]), int(name[1:])) for name in names if name != "G"]
            played.update(ids)
            won.update(ids * (side == winner))
            together.update(zip(ids, ids[::-1], strict=True) if ids[1:] else ())
    return {f"P{member}": (count, won[member]) for member, count in played.items()}, together


@pytest.mark.parametrize("seed", SEEDS)
def test_tallies_agree_with_a_plain_recount(seed):
    club = Years(seed)
    for _ in range(40):
        club.step()
        table, together = recount(club)
        assert club.table() == table
        ratings = {line.id: line.rating for line in club.get().context["lines"]}
        assert ratings == {line["member"]: line["rating"] for line in club.export()["table"]}
        for member in list(ratings)[:1]:
            partners = club.get(f"members/{member}/").context["partners"]
            assert {(member, p.id): p.played for p in partners} == {
                pair: count for pair, count in together.items() if pair[0] == member
            }
        for season, _ in club.get().context["scopes"].seasons()[-1:]:
            assert club.table(f"?season={season}") == recount(club, str(season))[0]
    assert ClubMatch.objects.filter(finished=True).count() > 2
    assert club.survives_export()
