"""Each game, and Kasino's larger tables, through each job of the site."""

import html
import json
import re
from dataclasses import replace
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.templatetags.static import static

from referee import score_match
from referee.cards import ACES, Count
from referee.formats.tournaments import read_export, write_export
from referee.games import GAMES
from referee.games.game import Game
from referee.games.laws import COMMON_CHOICES
from referee.games.parts.awards import Awards, Majority, PointCards
from referee.games.parts.ending import EndingRule, target
from referee.games.parts.pack import Pack
from referee.games.parts.takes import MUST_CAPTURE, Takes
from referee.games.parts.values import Values
from referee.games.rules import Rules
from referee.score.piles import tally
from referee.score.sweeps import standing
from referee.simulation import simulate_deal
from referee.tournaments.records import Settings
from scoring.matches.line_ups import players_in
from scoring.matches.models import Match
from scoring.tournaments import demo, exports
from scoring.wording.games import GAME_WORDS, GameWords
from tests.scoring.disputes.test_follow import at_the_end, played_out
from tests.scoring.helpers import agreeing, book_of, pile_fields, text_of

TABLES = [
    *((game, "pairs", {}) for game in GAMES),
    ("swedish-kasino", "3", {"big_values": "true"}),
    ("cassino", "3", {"sweeps": "count"}),
    ("kasino", "2", {"packs": 2}),
    ("kasino", "5", {"builds": "true"}),
    ("kasino", "6", {"packs": 2, "builds": "true"}),
    ("kasino", "three-pairs", {"packs": 2, "extra_spades": "true"}),
]
PAGES = [
    *("", "more/", "deals/", "deals/1/", "deals/1/edit/", "deals/1/edit/?plain=on"),
    *("history/", "print/", "players/", "rules/", "deals/1/adjust/", "date/"),
]
each_table = pytest.mark.parametrize(("game", "line_up", "options"), TABLES, ids=str)


def start(client, game, line_up, options):
    fields = {f"{game}-{name}": value for name, value in options.items()}
    fields |= {f"name{n}": f"Player {n}" for n in range(1, players_in(line_up) + 1)}
    response = client.post("/", {"token": "t", "game": game, "line_up": line_up, **fields})
    assert response.status_code == 302, text_of(response)
    return Match.objects.get(key=response.url.split("/")[2])


def dealt(match, seed):
    book = book_of(match)
    return simulate_deal(book.rules, len(book.seats), len(book.sides), 1, Random(seed))


def points_of(match, deal):
    return score_match(replace(book_of(match).record, deals=(deal,))).totals


def tapped(name, pile, rules):
    counted = tally(pile, rules)
    counts = {f"{name}-{count}": count.of(pile) for count in rules.awards.counts}
    return {f"{name}-given": "tokens", f"{name}-points": counted.point_cards, **counts}


def besides_piles(deal, rules):
    sweeps = standing(deal.sweeps, rules, len(deal.piles))
    last = {"last_capture": deal.last_capture} if rules.scores_last_capture else {}
    return {f"sweeps-{side}": count for side, count in enumerate(sweeps)} | last


def pad_fields(deal, rules, whole=False):
    fields = besides_piles(deal, rules)
    for side, pile in enumerate(deal.piles[:-1]):
        listed = {f"pile{side}-given": "whole", f"pile{side}-listed": pile}
        fields |= listed if whole else tapped(f"pile{side}", pile, rules)
    return fields


@each_table
def test_a_deal_is_entered_corrected_exported_and_imported(client, game, line_up, options):
    match = start(client, game, line_up, options)
    rules, path = book_of(match).rules, f"/m/{match.key}/"
    wrong, right = dealt(match, 1), dealt(match, 2)
    client.post(path + "deals/1/save/", {"token": "a", **pad_fields(wrong, rules)})
    assert book_of(match).score.totals == points_of(match, wrong)
    mended = {"token": "b", "replaces": book_of(match).entries[0].pk}
    agreeing(client, path + "deals/1/save/", mended | pad_fields(right, rules, whole=True))
    assert book_of(match).score.totals == points_of(match, right) != points_of(match, wrong)

    for language in ("en", "lt", "fi"):
        for page in PAGES:
            reply = client.get(path + page, headers={"accept-language": language})
            assert (reply.status_code, "%(" in reply.text) == (200, False), page
    file = SimpleUploadedFile("match.json", client.get(path + "record.json").content)
    copy = Match.objects.get(key=client.post("/import/", {"file": file}).url.split("/")[2])
    assert book_of(copy).record == book_of(match).record


@each_table
def test_each_side_hands_in_its_own_pile(client, game, line_up, options):
    match = start(client, game, line_up, options)
    rules, deal, path = book_of(match).rules, dealt(match, 3), f"/m/{match.key}/deals/1/together/"
    for side, pile in enumerate(deal.piles):
        own = {"kind": "own", "token": f"t{side}", "side": side, **tapped("own", pile, rules)}
        saved = client.post(f"/m/{match.key}/deals/1/save/", own | besides_piles(deal, rules))
        assert saved.status_code == 302
    save = re.search(r'name="fingerprint"\s+value="(.*?)"', client.get(path).text)[1]
    client.post(path, {"fingerprint": save})
    assert book_of(match).score.totals == points_of(match, deal)


@each_table
@pytest.mark.parametrize("follow", [at_the_end, pytest.param(played_out, marks=pytest.mark.slow)])
def test_a_deal_is_followed_and_stepped_through(client, game, line_up, options, follow):
    match = start(client, game, line_up, options)
    follower, deal, *_ = follow(client, match)
    follower.post("enter/")
    assert book_of(match).deal(1).moves == deal.moves
    assert book_of(match).score.totals == points_of(match, deal)
    page = client.get(f"/m/{match.key}/deals/1/moves/?step={len(deal.moves)}")
    assert (page.context["step"], page.context["objection"]) == (len(deal.moves), "")


@each_table
def test_the_match_opens_its_own_rulebook(client, game, line_up, options):
    match = start(client, game, line_up, options)
    link = re.search(r'href="(/rules/[^"]+)', client.get(f"/m/{match.key}/more/").text)[1]
    page, book = client.get(html.unescape(link)), book_of(match)
    assert page.context["book"].rules == book.rules
    assert f"lay {book.face_up} face up" in text_of(page)


@pytest.mark.parametrize(
    ("game", "options"), [*((game, {}) for game in GAMES), ("kasino", {"packs": 2, "builds": True})]
)
def test_a_tournament_is_played_and_exported(game, options):
    settings = Settings(rules=GAMES[game].rules(options | {"target": 12}, 2), rounds=2)
    written = json.loads(exports.export_of(demo.play(settings, 4)).content)
    assert sum(line["wins"] for line in written["standings"]) == 4
    assert write_export(read_export(written)) == written


@pytest.mark.parametrize("game", GAMES)
def test_the_usual_target_is_not_typed_in_for_the_table(client, game):
    assert f'name="{game}-target" value=""' in client.get("/").text


def test_five_cannot_start_a_game_for_four(client):
    names = {f"name{n}": f"Player {n}" for n in range(1, 6)}
    page = client.post("/", {"token": "t", "game": "cassino", "line_up": "5", **names})
    assert (page.status_code, "Cassino is for at most 4" in text_of(page)) == (400, True)


def test_the_start_form_has_a_style_for_every_game(client):
    styles = b"".join(client.get(static("css/start.css"))).decode()
    assert all(
        f".game--{n} :checked, .game--{n}:checked)) .start__rules--{n}" in styles
        for n in range(len(GAMES))
    )


def aces_parts(chosen, sides):
    return Rules(
        game="aces",
        options=chosen,
        pack=Pack(),
        values=Values(faces=True, aces_either=True),
        takes=Takes(must_capture=chosen["must_capture"]),
        awards=Awards.of(PointCards(dict.fromkeys(ACES, 2)), Majority(Count.CARDS, 5)),
        ending=EndingRule(chosen["target"]),
        choices=COMMON_CHOICES,
    )


def test_a_game_that_is_only_a_choice_of_parts(client, monkeypatch):
    monkeypatch.setitem(GAMES, "aces", Game("aces", (target(9), MUST_CAPTURE), aces_parts))
    monkeypatch.setitem(GAME_WORDS, "aces", GameWords("Aces", "Made up", ("AS", "AH", "AD")))
    assert "Aces Made up" in text_of(client.get("/"))
    path = f"/m/{start(client, 'aces', '2', {'must_capture': 'true'}).key}/"

    pad = client.get(path + "deals/1/enter/?plain=on").text
    assert re.findall(r'name="pile0-points" value="(\w+)"', pad) == list(ACES)
    assert ("pile0-cards" in pad, "-spades" in pad, "sweeps-0" in pad) == (True, False, False)
    pile = {"token": "a", **pile_fields(0, 30, "", "AS AD AC")}
    board = text_of(client.post(path + "deals/1/save/", pile, follow=True))
    assert all(words in board for words in ("Aces to 9", "Player 1 wins", "11 Player 1 2 Player 2"))

    question = client.get(path + "ask/").url
    assert "Yes" in text_of(client.get(question + "&play=AS&take=AH,9C,5D"))
    assert "may not be trailed" in text_of(client.get(question + "&play=8D&table=7C,AH"))
    rulebook = text_of(client.get("/rules/?game=aces"))
    assert "The pile with most cards scores 5." in rulebook
    assert "An ace is 1 or 14" in rulebook
    assert "Most spades" not in rulebook
