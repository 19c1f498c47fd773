import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.records import CARDS_TIED, TEN_NIL, THREE_SEVEN, claim, deal, pile
from tests.scoring.helpers import call, stored, text_of


def page(client, match, path=""):
    return text_of(client.get(f"/m/{match.key}/{path}"))


def test_it_says_how_far_who_deals_and_what_waits(client):
    match = stored(deals=[CARDS_TIED], must_capture=True)
    text = page(client, match)
    assert "Aino 3 13 to go" in text
    assert "Eero deals, 4 cards face up" in text
    assert "Cards were tied: worth 2 next deal." in text
    why = page(client, match, "deals/1/")
    assert "26 cards each, so it carries: most cards is worth 2 next deal." in why
    assert "A card that can capture must capture" in page(client, match, "more/")


@pytest.mark.parametrize(
    ("deals", "rules", "sentence"),
    [
        ([CARDS_TIED, TEN_NIL], {}, "Most cards, with 30. That includes 1 from the pot. 2"),
        ([CARDS_TIED], {"ties": "drop"}, "26 cards each, so nobody scores most cards."),
        (
            [deal(pile(28, 6), None)],
            {"game": "karusele"},
            "28 cards each, so most cards is shared.",
        ),
        ([TEN_NIL | {"sweeps": [0, 0, 1]}], {}, "1 sweep. 1 1 sweep knocked down"),
        ([TEN_NIL | {"sweeps": [0]}], {"sweeps_stop_at": 0}, "1 sweep, but sweeps stop scoring"),
        ([TEN_NIL], {"extra_spades": True}, "1 spade beyond the first 7."),
        ([claim(0, 9, 1, "AS")], {}, "The claim is 15 points short."),
        ([TEN_NIL] * 3, {}, "already won, so this deal is not counted"),
    ],
)
def test_a_deal_is_explained_in_sentences(client, deals, rules, sentence):
    assert sentence in page(client, stored(deals=deals, **rules), f"deals/{len(deals)}/")


def test_the_end_shows_the_count_out_step_by_step(client):
    match = stored(deals=[TEN_NIL, THREE_SEVEN, THREE_SEVEN | {"sweeps": [1, 1]}])
    told = "Aino wins! 16 Aino 16 Eero Both sides reached 16 in the same deal, and counted out."
    assert told in page(client, match)
    for path in ("deals/", "deals/3/"):
        assert "Before the deal 13 7 Point cards and sweeps 16 out 13" in page(client, match, path)


def test_names_stay_text(client):
    match = stored(deals=[TEN_NIL], sides=[["<i>&amp;"], ['"%(x)s']])
    call(client, "PUT", f"matches/{match.key}/deals/2", TEN_NIL)
    for path in (
        *("", "more/", "deals/", "deals/1/", "deals/1/edit/", "deals/1/edit/?plain=on"),
        *("history/", "players/", "print/", "delete/"),
    ):
        markup = client.get(f"/m/{match.key}/{path}").text
        assert "<i>" not in markup
        assert "&lt;i&gt;&amp;amp;" in markup


@pytest.mark.parametrize(("method", "path"), [("GET", ""), ("POST", "deals/2/preview/")])
def test_queries_do_not_grow_with_the_deals(client, method, path):
    counts = []
    client.get("/")  # a phone's very first request stores no bookmark
    for deals in (1, 30):
        match = stored(deals=[CARDS_TIED] * deals, target=1000)
        with CaptureQueriesContext(connection) as queries:
            assert client.generic(method, f"/m/{match.key}/{path}").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
