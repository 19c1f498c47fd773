"""Every form, call and reader, given sound input with a few parts spoiled."""

import copy
import json
from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from referee import Refused
from scoring.disputes.models import FollowedDeal
from scoring.sheets.choices import likeliest
from scoring.sheets.files import sheets_of_file
from scoring.tournaments.forms.lists import entrant_reader
from tests.positions import dispute, move
from tests.records import TEN_NIL, claim, record
from tests.scoring.clubs.circle import Circle
from tests.scoring.clubs.moving import Import
from tests.scoring.helpers import call, pile_fields, stored
from tests.scoring.sheets.test_results import SHEETS
from tests.scoring.sheets.workbooks import workbook
from tests.scoring.tournaments.hall import SETTINGS, Hall

TEXTS = [
    *("", " ", "0", "1", "2", "3", "-1", "1.5", "1e999", "nan", "9" * 30, "9" * 5000, "40000", "٣"),
    *("on", "\0", "a\0b", "\u202e", "x" * 300, "<b>", "%s%(a)s{0}", "[[]]", "AS", "J20", "10D,10D"),
    "a/" * 400 + "b",
]
VALUES = [*TEXTS, None, True, 0, 1, 3, -1, 2**70, 1.5, [], {}, [[]], [None], {"a": 1}, "\ud800"]


def stored_rows():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


def spoiled(document, random):
    document = copy.deepcopy(document)
    places = []

    def collect(holder):
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            if isinstance(holder[key], dict | list):
                collect(holder[key])

    collect(document)
    holder, key = random.choice(places)
    other, other_key = random.choice(places)
    if random.random() < 0.15:
        del holder[key]
    else:
        holder[key] = copy.deepcopy(
            other[other_key] if random.random() < 0.2 else random.choice(VALUES)
        )
    return document


def holds_up(send, then=None):
    """Never a 500, and a refusal stores nothing. Each try begins from the same data."""
    with transaction.atomic():
        before, response = stored_rows(), send()
        assert response.status_code < 500
        assert response.status_code < 400 or stored_rows() == before
        if then and response.status_code < 400:
            then(response)
        transaction.set_rollback(True)


CALLS = {
    "score": record(
        deals=[
            TEN_NIL | {"sweeps": [0], "id": "a"},
            claim(0, 9, 2, "AS"),
            {"points": [1, -2], "carry": {"cards": 1}, "at": "2026-12-24T18:20:00Z"},
            {"piles": [{"point_cards": ["AS"]}, None], "most": {"cards": [0, 1], "spades": [1]}},
        ],
        max_deals=3,
    )
    | {"start_totals": [1, 2], "started": "2026-12-24T18:05:00Z"},
    "matches": record("karusele", [TEN_NIL | {"table": ["2H"], "moves": [move("2C takes 2H")]}]),
    "ruling": dispute("AD builds 2H 5C", hand="AD 8S", theirs="4D 5S"),
    "captures": dispute("7D takes 2H 5C", mine="4D 3S") | {"play": "7D"},
    "replay": {
        **{"rules": {"game": "kasino"}, "players": 4, "pairs": True},
        **{"table": ["2H", "5C", "KD", "3S"], "moves": [move("7D takes 2H 5C"), move("4C")]},
    },
}


@pytest.mark.parametrize(
    "name", ["deal", *(pytest.param(name, marks=pytest.mark.slow) for name in CALLS)]
)
def test_api_calls(client, name):
    random = Random(name)
    method, path = ("POST", name) if name in CALLS else ("PUT", f"matches/{stored().key}/deals/1")
    sound = CALLS.get(name, TEN_NIL | {"id": "a", "sweeps": [0]})
    assert call(client, method, path, sound).status_code < 300

    def opens(response):
        assert name != "matches" or client.get(response.json()["url"]).status_code == 200

    for body in (
        *(spoiled(sound, random) for _ in range(120)),
        b"[" * 100_000,
        b'"\xff"',
        b"1e999",
    ):
        holds_up(lambda body=body: call(client, method, path, body), opens)


@pytest.mark.slow
def test_a_tournament_that_is_accepted_can_be_opened_and_carried_on(client):
    hall, random = Hall(5, rounds=1, cut=3, third_place="on"), Random(1)
    hall.next_round()
    hall.score(1, TEN_NIL, TEN_NIL)
    hall.confirm_at_table(1)
    hall.type_result(2, None, "")
    hall.post("entrants/2/penalty/", points=1, reason="Late")
    hall.next_round()
    hall.finish_round()
    sound = json.loads(hall.get("tournament.json").content)
    sound["log"] = sound["log"][-2:]

    def opens(response):
        for path in ("", "standings/", "cross-table/", "bracket/", "log/", "tournament.json"):
            assert client.get(response.url + path).status_code == 200
        assert client.post(response.url + "rounds/3/draw/", follow=True).status_code == 200

    for _ in range(150):
        file = SimpleUploadedFile("cup.json", json.dumps(spoiled(sound, random)).encode())
        holds_up(lambda file=file: client.post("/tournaments/import/", {"file": file}), opens)


def every_form(client):
    match, hall, drawn = stored(deals=[TEN_NIL]), Hall(cut=2), Hall(system="knockout")
    hall.next_round()
    hall.score(1, TEN_NIL, TEN_NIL)
    drawn.post("rounds/1/draw/")
    m, t, table = f"/m/{match.key}/", hall.path, f"/m/{hall.table(1).match.key}/"
    client.post(m + "follow/opening/", {"table": ["2H", "5C", "KD", "3S"]})
    version, entry = FollowedDeal.objects.get().version, match.entries.get().pk
    piles = {"token": "t", "kind": "piles", "side": 0, "sweeps-0": 1, **pile_fields(0, 30, 8, "AS")}
    typed = {"way": "typed", "typed-0": 3, "typed-1": 7, "carry-cards": 1}
    claimed = {"kind": "claim", "side": 0, **pile_fields("claim", 9, 2)}
    own = {"kind": "own", "side": 0, "last_capture": 0, "rest": "", **pile_fields("own", 9, 2)}
    totals = {f"total{e}": 9 + e for e in hall.table(2).table.entrants}
    totals |= hall.shown("rounds/1/tables/2/result/")
    start = {"game": "kasino", "line_up": 2, "name1": "A", "name2": "B", "first_dealer": 1}
    seats = {"name0": "A", "name1": "B", "seat0": 1, "seat1": 0, "first_dealer": 0, "was": ""}
    circle = Circle()
    circle.play(1, guests="Mary")
    asked = Import(circle, "Date;Winner;Loser|;Aino;Eeron|3/2;Ona;Eero")
    answers = {f"answer-{key}": "" for key in ("order-loose", "year", "day", "game", "winner-1")}
    c, paper = circle.path, {"members": [1, 2], "game": "kasino", "date": "2026-01-02"}
    playing = circle.begin_evening(5)[1]
    circle.leaves(playing.sides[0][0])
    row = {f"m{playing.pk}-{name}": "16" for name in ("was", "shown", "total0", "total1", "winner")}
    return {
        c + "evening/present/": {"here": 1, "shown": 2, "guests": "Mo", "members": "Ilona"},
        c + "evening/game/": {"game": "kasino", "way": "pairs", "tables": 2},
        c + "evening/start/": {"mark": "a", "table": 1},
        c + "evening/end/": {"evening": 1},
        c + "evening/results/": row,
        c + f"evening/empty-seat/{playing.pk}/": {"substitute": "1:2"},
        c + "league/best-evenings/": {"best": 3},
        c + "settings/": {"name": "X", "season_starts": 9, "time_zone": "UTC"},
        c + "settings/time-zone/": {"zone": "UTC"},
        c + "settings/member-link/": {"seen": "a"},
        c + "paper/": paper | {"total0": 16, "total1": 3, "winner": 0},
        c + "import/": {"text": "2.3.2024;Aino;Eero;16;9"},
        c + "import/?answers": asked.fields(**answers),
        c + "import/?columns": asked.send(columns="").fields(column0="date", row=1, start=0),
        c + "guests/claim/": {"name": "Mary", "member": 2},
        c + "guests/disown/": {"name": "Mary", "member": 2},
        c + "members/1/rename/": {"name": "Aina"},
        c + "members/3/merge/": {"other": 4},
        c + "members/3/separate/": {"other": 4},
        "/": start | {"token": "t", "kasino-target": 11, "start1": 5},
        "/language/": {"language": "en", "next": "/"},
        m + "deals/2/save/": piles,
        m + "deals/2/save/?slip": piles | {"version": 2, "waited": 9, "over": "a", "seen": 0},
        m + "deals/2/save/?converted": piles | {"first_sent": "token=t&pile0-cards=30"},
        m + "deals/2/save/?typed": typed,
        m + "deals/2/save/?by-eye": {"most-cards": 0, "most-spades": 1, "pile0-given": "tokens"},
        m + "deals/2/save/?whole": {"pile0-given": "whole", "pile0-listed": "3S"},
        m + "deals/2/save/?claim": claimed,
        m + "deals/2/save/?own": own,
        m + "deals/1/save/": piles | {"replaces": entry},
        m + "deals/2/preview/": piles | {"way": "", "most-cards": 0},
        m + "deals/2/preview/?own": own,
        m + "deals/1/preview/": {"replaces": entry, **typed},
        m + "deals/2/points/": piles | {"way": ""},
        m + "deals/2/points/?claim": claimed,
        m + "deals/2/change/": piles | {"way": "", "replaces": ""},
        m + "deals/2/change/?typed": typed,
        m + "withdraw/": {"token": "t", "version": 2},
        m + "totals/": {"start0": 5, "seen": 1, "go_ahead": 1},
        t + "rounds/1/tables/2/totals/": {"start0": 5, "seen": 1},
        m + "deals/1/remove/": {"entry": entry},
        m + "deals/2/together/": {"fingerprint": "a"},
        m + "players/": seats,
        m + "rules/": {"kasino-target": 11, "kasino-sweeps": "none", "kasino-sweeps_stop_at": 9},
        m + "follow/": {"version": version, "play": "7D", "action": "take", "picked": "2H,5C"},
        m + "follow/opening/": {"version": version, "table": "2H,5C,KD,4S"},
        m + "follow/mend/": {"version": version, "made": 0},
        m + "follow/undo/": {"version": version, "made": 0},
        m + "follow/redo/": {"version": version, "made": 0},
        m + "follow/enter/": {"version": version, "replaces": entry, "revision": 1},
        "/tournaments/new/": SETTINGS | {"rounds": 3, "cut": 4, "deals": 3, "minutes": 9},
        drawn.path + "settings/": SETTINGS | {"rounds": 3},
        drawn.path + "rounds/1/swap/": {
            "one": 1,
            "other": 2,
            "revision": drawn.tournament.revision,
        },
        drawn.path + "entrants/2/seed/": {"place": 1},
        t + "entrants/": {"text": "Aino\nEero"},
        t + "entrants/add/": {"entrants": '[["Aino"]]', "already": 4},
        t + "entrants/1/penalty/": {"points": 1, "reason": "Late", "token": "t"},
        t + "entrants/2/rename/": {"name1": "Aino", "from_round": 1, "asked": ""},
        t + "clock/": {"minutes": 5},
        t + "rounds/1/tables/2/result/": {"winner": "", "shown": hall.table(2, 1).mark, **totals},
        table + "confirm/": {"revision": 3},
        table + "call/": {"note": "Help", "dispute": ""},
    }


@pytest.mark.slow
def test_forms(client):
    random = Random(1)
    for path, sound in every_form(client).items():
        for name in sound:
            for text in ("\0", "9" * 30, *random.sample(TEXTS, 2)):
                fields = sound | {name: text}
                holds_up(lambda path=path, fields=fields: client.post(path, fields, follow=True))


@pytest.mark.slow
def test_addresses(client):
    match, hall, circle = stored(), Hall(), Circle()
    queries = {
        circle.path + "guests/": "page",
        circle.path + "log/": "page",
        circle.path: "by season game",
        circle.path + "matches/": "member night evening page",
        circle.path + "league/": "season",
        circle.path + "league/members/1/": "season",
        "/": "like game new",
        "/matches/": "page",
        "/ask/": "game play take hand theirs match players target pack own whole tap does "
        "holds picking picked build-value",
        "/ask/mishaps/out-of-turn/": "game players match",
        "/learn/3/": "game match do tapped",
        "/practise/999999999/": "game seed do tapped",
        "/rules/agree/": "game players sweeps target",
        "/rules/": "game players match target apply",
        f"/m/{match.key}/pulse/": "seen show revision deal",
        f"/m/{match.key}/deals/1/together/side/": "side",
        f"/m/{match.key}/pad/": "kind side v",
        f"/m/{match.key}/deals/1/enter/?plain=on": "way side",
        f"/m/{match.key}/deals/1/claim/?plain=on": "way",
        f"/m/{match.key}/deals/1/together/side/?plain=on&side=0": "way",
        f"/m/{match.key}/sheet.csv": "zone",
        hall.public: "name",
        hall.path + "pulse/": "show seen",
        hall.path + "log/": "page",
    }
    for path, names in queries.items():
        for name in names.split():
            for text in TEXTS:
                address = path + ("&" if "?" in path else "?") + urlencode({name: text})
                assert client.get(address).status_code < 500, (path, name, text)


@pytest.mark.slow
def test_lists_of_entrants():
    random, accepted = Random(1), Counter()
    text = 'Vardas;Partneris\r\nEglė;Šarūnas\r\n"Aino, A";Eero\r\n'
    files = [*map(text.encode, ("utf-8", "utf-16", "cp1257")), workbook(["Name"], ["Aino & Eero"])]
    # Each reading of a workbook starts a process.
    read = cache(lambda content: sheets_of_file(content, entrant_reader(False).shape))
    for _ in range(400):
        content = bytearray(random.choice(files))
        for _ in range(random.randrange(3)):
            content[random.randrange(len(content))] = random.randrange(256)
        try:
            sheets = read(bytes(content))
        except Refused:
            continue
        for pairs in (False, True):
            with suppress(Refused):
                found = likeliest(sheets, entrant_reader(pairs))[1].reading.found
                assert all(len(players) == 1 + pairs and all(players) for players in found.values())
                accepted[pairs] += bool(found)
    assert accepted[False] > 50
    assert accepted[True] > 50


@pytest.mark.slow
def test_sheets_of_results(client):
    random, answered = Random(1), Counter()
    sheets = [path.read_text("utf-8").replace(",", ";") for path in sorted(SHEETS.glob("*.csv"))]
    cells = [*TEXTS, "Winner", "Score", "Partner", "Date", "29.2.", "0-0-0", "9:99:00", "&", "²"]
    for _ in range(1500):
        rows = [line.split(";") for line in random.choice(sheets).splitlines()]
        for _ in range(random.randrange(5)):
            row = random.choice(rows)
            row[random.randrange(len(row))] = random.choice(random.choice([cells, *rows]))
        content = "\n".join(map(";".join, rows)).encode()
        response = call(client, "POST", "results", content)
        answered[response.status_code] += 1
        for result in response.json().get("results", ()):
            assert all(side and all(side) for side in result["sides"])
            assert result["winner"] in range(len(result["sides"]))
    assert answered.keys() == {200, 400}
    assert answered[200] > 1000
