import pytest

from scoring.matches.models import Match
from tests.records import CARDS_TIED, TEN_NIL, THREE_SEVEN, cases, claim, deal, pile, record
from tests.scoring.helpers import book_of, call, deals_of, stored


def put(client, match, number, data, revision=None):
    headers = {} if revision is None else {"If-Match": f'"{revision}"'}
    return call(client, "PUT", f"matches/{match.key}/deals/{number}", data, **headers)


def delete(client, match, number, revision):
    return call(client, "DELETE", f"matches/{match.key}/deals/{number}", **{"If-Match": revision})


def test_score_lists_each_award(client):
    reply = call(client, "POST", "score", record(deals=[CARDS_TIED])).json()
    assert reply["totals"] == [3, 6]
    assert reply["deals"][0]["awards"][-2:] == [
        {"award": "most_cards", "outcome": "carried", "sides": [0, 1], "points": 0}
        | {"count": 26, "pot": 1},
        {"award": "most_spades", "outcome": "won", "sides": [0], "points": 2, "count": 7},
    ]


@pytest.mark.parametrize("case", cases("impossible-matches"))
@pytest.mark.parametrize("path", ["score", "matches"])
def test_an_impossible_match_is_refused(client, path, case):
    response = call(client, "POST", path, case["request"])
    assert response.status_code == 400
    assert set(response.json()["errors"][0]) == {"code", "path", "message"}
    assert not Match.objects.exists()


def test_faults_are_named_in_the_players_terms(client):
    bad = deal(pile(26, 6, "AS AH AD AC 2S 10D"), pile(26, 6, "AH"))
    errors = call(client, "POST", "score", record(deals=[bad])).json()["errors"]
    assert [(error["path"], error["message"]) for error in errors] == [
        ("deals[0].piles", "The ace of hearts is in two piles: Aino and Eero."),
        ("deals[0].piles", "These piles hold 12 spades; one is missing."),
    ]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("POST", "score", b"{", 400, "not_json"),
        ("POST", "score", b'{"\\ud800": "\\ud800"}', 400, "unknown_field"),
        ("POST", "score", b" " * (2**20 + 1), 413, "body_too_large"),
        ("GET", "score", None, 405, "wrong_method"),
        ("GET", "matches/nothing", None, 404, "not_found"),
        ("GET", "matches/" + "a" * 22, None, 404, "not_found"),
    ],
    ids=lambda value: value[:12] if isinstance(value, bytes) else None,
)
def test_every_refusal_is_json(client, method, path, body, status, code):
    response = call(client, method, path, body)
    assert (response.status_code, response.json()["errors"][0]["code"]) == (status, code)


def test_the_watch_key_reads_but_never_writes_or_shows_the_other(client):
    links = call(client, "POST", "matches", record(deals=[TEN_NIL])).json()
    assert links["watch_url"] == f"http://testserver/m/{links['watch_key']}/"
    watched = call(client, "GET", f"matches/{links['watch_key']}")
    assert watched.json() == call(client, "GET", f"matches/{links['key']}").json()
    assert links["key"] not in watched.text
    for method in ("PUT", "DELETE"):
        path = f"matches/{links['watch_key']}/deals/1"
        assert call(client, method, path, TEN_NIL, **{"If-Match": '"1"'}).status_code == 403


def test_put_adds_the_next_deal_once(client):
    match = stored()
    from_the_other_side = deal(None, pile(22, 5))
    sent = [(1, TEN_NIL), (1, TEN_NIL), (1, from_the_other_side), (1, THREE_SEVEN), (3, TEN_NIL)]
    assert [put(client, match, *each).status_code for each in sent] == [201, 200, 200, 409, 409]
    assert deals_of(match) == [TEN_NIL]


@pytest.mark.parametrize("other", [TEN_NIL | {"sweeps": [0]}, claim(0, 30, 8, "AS")])
def test_a_deal_that_differs_in_anything_is_another_deal(client, other):
    assert put(client, stored(deals=[TEN_NIL]), 1, other).status_code == 409


def test_an_impossible_deal_is_not_stored(client):
    match = stored()
    assert put(client, match, 1, deal(pile(4, 6), None)).json()["errors"][0]["path"] == "piles[0]"
    assert deals_of(match) == []


def test_a_correction_needs_the_present_revision(client):
    match = stored(deals=[TEN_NIL])
    corrected = put(client, match, 1, THREE_SEVEN, revision=1)
    assert (corrected.status_code, corrected["ETag"]) == (200, '"2"')
    assert put(client, match, 1, CARDS_TIED, revision=1).status_code == 412
    assert deals_of(match) == [THREE_SEVEN]


def test_delete_moves_later_deals_up(client):
    match = stored(deals=[TEN_NIL, THREE_SEVEN, CARDS_TIED], target=50)
    assert call(client, "DELETE", f"matches/{match.key}/deals/1").status_code == 428
    sent = [(1, 'W/"1"'), (1, '"1"'), (3, '"1"'), (3, '"2"'), (1, "junk")]
    statuses = [delete(client, match, *each).status_code for each in sent]
    assert statuses == [200, 412, 412, 404, 412]
    assert deals_of(match) == [THREE_SEVEN, CARDS_TIED]


def test_a_deal_that_is_read_changed_and_sent_back_is_corrected(client):
    match = stored()
    put(client, match, 1, TEN_NIL | {"id": "a"})
    for _ in range(2):  # the second is a retry
        reply = put(client, match, 1, THREE_SEVEN | {"id": "a"}, revision=2)
        assert (reply.status_code, reply.json()["revision"]) == (200, 3)
    assert deals_of(match) == [THREE_SEVEN]


def test_a_retry_never_undoes_a_correction_or_a_removal(client):
    match = stored()
    first, twin = TEN_NIL | {"id": "a"}, TEN_NIL | {"id": "b"}
    assert [put(client, match, 1, sent).status_code for sent in (first, twin)] == [201, 200]
    put(client, match, 1, THREE_SEVEN | {"id": "c"}, revision=2)
    assert put(client, match, 1, first).status_code == 200
    assert put(client, match, 1, THREE_SEVEN | {"id": "c"}, revision=2).status_code == 200
    assert deals_of(match) == [THREE_SEVEN]
    delete(client, match, 1, '"3"')
    assert [put(client, match, 1, sent).status_code for sent in (first, twin)] == [200, 200]
    assert (deals_of(match), book_of(match).match.revision) == ([], 4)


def test_a_match_holds_at_most_200_deals(client):
    response = put(client, stored(deals=[TEN_NIL] * 200), 201, TEN_NIL)
    assert response.json()["errors"][0]["message"] == "A match can hold at most 200 deals."


def test_the_standing_sweeps_are_the_same_deal_as_all_that_were_made(client):
    match = stored(deals=[TEN_NIL | {"sweeps": [0, 0, 1]}])
    path = f"matches/{match.key}/deals/1"
    assert call(client, "PUT", path, TEN_NIL | {"sweeps": [0]}).status_code == 200
    assert call(client, "PUT", path, TEN_NIL | {"sweeps": [1]}).status_code == 409


@pytest.mark.parametrize(
    ("header", "number", "status"),
    [
        ("*", 1, 200),
        ("*", 2, 412),
        ('"7", W/"1"', 1, 200),
        ('"x", 1', 1, 200),
        ('"7", "11"', 1, 412),
    ],
)
def test_if_match_takes_a_list_or_a_star(client, header, number, status):
    path = f"matches/{stored(deals=[TEN_NIL]).key}/deals/{number}"
    reply = call(client, "PUT", path, THREE_SEVEN, if_match=header)
    assert (reply.status_code, "errors" in reply.json()) == (status, status == 412)


def test_an_idempotency_key_stores_a_match_once(client):
    def post(key, **more):
        headers = {"Idempotency-Key": key}
        return client.post("/api/v1/matches", record(**more), "application/json", headers=headers)

    first = post("a" * 16).json()
    assert post("a" * 16).json() == first
    assert (
        len({first["key"], post("b" * 16).json()["key"], post("a" * 16, target=21).json()["key"]})
        == 3
    )
    assert post("a" * 15).json() != post("a" * 15).json()
    client.post(f"/m/{first['key']}/share/replace/")
    assert post("a" * 16).status_code == 409
