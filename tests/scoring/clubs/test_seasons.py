"""The table's order, the club's time zone, and its seasons."""

import re
from datetime import date
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from scoring.clubs.models import Club
from tests.records import record
from tests.scoring.clubs.circle import NAMES, Circle
from tests.scoring.helpers import call

NEW_YEARS_NIGHT = "2024-12-31T22:40:00Z"


def imported(wins, **more):
    """Each of `wins` is a time, the winner and the loser."""
    matches = [
        {
            "members": [[winner], [loser]],
            "record": record(sides=[[NAMES[winner - 1]], [NAMES[loser - 1]]]),
            "result": {"winner": 0},
            "ended": ended if "T" in ended else f"{ended}T18:00:00Z",
        }
        for ended, winner, loser in wins
    ]
    members = [{"id": number, "name": name} for number, name in enumerate(NAMES, 1)]
    return opened({"name": "X", "members": members, "matches": matches, **more})


def opened(export):
    club = Circle()
    key = call(club.client, "POST", "clubs", export).json()["key"]
    club.path, club.pk = f"/c/{key}/", Club.objects.get(key=key).pk
    return club


def seasons(club):
    return [season for season, _name in club.get().context["scopes"].seasons()]


def league(club, season=""):
    return club.get(f"league/?season={season}").context["league"]


@pytest.mark.parametrize(
    ("order", "said", "expected"),
    [
        ("wins", "number of matches won", ["1 Aino", "2 Eero", "3 Ona", "4 Jonas"]),
        ("share", "share of their matches", ["1 Eero", "2 Aino", "3 Ona", "4 Jonas"]),
    ],
)
def test_the_table_sorts_as_asked_and_says_by_what(order, said, expected):
    results = [(1, 3)] * 12 + [(3, 1)] * 6 + [(2, 1)] * 10 + [(4, 3)]
    club = imported([("2024-03-02", *result) for result in results])
    lines = club.get(f"?by={order}").context["lines"]
    assert [f"{line.place} {line.name}" for line in lines] == expected
    assert said in club.read(f"?by={order}")
    assert ("Fewer than ten matches" in club.read(f"?by={order}")) == (order == "share")
    by_rating = [(line.id, line.rating) for line in club.get("?by=rating").context["lines"]]
    assert by_rating == [(line["member"], line["rating"]) for line in club.export()["table"]]


def test_a_family_that_is_level_shares_first_place_until_ratings_mean_something():
    club = imported([("2024-03-02", 1, 2), ("2024-03-03", 2, 1)])
    assert [line.place for line in club.get().context["lines"]] == [1, 1]
    club = imported([("2024-03-02", 1, 2)] * 10)
    assert "Ranked by rating" in club.read()
    winner, loser = club.get().context["lines"]
    first = imported([("2024-03-02", 1, 2)])
    assert f"Rating +{first.get().context['lines'][0].rating - 1000}" in first.read("members/1/")
    assert f"Opponents' average rating: {loser.rating}." in club.read(f"members/{winner.id}/")


def test_a_season_and_game_with_no_match_is_not_taken_for_a_new_club():
    club = imported([("2024-03-02", 1, 2)])
    club.play(1, 2, game="cassino")
    text = club.read("?season=2024&game=cassino")
    assert ("not played in that season" in text, "only key" in text) == (True, False)


def test_new_years_night_follows_the_first_browser_that_manages_the_club():
    club = imported([(NEW_YEARS_NIGHT, 1, 2)])
    assert (seasons(club), "time_zone" in club.export()) == ([2024], False)
    assert "data-sends-zone" in club.get().text
    assert "data-sends-zone" not in club.members_phone().get(f"/c/{club.club.member_key}/").text
    for zone in ("../etc/passwd", "Europe/Helsinki", "America/Chicago"):
        club.client.post(club.path + "settings/time-zone/", {"zone": zone})
    assert (seasons(club), club.export()["time_zone"]) == ([2025], "Europe/Helsinki")
    assert club.get("matches/").context["lines"][0].day == date(2025, 1, 1)
    assert [night.day for night in league(club).nights] == [date(2025, 1, 1)]
    assert "data-sends-zone" not in club.get().text
    assert seasons(opened(club.export())) == [2025]

    club.post("settings/", name="X", season_starts=1, time_zone="America/Chicago")
    assert seasons(club) == [2024]


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_result_from_paper_keeps_its_day_in_any_zone(zone):
    club = imported([], time_zone=zone)
    for day in (date(2024, 12, 31), club.club.today()):
        club.post("paper/", members=[1, 2], game="kasino", winner=0, date=day)
        assert club.get("matches/").context["lines"][0].day == day
        assert seasons(club)[0] == day.year
    assert club.survives_export()


def test_the_upgrade_dates_results_from_paper_that_were_stored_as_noon():
    club = imported([("2024-12-31T12:00:00Z", 1, 2), ("2024-12-31T11:30:00Z", 2, 1)])
    migration = import_module("scoring.clubs.migrations.0007_fill_keys_and_days")
    migration.date_paper_results(apps, SimpleNamespace(connection=connection))
    club.client.post(club.path + "settings/time-zone/", {"zone": "Pacific/Auckland"})
    days = [line.day for line in club.get("matches/").context["lines"]]
    assert days == [date(2024, 12, 31), date(2025, 1, 1)]


@pytest.mark.parametrize("zone", ["Helsinki", "", 3, "localtime", ["UTC"]])
def test_an_export_with_no_real_time_zone_is_refused(client, zone):
    reply = call(client, "POST", "clubs", {"name": "X", "members": [], "time_zone": zone})
    assert [error["code"] for error in reply.json()["errors"]] == ["bad_time_zone"]


def test_the_best_evenings_are_chosen_for_a_season_without_changing_other_champions():
    def season(year):
        every_week = [(f"{year}-01-0{day}", 1, 3) for day in (1, 2, 3)]
        return every_week + [(f"{year}-01-01", 2, 3)] * 2

    def champions():
        return [one.leaders for one in club.get("champions/").context["leagues"]]

    this_year = timezone.now().year
    club = imported(season(2023) + season(2024) + season(this_year))
    assert champions() == [["Aino"]] * 3
    club.post("league/best-evenings/?season=2023", best=1)
    assert champions() == [["Aino"], ["Aino"], ["Eero"]]
    club.post(f"league/best-evenings/?season={this_year}", best=1)
    assert champions() == [["Eero"], ["Aino"], ["Eero"]]
    assert "Leading so far: Eero" in club.read("champions/")
    assert "Champion Eero" in club.read("league/?season=2023")
    assert "2 Aino 1 100 1 (1) (1)" in club.read("league/chart/?season=2023")
    assert club.read("league/members/1/?season=2023").count("does not count") == 2
    assert club.survives_export()


def test_a_tournament_is_one_evening_also_after_export_and_import():
    club = Circle()
    club.play(1, 2)
    hall = club.tournament(1, 2, 3, 4)
    hall.next_round(), hall.finish_round()
    assert [night.tournament for night in league(club).nights] == ["", "Cup"]
    evening = club.get(f"evenings/{league(club).nights[1].match}/")
    assert (len(evening.context["tally"]), hall.path in evening.text) == (4, True)
    copy = opened(club.export())
    assert [night.tournament for night in league(copy).nights] == ["", "Tournament"]
    assert league(copy).standings() == league(club).standings()


def test_the_league_follows_a_new_match_a_correction_a_merge_and_a_new_name():
    def totals():
        return {line.name: line.total for line in league(club).standings()}

    club = Circle()
    match = club.play(1, 2)
    assert totals() == {"Aino": 1, "Eero": 0}
    club.play(3, 2)
    assert totals() == {"Aino": 1, "Ona": 1, "Eero": 0}
    club.score(match, 1, 16)
    club.post("members/1/merge/", other=3), club.post("members/2/rename/", name="Eetu")
    assert totals() == {"Aino": 1, "Eetu": 1}
    night = league(club).nights[0].match
    assert len(club.get(f"matches/?member=1&night={night}").context["lines"]) == 2


def test_every_tournament_is_listed_and_one_that_runs_is_above_the_table():
    club = Circle()
    halls = [club.tournament(1, 2) for _ in range(7)]
    assert re.findall(r"/t/\w+/", club.get("tournaments/").text) == [h.path for h in halls[::-1]]
    assert halls[-1].path in club.get().text
