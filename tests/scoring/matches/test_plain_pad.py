"""Entering deals without scripts, sending only what the pages' own forms hold."""

import html
import re
from html.parser import HTMLParser

import pytest

from referee.cards import STANDARD_PACK
from tests.records import TEN_NIL, THREE_SEVEN, claim, deal, pile
from tests.scoring.helpers import book_of, deals_of, stored, text_of


class Page(HTMLParser):
    """The inputs of a page's first form, and the address that each of its buttons sends them to."""

    def __init__(self, client, response):
        super().__init__()
        self.client, self.response, self.text = client, response, text_of(response)
        self.inputs, self.buttons, self.action = [], {}, None
        self.feed(response.text.partition("</form>")[0])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.action = attrs.get("action")
        elif tag == "input":
            self.inputs.append(attrs)
        elif tag == "button":
            self.button_action = attrs.get("formaction", self.action)

    def handle_data(self, data):
        if self.lasttag == "button" and data.strip():
            self.buttons[data.strip()] = self.button_action

    def tick(self, name, *values):
        """These, and no others of that name."""
        boxes = [box for box in self.inputs if box["name"] == name]
        assert set(map(str, values)) <= {box["value"] for box in boxes}
        for box in boxes:
            box.pop("checked", None)
            if box["value"] in map(str, values):
                box["checked"] = None

    def type(self, name, text):
        [box] = [box for box in self.inputs if box["name"] == name]
        box["value"] = str(text)

    def fields(self):
        sent = {}
        for box in self.inputs:
            if box["type"] not in ("checkbox", "radio") or "checked" in box:
                sent.setdefault(box["name"], []).append(box.get("value", ""))
        del sent["csrfmiddlewaretoken"]
        return sent

    def press(self, label):
        return Page(self.client, self.client.post(self.buttons[label], self.fields(), follow=True))

    def follow(self, label):
        address = re.search(f'href="([^"]*)">{label}', self.response.text)[1]
        return Page(self.client, self.client.get(html.unescape(address)))

    def save(self):
        return self.press("Show the points").press("Save the deal")


def pad(client, match, path="1/enter/"):
    """Where a browser without scripts is sent on to."""
    address = f"/m/{match.key}/deals/{path}"
    query = re.search(r'<noscript><meta [^>]*url=([^"]*)"', client.get(address).text)[1]
    return Page(client, client.get(address.partition("?")[0] + html.unescape(query)))


def by_eye(page, cards=(1,), spades=(1,)):
    page.tick("pile0-points", "AS", "10D")
    page.tick("most-cards", *cards)
    page.tick("most-spades", *spades)
    return page


def test_a_deal_is_shown_before_it_is_saved(client):
    match = stored()
    page = by_eye(pad(client, match))
    page.type("sweeps-1", 1)
    points = page.press("Show the points")
    assert "Is this right?" in points.text
    assert deals_of(match) == []
    points.press("Save the deal")
    assert book_of(match).score.totals == (3, 8)


def test_a_tie_is_a_tick_for_each_side(client):
    match = stored()
    by_eye(pad(client, match), cards=(0, 1)).save()
    score = book_of(match).score
    assert (score.totals, score.carry.cards) == ((3, 6), 1)


def test_counts_win_over_the_ticks(client):
    match = stored()
    page = by_eye(pad(client, match), cards=(0,), spades=(0,))
    page.type("pile0-cards", 20)
    page.type("pile0-spades", 4)
    page.save()
    assert deals_of(match) == [THREE_SEVEN]


def test_with_three_sides_the_last_pile_is_the_rest(client):
    match = stored(sides=3)
    page = by_eye(pad(client, match), cards=(2,))
    page.tick("pile1-points", "2S")
    assert "pile2-given" not in page.fields()
    page.save()
    assert book_of(match).score.totals == (3, 3, 4)


def test_a_whole_pile(client):
    match, cards = stored(), list(STANDARD_PACK[:20])
    page = pad(client, match).follow("Tap every card of the pile")
    page.tick("pile0-listed", *cards)
    page.save()
    assert set(deals_of(match)[0]["piles"][0]) == set(cards)


def test_typed_points(client):
    match = stored()
    page = pad(client, match).follow("Type the points")
    page.type("typed-0", 4)
    page.type("typed-1", 6)
    page.save()
    assert deals_of(match) == [{"points": [4, 6]}]


def test_a_claim_can_be_saved_only_once_it_holds(client):
    match = stored(deals=[TEN_NIL])
    page = pad(client, match, "2/claim/")
    page.tick("claim-points", "AS", "AH")
    page.type("claim-cards", 12)
    page.type("claim-spades", 7)
    short = page.press("Show the points")
    assert "The claim is 2 points short." in short.text
    assert "Save the deal" not in short.buttons
    page = short.press("Change it")
    page.tick("claim-points", "AS", "AH", "10D")
    assert "Aino wins!" in page.save().text


def test_own_piles_are_handed_in_at_once(client):
    match = stored()
    page = pad(client, match, "1/together/side/?side=1")
    page.tick("own-points", "AS")
    page.type("own-cards", 20)
    page.type("own-spades", 4)
    page.press("Hand in this pile")
    assert book_of(match).own_piles().handed_in.keys() == {1}


def test_a_correction_opens_with_the_deal_and_replaces_it(client):
    match = stored(deals=[THREE_SEVEN, TEN_NIL])
    page = pad(client, match, "1/edit/")
    assert page.fields()["pile0-points"] == ["AS", "10D"]
    page.type("pile0-cards", 27)
    assert "Deal 1 is corrected." in page.save().text
    assert deals_of(match) == [deal(pile(27, 4, "AS 10D"), None), TEN_NIL]


@pytest.mark.parametrize(
    "entered",
    [
        deal(None, {"point_cards": ["AS"]}, most={"cards": [0, 1], "spades": [1]}, sweeps=[1]),
        deal(pile(20, 4, "AS 10D"), pile(32, 9, "AH AD AC 2S")),
        deal(list(STANDARD_PACK[:9]), None),
        claim(1, 10, 2, "AH", sweeps=[1]),
        {"points": [4, 5], "carry": {"cards": 1}},
    ],
    ids=["by eye", "checked", "whole", "claim", "typed"],
)
def test_a_correction_left_untouched_changes_nothing(client, entered):
    match = stored(deals=[entered])
    pad(client, match, "1/edit/").save()
    assert book_of(match).match.revision == 1


@pytest.mark.parametrize(
    ("spades", "reason"),
    [
        ("0", "holds the ace of spades"),
        ("many", "Spades (Aino): type a whole number"),
        ("", "Say who has the most spades"),
    ],
)
def test_an_error_keeps_what_was_entered(client, spades, reason):
    page = by_eye(pad(client, stored()), spades=())
    page.type("pile0-spades", spades)
    page.type("sweeps-1", 2)
    again = page.press("Show the points")
    assert again.response.status_code == 400
    assert reason in again.text
    assert again.fields() == page.fields()


def test_changing_it_returns_to_the_pad_as_it_was_left(client):
    page = by_eye(pad(client, stored(last_capture_point=True)), cards=(0, 1))
    page.tick("last_capture", 1)
    page.type("sweeps-0", 2)
    assert page.press("Show the points").press("Change it").fields() == page.fields()
