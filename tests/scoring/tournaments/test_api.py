import pytest

from scoring.tournaments.models import Tournament
from tests.scoring.helpers import call
from tests.scoring.tournaments.hall import Hall


class Program:
    def __init__(self, client, entrants=4, **settings):
        listed = [{"id": n, "players": [f"Player {n}"]} for n in range(1, entrants + 1)]
        body = {"name": "Cup", "settings": {"rules": {"game": "kasino"}, **settings}}
        self.client = client
        self.links = call(client, "POST", "tournaments", body | {"entrants": listed}).json()

    def __call__(self, method, path="", body=None, key="key"):
        return call(self.client, method, f"tournaments/{self.links[key]}{path}", body)

    def export(self, key="key"):
        return self("GET", key=key).json()


def test_an_event_is_run_from_start_to_end(client):
    program = Program(client, rounds=2)
    assert program("PATCH", "/entrants/1", {"fixed_table": 3}).status_code == 200
    for number in (1, 2):
        statuses = [
            program("PUT", f"/rounds/{n}").status_code for n in (9, number, number, number + 1)
        ]
        assert statuses == [409, 201, 200, 409]
        tables = program.export()["rounds"][-1]["tables"]
        assert {t["number"]: 1 in t["entrants"] for t in tables} == {3: True, 1: False}
        program("PUT", f"/rounds/{number}/tables/1", {"totals": [9, 16]})
        program("PUT", f"/rounds/{number}/tables/2", {"forfeits": tables[1]["entrants"][:1]})
        winners = [table["winner"] for table in program.export()["rounds"][-1]["tables"]]
        assert winners == [table["entrants"][1] for table in tables]
    assert program("PUT", "/rounds/3").json()["errors"][0]["code"] == "tournament_over"


def test_withdrawing_before_the_first_round_keeps_the_entrant(client):
    program = Program(client)
    assert program("PATCH", "/entrants/2", {"withdrawn": True}).json()["withdrawn"]
    assert len(program.export()["entrants"]) == 4


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("PUT", "/rounds/1/tables/1", {"totals": [16]}, 400),
        ("PUT", "/rounds/1/tables/1", {"totals": [16, 16]}, 400),
        ("PUT", "/rounds/1/tables/1", {}, 400),
        ("PUT", "/rounds/1/tables/1", {"forfeits": [99]}, 400),
        ("PUT", "/rounds/1/tables/3", {"totals": [16, 9]}, 404),
        ("PUT", "/rounds/2/tables/1", {"totals": [16, 9]}, 404),
        ("PATCH", "/entrants/9", {"withdrawn": True}, 404),
        ("PATCH", "/entrants/1", {"withdrawn": "yes"}, 400),
        ("PATCH", "/entrants/1", {"name": "Aino"}, 400),
    ],
)
def test_a_bad_call_changes_nothing(client, method, path, body, status):
    program = Program(client)
    program("PUT", "/rounds/1")
    before = program.export()
    assert program(method, path, body).status_code == status
    assert program(method, path, body, key="public_key").status_code == 403
    assert program.export() == before


def test_what_the_organiser_must_decide_gets_409(client):
    program = Program(client, 6, rounds=1, cut=2)
    program("PUT", "/rounds/1")
    for table in (1, 2, 3):
        program("PUT", f"/rounds/1/tables/{table}", {"totals": [16, 0]})
    assert program("PUT", "/rounds/2").json()["errors"][0]["code"] == "tie_at_the_cut"
    program("PUT", "/rounds/1/tables/3", {"totals": [16, 5]})
    assert program("PUT", "/rounds/2").status_code == 201
    assert program("PUT", "/rounds/1/tables/1", {"totals": [0, 16]}).status_code == 409


def test_the_public_key_gets_no_secret_note_or_draw(client):
    hall = Hall()
    hall.next_round()
    hall.finish_round()
    hall.post("rounds/2/draw/")
    hall.on_phone(1, "call/", dispute="", note="Secret")
    row = Tournament.objects.get()
    whole, public = (
        call(client, "GET", f"tournaments/{k}").text for k in (row.key, row.public_key)
    )
    for words in ("Secret", "disputed", "draft", "published"):
        assert (words in whole, words in public) == (True, False)
    assert row.key not in public


def test_whoever_comes_back_does_not_share_a_fixed_table(client):
    hall = Hall(4)
    for entrant, change in [
        (1, {"fixed_table": 2}),
        (1, {"withdrawn": True}),
        (2, {"fixed_table": 2}),
        (1, {"withdrawn": False}),
    ]:
        call(client, "PATCH", f"tournaments/{hall.tournament.key}/entrants/{entrant}", change)
    assert [entrant.fixed_table for entrant in hall.book.record.entrants] == [None, 2, None, None]


def test_a_repeated_result_ends_no_dispute(client):
    hall = Hall(2, rounds=1)
    hall.next_round()
    address = f"tournaments/{hall.tournament.key}/rounds/1/tables/1"
    call(client, "PUT", address, {"totals": [16, 9]})
    hall.on_phone(1, "call/", dispute="", note="")
    assert call(client, "PUT", address, {"totals": [16, 9]}).status_code == 200
    assert not hall.book.over


def test_the_public_learns_the_seed_only_at_the_end(client):
    program = Program(client, 2, rounds=1, seed=7)
    program("PUT", "/rounds/1")
    assert "seed" not in program.export("public_key")["settings"]
    program("PUT", "/rounds/1/tables/1", {"totals": [16, 9]})
    assert program.export("public_key")["settings"]["seed"] == 7


def test_nobody_sits_out_a_knockout(client):
    reply = Program(client, system="knockout")("PATCH", "/entrants/1", {"sits_out": [1]})
    assert [error["code"] for error in reply.json()["errors"]] == ["sits_out_knockout"]


def test_a_draft_cannot_follow_an_unfinished_round(client):
    program = Program(client)
    first = program("PUT", "/rounds/1").json()
    reply = call(client, "POST", "tournaments", program.export() | {"draft": first})
    assert [error["code"] for error in reply.json()["errors"]] == ["bad_round"]
