import html
import re

import pytest
from django.test import Client

from referee.games.mishaps import Mishap, Remedy
from scoring.matches import services
from scoring.wording.mishaps import MISHAPS, REMEDIES
from tests.records import TEN_NIL
from tests.scoring.helpers import book_of, stored, text_of
from tests.scoring.tournaments.hall import Hall


def links_on(page):
    found = re.findall(r'<a [^>]*href="([^"]+)"[^>]*>(.*?)</a>', page.text, re.DOTALL)
    return {
        html.unescape(re.sub("<.*?>", "", text)).strip(): html.unescape(to) for to, text in found
    }


def answer(client, start, mishap):
    """In two taps from the referee's page."""
    listing = client.get(links_on(client.get(start, follow=True))["Something went wrong"])
    return client.get(links_on(listing)[str(MISHAPS[mishap])])


def test_everything_has_its_words():
    assert (set(MISHAPS), set(REMEDIES)) == (set(Mishap), set(Remedy))


@pytest.mark.parametrize(
    ("query", "mishap", "words"),
    [
        ("", Mishap.MISDEAL, "The same dealer shuffles and deals. Nothing is scored."),
        ("", Mishap.WRONG_HAND, "If you cannot, deal again."),
        ("", Mishap.OUT_OF_TURN, "goes back to the hand. In pairs, the other side may ask"),
        ("", Mishap.WRONG_CAPTURE, "go back on the table. The played card stays there too."),
        ("", Mishap.WRONG_CAPTURE_LATE, "The capture stands."),
        ("", Mishap.OVERLOOKED, "The cards stay on the table."),
        ("&must_capture=true", Mishap.OVERLOOKED, "Make the capture now."),
        ("", Mishap.FALSE_BUILD, "loses 1 point. The build falls into loose cards."),
        ("", Mishap.WRONG_PILES, "play that deal again. Earlier deals stand."),
        ("", Mishap.WRONG_SCORE, "if all sides agree"),
    ],
)
def test_each_has_one_customary_answer_which_is_in_the_rulebook_too(client, query, mishap, words):
    page = text_of(answer(client, f"/ask/?game=karusele{query}&play=7D&take=7C", mishap))
    assert words in page
    assert "customary This is not the game's own rule" in page
    assert words in text_of(client.get(f"/rules/?game=karusele{query}"))


def test_a_game_without_builds_has_no_false_build(client):
    assert "A build without" not in text_of(client.get("/ask/mishaps/?game=kasino"))
    assert client.get("/ask/mishaps/false-build/?game=kasino").status_code == 404


def test_every_button_of_a_match_leads_to_a_page(client):
    for deals in ([], [TEN_NIL], [TEN_NIL, {"points": [1, 2]}], [TEN_NIL] * 2):
        match = stored(deals=deals, builds=True)
        for mishap in Mishap:
            for address in links_on(answer(client, f"/m/{match.key}/ask/", mishap)).values():
                assert client.get(address).status_code == 200, (mishap, address)


def test_the_buttons_adjust_correct_and_name_the_dealer(client):
    match = stored(deals=[TEN_NIL], builds=True)
    start, deals = f"/m/{match.key}/ask/", f"/m/{match.key}/deals"
    penalty = links_on(answer(client, start, Mishap.FALSE_BUILD))
    assert penalty["Eero −1"] == f"{deals}/2/enter/#deal=next&adjust=-1&side=1"
    assert penalty["Adjust deal 1 instead"] == f"{deals}/1/adjust/"
    assert (
        links_on(answer(client, start, Mishap.WRONG_SCORE))["Correct deal 1"] == f"{deals}/1/edit/"
    )
    assert (
        links_on(answer(client, start, Mishap.WRONG_PILES))["Score deal 2"] == f"{deals}/2/enter/"
    )
    assert "Dealer: Eero" in text_of(answer(client, start, Mishap.MISDEAL))


def test_a_watcher_and_a_stranger_get_the_answer_and_no_key(client):
    match = stored(deals=[TEN_NIL])
    page = answer(client, f"/m/{match.watch_key}/ask/", Mishap.WRONG_SCORE)
    assert ("Correct it." in text_of(page), match.key in page.text) == (True, False)
    assert "/m/" not in Client().get(f"/ask/mishaps/wrong-score/?match={match.pk}").text


def test_the_answer_follows_a_change_of_the_matchs_rules(client):
    match = stored()
    client.get(f"/m/{match.key}/ask/")
    services.change_rules(match, book_of(stored(must_capture=True)).rules, False, {})
    page = client.get(f"/ask/mishaps/overlooked/?game=kasino&match={match.pk}")
    assert "Make the capture now." in text_of(page)


def test_a_followed_deal_is_mended_in_its_moves(client):
    match = stored(builds=True)
    client.post(f"/m/{match.key}/follow/opening/", {"table": "2H,5C,KD,4S"})
    page = answer(client, f"/m/{match.key}/ask/", Mishap.FALSE_BUILD)
    assert "Once it is saved, come back here" in text_of(page)
    assert "Mend the moves" in links_on(page)
    stop = links_on(answer(client, f"/m/{match.key}/ask/", Mishap.MISDEAL))[
        "Stop following this deal"
    ]
    assert '<details id="stop" open>' in client.get(stop).text


def test_in_a_tournament_the_organiser_is_called(client):
    hall = Hall()
    hall.next_round()
    key = hall.table(1).match.key
    for mishap in (Mishap.MISDEAL, Mishap.WRONG_SCORE):
        page = answer(client, f"/m/{key}/ask/", mishap)
        assert links_on(page)["Call the organiser"] == f"/m/{key}/call/"
    assert "The organiser decides." in text_of(page)
