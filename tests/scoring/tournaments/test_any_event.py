"""A seeded state machine: anything may happen at an event, and everything must still agree."""

import csv
import io
import json
import os
import re
from random import Random

import pytest
from django.test import Client

from referee.formats.tournaments import read_export
from referee.tournaments.best_of import leg_in_play
from scoring.tournaments import exports
from scoring.tournaments.services import importing
from scoring.tournaments.tables import legs_of
from tests.scoring.helpers import book_of, call, text_of
from tests.scoring.tournaments.browsing import OpenForm
from tests.scoring.tournaments.hall import Hall

pytestmark = pytest.mark.slow

EVENTS = [
    {"system": "swiss", "rounds": 2, "cut": 4, "third_place": "on"},
    {"system": "knockout", "third_place": "on"},
    {"system": "round-robin", "cut": 2},
    {"system": "swiss", "rounds": 2, "table_size": 3, "cut": 4},
    {"system": "partners", "rounds": 3},
    {"system": "groups", "groups": 2, "through": 1, "best_of": "final"},
    {"system": "knockout", "best_of": "all", "third_place": "on"},
]
SEEDS = range(int(os.environ.get("KASINO_TEST_WALKS", 2 * len(EVENTS))))


class Event(Hall):
    def __init__(self, seed):
        self.random, self.visitor = Random(seed), Client()
        super().__init__(self.random.randint(4, 6), **EVENTS[seed % len(EVENTS)])

    def step(self):
        book, random = self.book, self.random
        tables = [(n, *one) for n in range(1, book.current + 1) for one in book.round(n).numbered()]
        waiting = [one for one in tables if one[2].is_open or one[:2] in book.unsettled]
        if random.random() < 0.55 or not tables:
            return self.decide(*self.choose(waiting, due=True)) if waiting else self.go_on()
        at_a_table = [
            self.decide,
            self.retype,
            self.forfeit,
            self.dispute,
            self.dispute,
            self.reopen,
            self.take_back,
            self.stand_in,
        ]
        if random.random() < 0.6:
            return random.choice(at_a_table)(*self.choose(tables))
        return random.choice(
            [self.come_or_go, self.come_or_go, self.late, self.redraw, self.clock, self.turn_up]
        )()

    def choose(self, tables, due=False):
        """Also which match of a best of three: one that is `due`, or any."""
        round_number, number, table = chosen = self.random.choice(tables)
        rows = self.table(number, round_number).table.all_legs()
        doubted = [
            leg.index
            for leg in rows
            if leg.call == "disputed" or (leg.record.result and not book_of(leg.match).is_confirmed)
        ]
        legs = doubted or [leg_in_play(table)] if due else range(len(rows))
        self.leg = self.random.choice(legs) + 1
        return chosen

    def turn_up(self):
        self.post("sign-ups/open/")
        self.visitor.post(
            self.public + "sign-up/", {"name": f"Player {self.random.randint(50, 99)}"}
        )
        for entrant in self.book.door.waiting:
            self.helper().post(f"check-in/{entrant.id}/", here="")
            self.insist("sign-ups/let-in/", entrant=entrant.id)

    def go_on(self):
        number = self.book.current + 1
        self.insist("tie/lots/")
        self.post(f"rounds/{number}/{'publish' if self.book.draft else 'draw'}/")

    def act(self, round_number, number, action, **fields):
        self.insist(f"rounds/{round_number}/tables/{number}/{action}/?match={self.leg}", **fields)

    def decide(self, round_number, number, table):
        match, sides = self.table(number, round_number, self.leg).match, table.sides
        totals = self.random.sample([16, 9, 9, 3][: len(sides)], len(sides))
        is_untouched = not (book_of(match).is_confirmed or match.entries.exists())
        if self.random.random() < 0.5 and is_untouched:
            points = self.random.sample([16, 9, 9, 3][: len(match.sides)], len(match.sides))
            call(self.client, "PUT", f"matches/{match.key}/deals/1", {"points": points})
            self.act(round_number, number, action="confirm", revision=match.revision + 1)
        elif form := self.open_form(round_number, number):
            named = self.random.choice([None, *range(len(sides))])
            form.type(*totals).tick("absent").tick("winner", named)
            self.save(form, round_number, number, totals.index(16) if named is None else named)

    def retype(self, round_number, number, table):
        """One more for the highest total, with all else as the page has it, keeps the winner."""
        was = self.table(number, round_number, self.leg).record
        if was.totals() and (form := self.open_form(round_number, number)):
            best = max(was.totals().values())
            raised = form.totals().index(str(best))
            form.type(*(best + 1 if n == raised else None for n in range(len(was.sides))))
            self.save(form, round_number, number, [side[0] for side in was.sides].index(was.winner))

    def forfeit(self, round_number, number, table):
        places = self.random.sample(range(len(table.entrants)), self.random.choice([1, 1, 2]))
        if form := self.open_form(round_number, number):
            form.type(*[""] * len(table.sides)).tick("winner").tick("absent", *places)
            self.save(form, round_number, number, winner=None)

    def open_form(self, round_number, number):
        """None where the grid has no row, for a match of a best of three that is not needed."""
        form = OpenForm(self, self.random.choice(["grid", "table"]), number, round_number, self.leg)
        return form if form.fields("total") else None

    def save(self, form, round_number, number, winner):
        """Says yes to every question. No other match of the round may change with it."""
        leg = self.table(number, round_number, self.leg)
        others = legs_of(self.tournament).filter(table__round=leg.table.round).exclude(pk=leg.pk)
        marks = [other.mark for other in others.all()]
        form.save()
        if leg.call == "disputed":
            assert self.table(number, round_number, self.leg).call == "disputed"
        while form.answers():
            assert self.table(number, round_number, self.leg).mark == leg.mark
            form.save(answer=0)
        if winner is not None and form.response.status_code == 200:
            saved = self.table(number, round_number, self.leg).record
            assert saved.winner == saved.sides[winner][0]
        assert [other.mark for other in others.all()] == marks

    def dispute(self, round_number, number, table):
        key = self.table(number, round_number, self.leg).match.key
        self.visitor.post(f"/m/{key}/call/", {"dispute": "", "note": "Deal 2?"})

    def reopen(self, round_number, number, table):
        self.act(round_number, number, action="reopen")

    def take_back(self, round_number, number, table):
        self.act(round_number, number, action="take-back")

    def stand_in(self, round_number, number, table):
        resting = [t.entrants[0] for t in self.book.round(round_number).tables if t.rests]
        self.act(round_number, number, action="stand-in", leaving=table.entrants[1], coming=resting)

    def come_or_go(self):
        entrant = self.random.choice(self.book.record.entrants)
        actions = ["return", "strike"] if entrant.withdrawn else ["withdraw", "sit-out", "table"]
        fields = {"rounds": self.book.current + 1, "table": self.random.randint(1, 5)}
        self.insist(f"entrants/{entrant.id}/{self.random.choice(actions)}/", **fields)

    def late(self):
        self.insist("entrants/add/", entrants=f'[["Player {len(self.book.names) + 1}"]]')

    def redraw(self):
        self.insist(f"rounds/{self.book.current}/redraw/")

    def clock(self):
        self.post("clock/", minutes=30)

    def read(self, path):
        return text_of(self.visitor.get(path))

    def sheet(self, name):
        text = self.visitor.get(self.public + name).content.decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text)))[1:]


def check_results(event, export, names):
    """Against the export, which is read here as a stranger would read it."""
    results = {(int(r[0]), r[2]): r[3] for r in event.sheet("results.csv")}
    own_pages = {id_: event.read(f"{event.public}entrants/{id_}/") for id_ in names}
    for number, round_ in enumerate(export["rounds"], 1):
        page = event.read(f"{event.public}rounds/{number}/")
        matches = [table.get("results", [table]) for table in round_["tables"]]
        disputed = [any(one.get("call") == "disputed" for one in legs) for legs in matches]
        assert page.count("Disputed") == sum(disputed)
        for table in (t for t in round_["tables"] if t["winner"]):
            seats, winner, absent = table["entrants"], table["winner"], set(table["forfeits"])
            partners = export["settings"]["drawn_partners"]
            sides = {s[0]: s for s in ([seats[::2], seats[1::2]] if partners else zip(seats))}
            named = {first: " & ".join(map(names.get, side)) for first, side in sides.items()}
            present = [first for first, side in sides.items() if absent.isdisjoint(side)]
            totals = dict(zip(present, table["totals"], strict=False))
            shown = " ".join(
                f"{named[e]}{' ★' * (e == winner)} "
                f"{totals.get(e, '') if e in present else forfeit(sides[e], absent, names)}".strip()
                for e in sides
            )
            assert shown in page
            for first, player in ((side, e) for side in present for e in sides[side]):
                assert shown in own_pages[player]
                assert results[number, names[player]] == str(totals.get(first, ""))
            for leg, result in enumerate(table.get("results", [table]), 1):
                key = event.table(table["number"], number, leg).match.watch_key
                check_match(event, key, result, named.get(result["winner"]), "results" in table)
            if "results" in table and not absent:
                assert sorted(table["totals"]) in ([0, 2], [1, 2])
                assert [result["winner"] for result in table["results"]].count(winner) >= 2


def forfeit(side, absent, names):
    gone = [names[entrant] for entrant in side if entrant in absent]
    return "forfeit" if len(gone) == len(side) else f"forfeit: {gone[0]}"


def check_match(event, key, result, winner, is_one_of_three):
    for path in ("", "print/") if winner else ():
        text = event.read(f"/m/{key}/{path}")
        if is_one_of_three:  # below its own result comes that of the whole table
            text = text.partition("Best of three")[0]
        crowned = set(re.findall(r"(Player \d+(?: & Player \d+)?) wins?\b", text))
        if result.get("call") == "disputed":
            assert not crowned
        else:
            assert crowned == {winner} or (result.get("reopened") and not path and not crowned)


def check_places(event, export, names):
    places = {line["entrant"]: line["place"] for line in export["standings"]}
    listed = [(str(place), names[entrant]) for entrant, place in places.items()]
    assert [tuple(row[:2]) for row in event.sheet("standings.csv")] == listed
    tables = [table for round_ in export["rounds"] for table in round_["tables"]]
    projector = event.visitor.get(event.public + "projector/").text
    # Until the first round is in, the wall is for finding one's table.
    ranked = len(export["rounds"]) > 1 or (bool(tables) and not event.book.under_way)
    assert ('data-pages="standings"' in projector) == ranked
    standings = event.visitor.get(event.public + "standings/").text
    groups = {entrant["id"]: entrant.get("group") for entrant in export["entrants"]}
    if export["settings"]["groups"] and not (
        event.book.record.knockout_rounds or event.book.played_out
    ):
        by_group = sorted(export["standings"], key=lambda line: groups[line["entrant"]])
        listed = [(str(line["group_place"]), names[line["entrant"]]) for line in by_group]
    for page in [standings] * event.book.has_results + [projector] * ranked:
        rows = "".join(
            re.findall(r'(?:<summary>|data-pages="standings").*?</(?:summary|ol)>', page, re.S)
        )
        text = " ".join(re.sub("<.*?>", " ", rows).split())
        assert re.findall(r"(\d+) (Player \d+)", text)[: len(names)] == listed
    matches = [result for table in tables for result in table.get("results", [table])]
    if any(result.get("call") == "disputed" or result.get("reopened") for result in matches):
        assert "#cup" not in projector
    knockout = [round_ for round_ in export["rounds"] if round_["knockout"]]
    for index, round_ in enumerate(knockout):
        later = [t for r in knockout[index + 1 :] for t in r["tables"] if t["third_place"]]
        going_on = {e for r in knockout[index + 1 :] for seats in r["bracket"] for e in seats}
        third = {e for table in later for e in table["entrants"]}
        for table in (t for t in round_["tables"] if t["winner"] and t["winner"] not in third):
            out = set(table["entrants"]) - (going_on - third)
            assert all(places[table["winner"]] <= places[entrant] for entrant in out)


@pytest.mark.parametrize("seed", SEEDS)
def test_after_every_step_all_agree_and_an_import_is_the_same_event(seed):
    event = Event(seed)
    for _ in range(36):
        event.step()
        export = call(event.client, "GET", f"tournaments/{event.tournament.key}").json()
        names = {entrant["id"]: entrant["name"] for entrant in export["entrants"]}
        assert event.get().status_code == 200
        assert event.visitor.get(event.public + "cross-table/").status_code == 200
        check_results(event, export, names)
        check_places(event, export, names)
        again = json.loads(exports.export_of(importing.restore(read_export(export))).content)
        assert again == export | {"log": [*export["log"], again["log"][-1]]}
    assert export["rounds"]
