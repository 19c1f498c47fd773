"""The OpenAPI file against the routes, the engine and real calls."""

import json
import re
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl, urlsplit

from django.db import OperationalError, connection, transaction
from django.urls import URLResolver, get_resolver
from jsonschema import Draft202012Validator, validators
from openapi_spec_validator import OpenAPIV31SpecValidator

from referee import read_record
from referee.cards import ALL_CARDS
from referee.clubs import evenings, leagues, members
from referee.fault_codes import Code
from referee.formats.deals import MAX_ID_LENGTH, write_deal
from referee.formats.moves import BUILD_VALUES
from referee.formats.reading import Node
from referee.formats.tournament_entrants import CAPS
from referee.formats.tournament_tables import IDS, MAX_REASON_LENGTH, Call
from referee.formats.tournaments import MAX_NOTE_LENGTH, MAX_PLACE_LENGTH
from referee.games import GAMES
from referee.games.parts.ending import FIXED_DEALS
from referee.games.worths import WORTHS
from referee.score.awards import Kind, Outcome
from referee.score.deals import ADJUSTMENTS, TYPED_POINTS, TYPED_POTS
from referee.score.endings import COUNT_OUT_STEPS, How
from referee.score.matches import MAX_CHANGES, MAX_DEALS, MAX_NAME_LENGTH
from referee.seating import MOST_PLAYERS
from referee.simulation import simulate_deal
from referee.tournaments import records
from scoring.keys import KEY_LENGTH, KEY_PATTERN
from scoring.web import rate_limits
from scoring.web.body_limits import IMPORT_MEGABYTES, MEGABYTE
from scoring.web.errors import API_PREFIX
from scoring.web.openapi import DESCRIPTION
from tests.positions import dispute, move
from tests.records import ALL_KASINO, CARDS_TIED, TEN_NIL, claim, deal, record
from tests.scoring.helpers import call
from tests.scoring.tournaments.hall import Hall

FILE = json.loads(DESCRIPTION)
SCHEMAS = FILE["components"]["schemas"]
OPERATIONS = {
    (method.upper(), path): operation
    for path, item in FILE["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
}
RELEASE = Path(__file__).parents[1] / "releases/1"
NO_KEY = "a" * KEY_LENGTH


def parts(value, place=""):
    """Every object in the file, with its place."""
    if isinstance(value, dict):
        yield place, value
    if isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from parts(inner, f"{place}/{name}")


PARTS = dict(parts(FILE))
OBJECTS = {place: part["properties"] for place, part in PARTS.items() if "properties" in part}


def followed(part):
    return PARTS[part["$ref"][1:]] | part if "$ref" in part else part


def at(place):
    """`Award.outcome` is that property's schema, and `Points[]` that of the items."""
    return PARTS[
        "/components/schemas/" + place.replace(".", "/properties/").replace("[]", "/items")
    ]


def address(path):
    return re.sub(r"{\w+}", "1", path.replace("{key}", NO_KEY))[1:]


def routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def test_the_site_serves_a_valid_file_that_names_no_host(client):
    served = client.get(f"/{API_PREFIX}openapi.json")
    OpenAPIV31SpecValidator(served.json()).validate()
    assert served.json()["servers"] == [{"url": "/" + API_PREFIX.rstrip("/")}]
    assert "//" not in served.text


def test_every_object_has_its_fields_described_and_may_gain_more():
    for place, part in PARTS.items():
        assert part.get("additionalProperties") is not False, place
        if part.get("type") == "object":
            assert part.get("properties") or part["additionalProperties"]["type"], place


def test_the_paths_and_methods_are_those_of_the_site(client):
    found = set()
    for route in routes(get_resolver()):
        if route.startswith(API_PREFIX):
            path = re.sub(r"<\w+:(\w+)>", r"{\1}", "/" + route.removeprefix(API_PREFIX))
            allowed = call(client, "TRACE", address(path))["Allow"]
            found |= {(method, path) for method in allowed.split(", ")}
    assert found == set(OPERATIONS)


def allowing(values):
    if isinstance(values, range):
        return {"minimum": values[0], "maximum": values[-1]}
    return {"type": "boolean"} if str(values) == "(False, True)" else {"enum": list(values)}


def test_the_games_and_their_options_are_the_engines():
    mapping = SCHEMAS["Rules"]["discriminator"]["mapping"]
    assert list(mapping) == list(GAMES)
    assert SCHEMAS["Rules"]["oneOf"] == [{"$ref": place} for place in mapping.values()]
    for game in GAMES.values():
        described = PARTS[mapping[game.name][1:]]["properties"]
        assert list(described) == ["game", *(option.name for option in game.options), "worth"]
        worths = {f"worth.{k}": v["default"] for k, v in described["worth"]["properties"].items()}
        assert worths == {option.name: option.default for option in game.worths}
        for option in game.options:
            default = {} if callable(option.default) else {"default": option.default}
            assert (allowing(option.values) | default).items() <= described[option.name].items()


LIMITS = {
    "Card": allowing(ALL_CARDS),
    "Key": {"pattern": f"^{KEY_PATTERN}$"},
    "Name": {"maxLength": MAX_NAME_LENGTH},
    "Side": allowing(range(MOST_PLAYERS)),
    "Seat": allowing(range(MOST_PLAYERS)),
    "Value": allowing(BUILD_VALUES),
    "Points[]": allowing(TYPED_POINTS),
    "Worth": allowing(WORTHS),
    "Deal.adjust[]": allowing(ADJUSTMENTS),
    "Record.earlier": {"maxItems": MAX_CHANGES},
    "Record.deals": {"maxItems": MAX_DEALS},
    "Record.max_deals": {"maximum": MAX_DEALS},
    "Deal.id": {"maxLength": MAX_ID_LENGTH},
    "Deal.carry.cards": allowing(TYPED_POTS),
    "Award.award": allowing(Kind),
    "Award.outcome": allowing(Outcome),
    "Ending.how": allowing(How),
    "CountOutStep.step": allowing(COUNT_OUT_STEPS),
    "Tournament.entrants": {"maxItems": records.MAX_ENTRANTS},
    "Club.members": {"maxItems": members.MAX_MEMBERS},
    "Club.best_evenings[].count": allowing(leagues.BEST_EVENINGS),
    "ClubMatch.table": allowing(records.TABLE_NUMBERS),
    "Evening.present": {"maxItems": evenings.PRESENT[-1]},
    "Evening.way": allowing(evenings.Way),
    "Evening.tables": allowing(evenings.TABLES),
    "Settings.system": allowing(records.System),
    "Settings.table_size": allowing(records.TABLE_SIZES),
    "Settings.rounds": allowing(records.SWISS_ROUNDS),
    "Settings.deals": allowing(FIXED_DEALS),
    "Settings.minutes": allowing(records.CLOCK_MINUTES),
    "Settings.cut": allowing(records.CUTS),
    "Settings.groups": allowing(records.GROUPS),
    "Settings.best_of": allowing(records.BEST_OF),
    "Tournament.place": {"maxLength": MAX_PLACE_LENGTH},
    "Tournament.note": {"maxLength": MAX_NOTE_LENGTH},
    "Tournament.sign_up.cap": allowing(CAPS),
    "Settings.seed": allowing(records.SEEDS),
    "Settings.tie_breaks": {"default": list(records.USUAL_TIE_BREAKS)},
    "Settings.tie_breaks[]": allowing(records.TieBreak),
    "EntrantId": allowing(IDS),
    "Entrant.earlier[].until": {"maximum": records.MAX_ROUNDS},
    "Entrant.sits_out[]": {"maximum": records.MAX_ROUNDS},
    "Entrant.fixed_table": allowing(records.TABLE_NUMBERS),
    "Table.number": allowing(records.TABLE_NUMBERS),
    "Table.totals[]": allowing(records.TOTALS),
    "Table.call": allowing(Call),
    "Result.totals[]": allowing(records.TOTALS),
    "Penalty.points": allowing(records.PENALTIES),
    "Penalty.reason": {"maxLength": MAX_REASON_LENGTH},
}


def test_choices_and_limits_are_the_engines():
    assert {place: {k: at(place).get(k) for k in due} for place, due in LIMITS.items()} == LIMITS


def test_the_error_codes_that_it_names_exist():
    for place, part in PARTS.items():
        if re.search(r"/responses/([45]\d\d|(?!Round)[A-Z]\w+)$", place):
            assert set(re.findall(r"`(\w+)`", part.get("description", ""))) <= set(Code), place


class Api:
    """Holds every call against the file, and notes how much of the file has been used."""

    def __init__(self, client):
        self.client, self.accepted = client, {}
        self.statuses, self.fields, self.parameters = set(), set(), set()
        closed = validators.extend(Draft202012Validator, {"properties": self._only_these})
        self.validator = closed(FILE, format_checker=closed.FORMAT_CHECKER)

    def _only_these(self, validator, properties, value, schema):
        """Stricter than the file, which lets replies gain fields."""
        for keyword, due in (("properties", properties), ("additionalProperties", False)):
            yield from Draft202012Validator.VALIDATORS[keyword](validator, due, value, schema)
        if isinstance(value, dict):
            self.fields |= {(id(properties), name) for name in value}

    def check(self, value, schema):
        self.validator.evolve(schema=schema).validate(value)

    def __call__(self, status, method, target, body=None, **headers):
        response = call(self.client, method, target, body, **headers)
        assert response.status_code == status, response.text
        path = self.check_reply(method, target, response)
        if status < 300:
            self.check_request(method, path, target, body, headers)
            self.accepted[method, path] = (target, body, headers)
        return response.json() if response.content else None

    def check_reply(self, method, target, response):
        (path,) = (path for path in FILE["paths"] if self.in_path(path, target) is not None)
        status = str(response.status_code)
        described = followed(OPERATIONS[method, path]["responses"][status])
        self.statuses.add((method, path, status))
        headers = described.get("headers", {})
        assert set(headers) == {name for name in ("ETag", "WWW-Authenticate") if name in response}
        for name, header in headers.items():
            self.check(response[name], followed(header)["schema"])
        assert bool(response.content) == ("content" in described)
        if response.content:
            media = described["content"][response["Content-Type"]]
            self.check(response.json(), media.get("schema", {"const": FILE}))
        return path

    def check_request(self, method, path, target, body, headers):
        operation = OPERATIONS[method, path]
        sent = {
            **{("path", name): text for name, text in self.in_path(path, target).items()},
            **{("query", name): text for name, text in parse_qsl(target.partition("?")[2])},
            **{("header", name.replace("_", "-").title()): text for name, text in headers.items()},
        }
        if sent.pop(("header", "Authorization"), None):
            assert {"passphrase": []} in operation["security"]
        listed = (*FILE["paths"][path].get("parameters", ()), *operation.get("parameters", ()))
        for parameter in map(followed, listed):
            if (text := sent.pop((parameter["in"], parameter["name"]), None)) is None:
                assert not parameter.get("required"), parameter
            else:
                is_text = followed(parameter["schema"])["type"] == "string"
                self.check(text if is_text else json.loads(text), parameter["schema"])
                self.parameters.add(parameter["name"])
        assert not sent
        assert (body is not None) == ("requestBody" in operation)
        if isinstance(body, dict):
            self.check(body, operation["requestBody"]["content"]["application/json"]["schema"])

    @staticmethod
    def in_path(path, target):
        pattern = re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", path[1:])
        found = re.fullmatch(pattern, target.partition("?")[0])
        return found and found.groupdict()


def example(method, path):
    return OPERATIONS[method, path]["requestBody"]["content"]["application/json"]["example"]


def released(name):
    return json.loads((RELEASE / name).read_text("utf-8"))


SET_DEALER = {"next_dealer": 0}
THREE_AT_FIRST = {"sides": [["Aino"], ["Eero"], ["Ona"]], "start_totals": [0, 0, 1], **SET_DEALER}
OWN_GAME = record(deals=[{"points": [1, 2, 3]}, TEN_NIL | {"adjust": [-1, 0], "dealer": 1}]) | {
    "earlier": [THREE_AT_FIRST | {"until": 1, "carried": [0, None]}],
    "stop_after": 2,
    "date": "2026-12-24",
    **SET_DEALER,
}


def score_matches(api):
    api(200, "POST", "score", example("POST", "/score"))
    old = [match["record"] for match in released("matches.json").values()]
    typed = {"points": [3, 6], "carry": {"cards": 1, "spades": 0}, "at": "2026-12-24T18:20:00Z"}
    by_eye = deal({"point_cards": ["AS"]}, None, most={"cards": [0], "spades": [1]}, id="phone-1")
    claims = [claim(0, 2, 1, "AS"), claim(0, 30, 8, ALL_KASINO)]
    for sent in (
        *old,
        *map(record, GAMES),
        record(deals=[typed, by_eye, CARDS_TIED], max_deals=3) | {"start_totals": [0, 2]},
        record(deals=[TEN_NIL, *claims]),
        *(
            record(game.name, worth={one.name[6:]: 2 for one in game.worths})
            for game in GAMES.values()
        ),
        OWN_GAME,
        record() | {"put_away": True},
        record(deals=[CARDS_TIED], target=1, finish="count-out"),
    ):
        api(200, "GET", "matches/" + api(201, "POST", "matches", sent)["watch_key"])


def keep_a_match(api):
    once = {"idempotency_key": "sent twice, stored once"}
    api.client.post(f"/m/{api(201, 'POST', 'matches', record(), **once)['key']}/share/replace/")
    api(409, "POST", "matches", record(), **once)
    links = api(201, "POST", "matches", record())
    match, sent = f"matches/{links['key']}", example("PUT", "/matches/{key}/deals/{number}")
    api(200, "HEAD", match)
    revision = api(201, "PUT", f"{match}/deals/1", sent)["revision"]
    api(200, "PUT", f"{match}/deals/1", TEN_NIL, if_match=f'"{revision}"')
    api(409, "PUT", f"{match}/deals/1", sent)
    api(428, "DELETE", f"{match}/deals/1")
    for method, body in (("PUT", sent), ("DELETE", None)):
        api(412, method, f"{match}/deals/1", body, if_match=f'"{revision}"')
        api(403, method, f"matches/{links['watch_key']}/deals/1", body)
    api(200, "DELETE", f"{match}/deals/1", if_match="*")


def ask_the_referee(api):
    for path in ("/ruling", "/captures", "/replay"):
        api(200, "POST", path[1:], example("POST", path), accept_language="fi")
    api(200, "POST", "ruling", dispute("KH", mine="3C 5D", hand="KH 8S"))
    position = {
        **{"rules": {"game": "cassino"}, "table": ["3S"], "holds": [3], "lacks": [9]},
        **{"last_hand": True, "whole_table": False, "sweeps_stopped": True},
        "builds": [{"cards": ["3H", "3C"], "value": 3, "mine": True}],
        "move": {"play": "3D", "build": ["3H", "3C"], "value": 3},
    }
    api(200, "POST", "ruling", position)
    api(200, "POST", "ruling", position | {"unanswered": ["last_hand", "whole_table"]})
    played = write_deal(simulate_deal(read_record(record()).rules, 4, 2, 0, Random(3)))
    asked = {"rules": {"game": "kasino"}, "players": 4, "pairs": True, "table": played["table"]}
    assert api(200, "POST", "replay", asked | {"moves": played["moves"]})["deal"]
    assert api(200, "POST", "replay", asked | {"moves": [move(played["table"][0])]})["illegal"]
    pairs = [["Aino", "Eero"], ["Ona", "Jonas"]]
    api(200, "POST", "score", record(deals=[played | {"turn_order": [0, 1, 2, 3]}], sides=pairs))


def field_of(size, **settings):
    entrants = [{"id": n, "players": [f"Player {n}"]} for n in range(1, size + 1)]
    settings["rules"] = {"game": "kasino"}
    return {"name": "Cup", "settings": settings, "entrants": entrants}


def run_a_tournament(api):
    api(200, "POST", "entrants?pairs=true&encoding=cp1257", "Nimi\nEglė & Ona".encode("cp1257"))
    api(201, "POST", "tournaments", example("POST", "/tournaments"))
    links = api(201, "POST", "tournaments", field_of(6, rounds=1, cut=2))
    event, public = (f"tournaments/{links[key]}" for key in ("key", "public_key"))
    api(200, "HEAD", event)
    change = example("PATCH", "/tournaments/{key}/entrants/{number}")
    result = example("PUT", "/tournaments/{key}/rounds/{number}/tables/{place}")
    api(200, "PATCH", f"{event}/entrants/1", {"fixed_table": 3, "sits_out": [5]})
    api(409, "PUT", f"{event}/rounds/2")
    seats = [table["entrants"] for table in api(201, "PUT", f"{event}/rounds/1")["tables"]]
    api(200, "PUT", f"{event}/rounds/1/tables/1", result)
    api(200, "PUT", f"{event}/rounds/1/tables/2", {"totals": [9, 9], "winner": seats[1][0]})
    api(200, "PUT", f"{event}/rounds/1/tables/3", {"forfeits": seats[2]})
    api(201, "PUT", f"{event}/rounds/2")
    api(200, "PUT", f"{event}/rounds/2")
    api(409, "PUT", f"{event}/rounds/1/tables/1", {"totals": [0, 16]})
    api(200, "PATCH", f"{event}/entrants/{seats[2][0]}", change)
    api(200, "GET", public)
    api(403, "PUT", f"{public}/rounds/1")
    api(403, "PUT", f"{public}/rounds/1/tables/1", result)
    api(403, "PATCH", f"{public}/entrants/1", change)


def export_tournaments(api):
    hall = Hall(5, minutes=30)
    event = f"tournaments/{hall.tournament.key}"
    hall.next_round()
    hall.score(1, TEN_NIL)
    for table, result in (
        (1, {"totals": [16, 3]}),
        (2, {"forfeits": hall.table(2).table.entrants[:1]}),
    ):
        api(200, "PUT", f"{event}/rounds/1/tables/{table}", result)
        assert api(200, "GET", f"matches/{hall.table(table).match.key}")["result"]
        api(
            200,
            "POST",
            "score",
            hall.client.get(f"/m/{hall.table(table).match.key}/record.json").json(),
        )
    hall.post("rounds/2/draw/")
    first, second = (table.entrants[0] for table in hall.book.draft.tables[:2])
    hall.post("rounds/2/swap/", one=first, other=second, revision=hall.tournament.revision)
    api(409, "PATCH", f"{event}/entrants/1", {"withdrawn": True})

    busy = api(200, "GET", event)
    busy["rounds"][0]["ends_at"] = "2026-12-24T18:30:00Z"
    state = {"call": "disputed", "call_note": "A sweep?", "reopened": True, "same_phone": True}
    busy["rounds"][0]["tables"][0] |= state
    busy["penalties"] = [{"entrant": 1, "points": 1, "reason": "Late"}]
    busy["play_offs"] = [{"tied": [1, 2], "through": [2], "by_lots": True}]
    leaver = {"id": 9, "players": ["Sven"], "withdrawn": True, "struck_out": True}
    leaver["earlier"] = [{"until": 1, "players": ["Ona"]}]
    league = field_of(4, system="round-robin")
    league["entrants"].append(leaver)
    by_design = field_of(16, table_size=4, rounds=5)
    for sent in (busy, released("tournament.json"), league, by_design):
        event = "tournaments/" + api(201, "POST", "tournaments", sent)["key"]
        api(200, "GET", event)
    assert api(201, "PUT", f"{event}/rounds/1")["plan"]


def hold_club_events(api):
    evening = field_of(5, drawn_partners=True) | {
        "date": "2026-12-24",
        "place": "Hall",
        "note": "6 pm",
    }
    late = {"id": 9, "players": ["Sven"], "left_out": True}
    evening |= {"sign_up": {"open": True, "cap": 5}, "waiting": [late]}
    event = "tournaments/" + api(201, "POST", "tournaments", evening)["key"]
    assert api(200, "PATCH", f"{event}/entrants/1", {"arrived": True})["arrived"]
    api(201, "PUT", f"{event}/rounds/1")
    assert 0.5 in [line["score"] for line in api(200, "GET", event)["standings"]]

    cup = field_of(4, system="round-robin", groups=2, cut=2, best_of=3, final_only=True)
    event = "tournaments/" + api(201, "POST", "tournaments", cup)["key"]
    api(201, "PUT", f"{event}/rounds/1")
    for table in (1, 2):
        api(200, "PUT", f"{event}/rounds/1/tables/{table}", {"totals": [16, 9]})
    api(201, "PUT", f"{event}/rounds/2")
    api(200, "PUT", f"{event}/rounds/2/tables/1", {"totals": [16, 9], "match": 1})
    busy = api(200, "GET", event)
    state = {"call": "disputed", "call_note": "A sweep?", "reopened": True, "same_phone": True}
    busy["rounds"][1]["tables"][0]["results"][0] |= state
    api(201, "POST", "tournaments", busy)


def keep_a_club(api):
    api(200, "POST", "results?encoding=cp1257", "2024 03 02;Eglė;Ona;16;9".encode("cp1257"))
    api(200, "POST", "results", b"Winner,Loser\nAino,Eero")
    sent = example("POST", "/clubs") | {"season_starts": 9, "house_rules": [{"game": "kasino"}]}
    gone = {"id": 3, "name": "#3", "retired": True, "erased": True}
    sent["members"] = [
        *sent["members"],
        gone,
        {"id": 4, "name": "A", "merged_into": 1, "aliases": ["B"]},
    ]
    sent["evening"] = {"number": 1, "present": [1, 2], "way": "twos", "tables": 1}
    sent |= {"time_zone": "Europe/Helsinki", "best_evenings": [{"from": 2025, "count": 10}]}
    won = {
        "members": [[4], [None]],
        "record": record(deals=[TEN_NIL] * 2),
        "evening": 1,
        "table": 1,
        "aside": [2],
    }
    paper = {"members": [[1], [2]], "record": record(), "result": {"totals": [3, 16], "winner": 1}}
    paper["tournament"] = 1
    guests = {"members": [[None], [None]], "record": OWN_GAME, "earlier": [[[None], [2], [None]]]}
    links = api(201, "POST", "clubs", sent | {"matches": [won, paper, guests]})
    api(200, "HEAD", f"clubs/{links['key']}")
    assert api(200, "GET", f"clubs/{links['public_key']}")["table"][0]["member"] == 2


def repeat_and_outgrow(api, monkeypatch):
    once = {"idempotency_key": "sent twice, stored once"}
    for what, replacing in (("tournaments", "links/replace/"), ("clubs", "settings/secret-link/")):
        links = api(201, "POST", what, example("POST", f"/{what}"), **once)
        api.client.post(urlsplit(links["url"]).path + replacing)
        api(409, "POST", what, example("POST", f"/{what}"), **once)
        with monkeypatch.context() as patch:
            patch.setattr("scoring.web.body_limits.IMPORT_MEGABYTES", 0)
            api(409, "GET", f"{what}/{links['public_key']}")


def fail_every_call(api):
    """In each of the ways that many have in common."""

    def broken(*_):
        raise OperationalError

    for (method, path), (target, body, headers) in list(api.accepted.items()):
        if body is not None:
            api(400, method, target, b"")
            too_long = str(IMPORT_MEGABYTES * MEGABYTE + 1)
            response = api.client.generic(method, f"/{API_PREFIX}{target}", CONTENT_LENGTH=too_long)
            api.check_reply(method, target, response)
        if "{key}" in path:
            api(404, method, address(path), body, **headers)
        if path.startswith(("/matches", "/tournaments", "/clubs")):
            with transaction.atomic(), connection.execute_wrapper(broken):
                api(503, method, target, body, **headers)


def meet_the_guards(api, settings, monkeypatch):
    settings.KASINO_PASSPHRASE = "open sesame"
    examples = {what: example("POST", f"/{what}") for what in ("tournaments", "clubs")}
    for what, body in {"matches": record(), **examples}.items():
        api(401, "POST", what, body)
        api(201, "POST", what, body, authorization="Bearer open sesame")
        monkeypatch.setitem(rate_limits.PER_HOUR, what, 0)
        api(429, "POST", what, body, authorization="Bearer open sesame")


def test_real_calls_fit_the_file_and_use_all_of_it(client, settings, monkeypatch):
    """One test, because only all the calls together can show that nothing is described in vain."""
    api, readable, fields = Api(client), {}, Node.fields

    def noting(node, known, *code):
        if node.path[-1:] != ("details",) and "encoding" not in known:  # any names; a query
            readable[frozenset(known)] = node.path
        fields(node, known, *code)

    monkeypatch.setattr(Node, "fields", noting)
    for method in ("GET", "HEAD"):
        api(200, method, "openapi.json")
    score_matches(api)
    keep_a_match(api)
    ask_the_referee(api)
    run_a_tournament(api)
    hold_club_events(api)
    keep_a_club(api)
    export_tournaments(api)
    repeat_and_outgrow(api, monkeypatch)
    fail_every_call(api)
    meet_the_guards(api, settings, monkeypatch)

    assert api.statuses == {(*key, s) for key, op in OPERATIONS.items() for s in op["responses"]}
    assert api.parameters == {part["name"] for part in PARTS.values() if "in" in part}
    for place, names in OBJECTS.items():
        assert not [name for name in names if (id(names), name) not in api.fields], place
    # A new optional field shows in no reply until it is sent, but its reader knows it.
    described = set(map(frozenset, OBJECTS.values()))
    assert not {path: known for known, path in readable.items() if known not in described}
