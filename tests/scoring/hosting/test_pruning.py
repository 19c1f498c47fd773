import io
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from referee.formats.positions import read_dispute
from scoring.clubs.models import Club
from scoring.hosting import cli, pruning
from scoring.hosting.commands import prune
from scoring.matches import services
from scoring.matches.models import Match
from scoring.tournaments.models import Tournament
from tests.records import TEN_NIL
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import call, stored
from tests.scoring.tournaments.hall import Hall

pytestmark = pytest.mark.django_db

DISPUTE = {"rules": {"game": "kasino"}, "table": ["5H"], "move": {"play": "5S", "take": ["5H"]}}


def days_ago(days):
    return timezone.now() - timedelta(days)


def let_pass(days):
    for model in (Match, Tournament, Club):
        model.objects.update(changed_at=days_ago(days))


def playing(name):
    hall = Hall(name=name)
    hall.next_round()
    hall.score(1, TEN_NIL)
    return hall


@pytest.fixture
def run(monkeypatch, capsys):
    monkeypatch.setattr(prune, "open_site", lambda: None)

    def run_prune(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert cli.main(["prune", "--older-than", *arguments]) == 0
        return capsys.readouterr().out

    return run_prune


def test_it_lists_and_deletes_only_on_a_yes(run):
    playing("Old cup"), stored(deals=[TEN_NIL], sides=[["Aino"], ["Jonas"]])
    let_pass(31)
    assert "Nothing was last changed before" in run("32")
    for typed in ("", "\n", "no\n"):
        said = run("30", typed=typed)
        assert all(words in said for words in ("Old cup", "Aino – Jonas", "Nothing was deleted"))
    assert Match.objects.count() == 3
    assert "Deleted 2." in run("30", typed="Yes\n")
    left = {model.__name__ for model in apps.get_models() if model._base_manager.exists()}
    assert left == {"Creation"}


def test_a_tournament_that_stays_keeps_every_match(run):
    at_a_table, at_the_desk, _ = playing("A"), playing("B"), playing("C")
    let_pass(31)
    at_a_table.score(2, TEN_NIL)
    at_the_desk.enter("Late")
    assert "Deleted 1." in run("30", "--yes")
    assert sorted(Tournament.stored.values_list("name", flat=True)) == ["A", "B"]
    assert Match.objects.count() == 4


def test_what_is_played_while_the_question_waits_stays(client):
    hall, match = playing("A"), stored()
    let_pass(31)
    listed = [*pruning.tournaments(days_ago(30)), *pruning.matches(days_ago(30))]
    hall.score(2, TEN_NIL)
    call(client, "PUT", f"matches/{match.key}/deals/1", TEN_NIL)
    assert (len(listed), pruning.delete(listed, days_ago(30)), Match.objects.count()) == (2, 0, 3)


def test_a_saved_ruling_counts_as_a_change():
    match = stored()
    let_pass(31)
    services.save_ruling(match, *read_dispute(DISPUTE))
    assert not pruning.matches(days_ago(30)).exists()


def test_a_club_that_stays_keeps_its_matches_and_tournaments(run):
    active, idle = Circle(), Circle()
    for club in (active, idle):
        club.play(1, 2)
        club.post("tournament/", name="Cup", game="kasino")
    latest = active.start(1, 2)
    let_pass(31)
    active.score(latest, 1, 2)
    assert "Deleted 2." in run("30", "--yes")
    assert [model.objects.count() for model in (Club, Tournament, Match)] == [1, 1, 2]
    assert active.table() == {"Aino": (1, 1), "Eero": (1, 0)}
