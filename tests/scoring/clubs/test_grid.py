"""Typing an evening's results from paper."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from referee.formats.times import time_zones
from scoring.clubs.models import Club
from scoring.matches.models import Match
from tests.scoring.clubs.circle import crowd
from tests.scoring.helpers import call
from tests.scoring.tournaments.browsing import OpenForm


class Grid(OpenForm):
    def __init__(self, club, page="evening/results/", phone=None):
        self.client, self.prefix = phone or club.client, ""
        self.address = f"/c/{club.club.member_key if phone else club.club.key}/{page}"
        self._show(self.client.get(self.address))

    def at(self, match):
        self.prefix = f"m{match.pk}-"
        return self

    def on(self, day):
        [field] = [field for field in self.form.inputs if field["name"] == "date"]
        field["value"] = str(day)
        return self


@pytest.fixture
def club():
    return crowd(12)


@pytest.fixture
def tables(club):
    return club.begin_evening(12)


def result(match):
    stored = Match.objects.get(pk=match.pk).stored_result()
    return stored and (stored.totals, stored.winner)


def test_totals_or_only_the_winner_count_and_an_empty_row_waits(club, tables):
    grid = Grid(club, phone=club.members_phone())
    grid.at(tables[1]).type(9, 17).at(tables[2]).tick("winner", 0)
    assert "Results saved: 2" in grid.save().text
    assert [result(match) for match in tables.values()] == [((9, 17), 1), ((None, None), 0), None]
    assert list(club.tables()) == [3]
    winners = {name for name, (_played, won) in club.table().items() if won}
    assert winners == {*tables[1].sides[1], *tables[2].sides[0]}
    assert club.get().context["feats"] == []
    assert Grid(club).at(tables[1]).totals() == ["9", "17"]
    assert club.survives_export()


@pytest.mark.parametrize(
    ("typed", "said"),
    [((16, ""), "Give every total"), ((16, "x"), "whole number"), ((10**9, 1), "less than")],
)
def test_a_bad_row_is_kept_as_typed_and_the_others_are_saved(club, tables, typed, said):
    grid = Grid(club).at(tables[2]).type(16, 3).at(tables[1]).type(*typed).save()
    assert said in grid.text
    assert grid.totals() == [str(total) for total in typed]
    assert (result(tables[1]), result(tables[2])) == (None, ((16, 3), 0))


@pytest.mark.parametrize(
    ("typed", "asked", "answer", "winner"),
    [
        ((17, 17), "level. Who won?", 1, 1),
        ((11, 6), "Nobody reached 16", 0, 0),
        ((6, 160), "far beyond", 0, 1),
    ],
)
def test_a_likely_slip_is_asked_about(club, tables, typed, asked, answer, winner):
    grid = Grid(club).at(tables[1]).type(*typed).save()
    assert (asked in grid.text, result(tables[1])) == (True, None)
    grid.save(answer)
    assert result(tables[1]) == (typed, winner)


def test_a_yes_holds_only_for_the_result_that_was_asked_about(club, tables):
    grid = Grid(club).at(tables[1]).type(11, 6).save().type(6, 11).save(0)
    assert ("Nobody reached 16" in grid.text, result(tables[1])) == (True, None)


def test_paper_overrules_a_phone_only_with_a_yes_and_can_be_taken_back(club, tables):
    match = club.score(tables[1], 7, 4)
    grid = Grid(club).at(match).type(12, 16).save()
    assert ("still scoring on its phone, at 7–4" in grid.text, result(match)) == (True, None)
    grid.save(0)
    late = call(club.client, "PUT", f"matches/{match.key}/deals/2", {"points": [9, 1]})
    assert (late.status_code, result(match)) == (403, ((12, 16), 1))
    assert club.survives_export()
    assert "From paper" in club.read("matches/")

    assert "open again" in Grid(club).at(match).type("", "").save().text
    Grid(club).at(match).type("", "").save().save(0)
    assert (result(match), club.table(), club.tables()[1].totals) == (None, {}, [7, 4])
    assert "12 : 16★ → –" in club.read("log/")


def test_after_the_evening_a_member_can_correct_a_result_but_not_remove_it(club, tables):
    match, phone = tables[1], club.members_phone()
    Grid(club).at(match).type(9, 17).save()
    club.end_evening()
    page = f"matches/{match.pk}/result/"
    assert "can remove" in Grid(club, page, phone).at(match).type("", "").save().save(0).text
    assert "The winner has changed" in Grid(club, page, phone).at(match).type(19, 17).save().text
    assert "9 : 17★ → 19★ : 17" in club.read("log/")


def test_a_stale_grid_replaces_nothing_unasked(club, tables):
    mine, untouched = Grid(club), Grid(club)
    Grid(club).at(tables[1]).type(16, 3).save()
    untouched.at(tables[2]).type(16, 5).save()
    assert result(tables[1]) == ((16, 3), 0)
    assert "Somebody else has changed" in mine.at(tables[1]).type(3, 16).save().text
    assert result(tables[1]) == ((16, 3), 0)
    mine.save(0)
    assert result(tables[1]) == ((3, 16), 1)


def test_a_grid_that_is_sent_again_after_the_next_round_leaves_that_round_alone(club, tables):
    grids = [Grid(club), Grid(club)]
    for grid in grids:
        for match in tables.values():
            grid.at(match).type(16, 3)
    grids[0].save()
    club.post("evening/start/", mark=club.mark())
    grids[1].save()
    assert [result(match) for match in club.tables().values()] == [None] * 3


def test_an_old_result_is_corrected_only_with_the_secret_link(club, tables):
    match, phone = tables[1], club.members_phone()
    Grid(club).at(match).type(16, 3).save()
    page = f"matches/{match.pk}/result/"
    left_open = Grid(club, page, phone).at(match)
    club.club.matches.filter(pk=match.pk).update(ended=timezone.now() - timedelta(days=8))
    assert left_open.type(3, 16).save().response.status_code == 403
    left_open = Grid(club, phone=phone)
    left_open.form = Grid(club).form
    assert "Only the club's secret link" in left_open.at(match).type(3, 16).save().text
    assert result(match) == ((16, 3), 0)
    Grid(club, page).at(match).type(3, 16).save()
    assert result(match) == ((3, 16), 1)


def test_a_row_for_another_clubs_match_or_a_tournaments_is_not_saved(club, tables):
    other = crowd(4)
    hall = other.tournament(1, 2)
    hall.next_round(), hall.finish_round()
    played = hall.table(1).match
    assert other.get(f"matches/{played.pk}/result/").status_code == 404
    grid = Grid(club).at(tables[1]).type(16, 3)
    grid.address = other.path + "evening/results/"
    assert "no longer in the club: 1" in grid.save().text
    assert result(tables[1]) is None


def test_results_that_are_typed_days_later_count_for_the_day_of_play(club, tables):
    Match.objects.update(started_at=(then := timezone.now() - timedelta(days=3)))
    grid = Grid(club)
    for match in tables.values():
        grid.at(match).type(16, 3)
    grid.save()
    hall = club.tournament(1, 2)
    type(hall.tournament).objects.update(date=(held := then.date() - timedelta(days=400)))
    hall.next_round(), hall.type_result(1, 16, 3)
    assert {line.day for line in club.get("matches/").context["lines"]} == {then.date(), held}
    assert club.survives_export()


def test_a_result_that_is_given_another_day_takes_no_other_table_along(club, tables):
    grid = Grid(club)
    for match in tables.values():
        grid.at(match).type(16, 3)
    grid.save()
    club.table()
    for match, day in ((tables[1], "2020-03-02"), (tables[2], "2020-03-09")):
        Grid(club, f"matches/{match.pk}/result/").at(match).type(17, 3).on(day).save()
        assert result(match) == ((17, 3), 0)
    nights = club.get("league/?season=2020").context["league"].nights
    assert [str(night.day) for night in nights] == ["2020-03-02", "2020-03-09"]
    assert len(club.table(f"?season={club.club.today().year}")) == 4
    assert club.survives_export()


def test_a_member_adds_and_corrects_results_of_the_last_week_only(club):
    phone, home = club.members_phone(), f"/c/{club.club.member_key}/"
    sent = {"members": [1, 2], "game": "kasino", "winner": 0}
    recent, old = (club.club.today() - timedelta(days=days) for days in (2, 8))
    assert "over a week old" in phone.post(home + "paper/", sent | {"date": old}).text
    phone.post(home + "paper/", sent | {"date": recent})
    match = Match.objects.get()
    page = f"matches/{match.pk}/result/"
    assert "Give every total" in Grid(club, page, phone).at(match).tick("winner").save().text
    Grid(club, page, phone).at(match).tick("winner", 1).save()
    assert (
        "over a week old" in Grid(club, page, phone).at(match).tick("winner", 0).on(old).save().text
    )
    assert (result(match), Match.objects.get().day) == (((None, None), 1), recent)


def test_an_open_tables_result_is_not_added_as_a_second_match(club, tables):
    members = [int(name[1:]) for side in tables[2].sides for name in side]
    sent = {"members": members, "pairs": "on", "game": "kasino", "winner": 0}
    assert "are at table 2" in club.post("paper/", **sent, date=club.club.today())
    assert Match.objects.count() == 3


def test_papers_that_are_taken_home_can_be_typed_when_the_evening_is_over(club, tables):
    Match.objects.update(started_at=(then := timezone.now() - timedelta(hours=14)))
    Club.objects.update(gathered_at=then)
    assert "evening/results/" in club.get("evening/").text
    assert f"matches/{tables[1].pk}/result/" in club.get("matches/").text
    Match.objects.update(started_at=then - timedelta(days=30))
    page = f"matches/{tables[1].pk}/result/"
    assert Grid(club, page, club.members_phone()).response.status_code == 403
    Grid(club, page).at(tables[1]).type(16, 3).save()
    assert result(tables[1]) == ((16, 3), 0)


def test_an_evening_keeps_the_day_that_it_began_on_when_results_come_after_midnight():
    club = crowd(6)
    zone = next(zone for zone in sorted(time_zones()) if datetime.now(ZoneInfo(zone)).hour == 1)
    Club.objects.update(time_zone=zone)
    match = club.begin_evening(4)[1]
    Match.objects.update(started_at=timezone.now() - timedelta(hours=4))
    yesterday = club.club.today() - timedelta(days=1)
    Grid(club).at(match).type(16, 3).save()
    for day in (yesterday, club.club.today()):
        club.post("paper/", members=[1, 5], game="kasino", winner=0, date=day)
    [night] = club.get("league/").context["league"].season.nights
    assert (night.day, len(night.outcomes)) == (yesterday, 3)
    assert club.survives_export()


def test_an_open_table_with_a_guest_is_not_added_again_either():
    club = crowd(1)
    club.post("evening/present/", here=[1], guests="Gus")
    club.post("evening/start/", mark=club.mark())
    sent = {"members": [1], "guests": "gus", "game": "karusele", "winner": 0}
    assert "are at table 1" in club.post("paper/", **sent, date=club.club.today())


def test_a_table_whose_deals_add_up_to_nil_is_playing_another_match():
    club = crowd(2)
    club.post("evening/present/", here=[1, 2])
    club.post("evening/start/", mark=club.mark())
    club.score(club.score(Match.objects.get(), 3, -2), -3, 2, number=2)
    club.post("paper/", members=[1, 2], game="karusele", winner=0, date=club.club.today())
    assert Match.objects.count() == 2


def test_a_match_with_deals_that_is_taken_out_is_its_tables_again(club, tables):
    match = club.score(tables[1], 7, 4)
    Grid(club).at(match).type(12, 16).save().save(0)
    assert "will be deleted" not in club.get("matches/").text
    club.post(f"matches/{match.pk}/take-out/")
    assert (result(match), club.table()) == (None, {})


def test_taking_out_deletes_no_deal_even_where_the_totals_are_nil(club, tables):
    match = club.score(club.score(tables[1], 3, -2), -3, 2, number=2)
    Grid(club).at(match).type(12, 16).save()
    assert "will be deleted" not in club.get("matches/").text
    club.post(f"matches/{match.pk}/take-out/")
    assert Match.objects.get(pk=match.pk).entries.count() == 2


def test_a_stale_correction_does_not_put_the_old_day_back(club):
    club.post("paper/", members=[1, 2], game="kasino", winner=0, date="2024-03-02")
    match = Match.objects.get()
    first, stale = (Grid(club, f"matches/{match.pk}/result/").at(match) for _ in range(2))
    first.on("2024-03-09").save()
    stale.save()
    assert str(Match.objects.get().day) == "2024-03-09"
