"""The offer to keep a run of matches as a club."""

from django.test import Client

from referee import read_record
from scoring.clubs.models import Club
from scoring.matches import access, hooks, services
from scoring.matches.models import Match
from scoring.web import rate_limits
from scoring.web.phones import Phone
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import book_of, call, text_of
from tests.scoring.tournaments.hall import Hall

SENT = {"name": "The Ahos", "token": "drawn-once"}


def win(match):
    """For Aino, wherever she sits."""
    points = [99 if "Aino" in side else 1 for side in match.sides]
    assert (
        call(Client(), "PUT", f"matches/{match.key}/deals/1", {"points": points}).status_code < 300
    )


def run_of(client, count, sides=(["Aino"], ["Eero"]), **rules):
    """Finished matches, whose scoring links the client has opened."""
    client.get("/")
    record = read_record({"rules": {"game": "kasino", **rules}, "sides": list(sides), "deals": []})
    run = []
    for _ in range(count):
        run.append(services.start_sequel(run[-1], record) if run else services.start_match(record))
        client.get(f"/m/{run[-1].key}/")
        win(run[-1])
    return run


def offers(key):
    return hooks.AFTER_A_WIN(access.to_watch(key), Phone("phone", False, []))


def table_of(page):
    return {line.name: (line.played, line.won) for line in page.context["lines"]}


def test_the_third_finished_match_offers_it_to_those_who_score(client):
    run = run_of(client, 4)
    assert [len(offers(match.key)) for match in run] == [0, 0, 1, 0]
    [offer] = offers(run[2].key)
    assert (offer.label, offer.address) == ("Keep your results as a club", f"/m/{run[2].key}/club/")
    assert offers(run[2].watch_key) == []


def test_an_unfinished_match_does_not_count(client):
    run = run_of(client, 4)
    services.remove_deal(run[0], book_of(run[0]).entries[0].pk)
    assert [len(offers(match.key)) for match in run] == [0, 0, 0, 1]


def test_a_tournaments_table_has_no_offer(client):
    hall = Hall()
    hall.next_round()
    match = hall.table(1).match
    Match.objects.filter(pk__in=[m.pk for m in run_of(client, 2)]).update(series=match.series)
    hall.score(1, {"points": [200, 1]})
    assert book_of(match).result
    assert all(not offers(one.key) for one in Match.objects.filter(in_tournament=True))
    assert client.post(f"/m/{match.key}/club/", SENT).status_code == 403


def test_a_run_with_a_match_in_a_club_is_not_offered_or_taken():
    circle = Circle()
    run = run_of(circle.client, 3)
    form = circle.client.post(circle.path + "bring-in/", {"match": run[0].pk}).context["form"]
    circle.post("bring-in/", match=run[0].pk, named="", **{f.name: f.initial for f in form})
    assert offers(run[2].key) == []
    stranger, address = Client(), f"/m/{run[2].key}/club/"
    for page in (stranger.get(address, follow=True), stranger.post(address, SENT, follow=True)):
        assert "kept in a club already" in text_of(page)
        assert circle.club.key not in page.text
    assert Club.objects.count() == 1


def test_the_club_needs_only_a_name_and_shows_the_run_at_once(client):
    run_of(client, 1, sides=(["Ona"], ["Jonas"]))
    address = f"/m/{run_of(client, 3, target=21)[2].key}/club/"
    page = text_of(client.get(address))
    assert "Aino, Eero" in page
    assert "from this phone: 3." in page
    assert client.post(address, {"name": ""}).status_code == 400
    assert table_of(client.post(address, SENT, follow=True)) == {"Aino": (3, 3), "Eero": (3, 0)}
    assert Club.objects.get().house_rules == [{"game": "kasino", "target": 21}]
    assert "The Ahos" in text_of(client.get("/"))


def test_sending_it_again_leads_to_the_same_club(client):
    address = f"/m/{run_of(client, 3)[2].key}/club/"
    assert client.post(address, SENT).url == client.post(address, SENT).url
    assert Club.objects.get().matches.count() == 3


def test_only_matches_that_the_phone_can_score_come_along(client):
    watched, unseen, own = run_of(Client(), 3)
    client.get(f"/m/{watched.watch_key}/")
    assert client.post(f"/m/{watched.watch_key}/club/", SENT).status_code == 403
    made = client.post(f"/m/{own.key}/club/", SENT)
    assert [row.match for row in Club.objects.get().matches.all()] == [own]
    listed = client.get(made.url + "matches/").text
    assert own.key in listed
    assert watched.key not in listed
    assert unseen.key not in listed


def test_a_player_is_followed_through_a_respelling_and_a_change_of_seat(client):
    run = run_of(client, 3, sides=(["Aino", "Ona"], ["Ero", "Jonas"]))
    seats = ["Eero", "Aino", "Jonas", "Ona"]
    services.correct_players(run[2], book_of(run[2]).seating_id, seats, [1, 0, 3, 2], 0)
    page = client.post(f"/m/{run[2].key}/club/", SENT, follow=True)
    assert table_of(page) == {"Aino": (3, 3), "Ona": (3, 3), "Eero": (3, 0), "Jonas": (3, 0)}


def test_it_takes_the_passphrase(client, settings):
    address = f"/m/{run_of(client, 3)[2].key}/club/"
    settings.KASINO_PASSPHRASE = "ten of diamonds"
    assert client.post(address, SENT).status_code == 403
    assert not Club.objects.exists()


def test_it_counts_among_the_new_clubs_of_the_hour(client, monkeypatch):
    monkeypatch.setitem(rate_limits.PER_HOUR, "clubs", 1)
    Circle()
    assert client.post(f"/m/{run_of(client, 3)[2].key}/club/", SENT).status_code == 429
    assert Club.objects.count() == 1
