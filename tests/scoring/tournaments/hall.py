"""An organiser at the desk, and the tables in the hall, for tests."""

import json
import re
from copy import copy

from django.test import Client

from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Leg, Tournament
from tests.records import TEN_NIL, deal, pile
from tests.scoring.helpers import answering, call, text_of

NIL_TEN = deal(None, TEN_NIL["piles"][0])
SETTINGS = {
    **{"name": "Cup", "game": "kasino", "pairs": "no", "table_size": 2, "system": "swiss"},
    **{"seed": 1, "kasino-face_values": "true", "tie_break1": "opponents", "tie_break2": "scored"},
}


YES = re.compile(r'<button [^>]*name="([\w-]*(?:agreed|go_ahead|sure))" value="(\w+)"')
"""A button that agrees to what a page asks."""


def as_sent(names):
    return json.dumps([name.split(" & ") for name in names])


class Hall:
    def __init__(self, entrants=4, **settings):
        self.client = Client()
        self.path = self.client.post("/tournaments/new/", SETTINGS | settings).url
        self.pk = Tournament.objects.get(key=self.path.split("/")[2]).pk
        if isinstance(entrants, int):
            entrants = [f"Player {number}" for number in range(1, entrants + 1)]
        self.post_unread("entrants/add/", entrants=as_sent(entrants))

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.pk)

    @property
    def book(self):
        return TournamentBook.of(self.tournament)

    @property
    def public(self):
        return f"/t/{self.tournament.public_key}/"

    def get(self, path=""):
        return self.client.get(self.path + path)

    def post(self, path, **fields):
        """Returns what the organiser then reads."""
        fields = self.shown(path) | fields
        return text_of(self.client.post(self.path + path, fields, follow=True))

    def shown(self, path):
        """What a table's page, if it were opened now, would send along with any of its forms."""
        found = re.match(r"rounds/(\d+)/tables/(\d+)/[\w-]+/(?:\?match=(\d))?", path)
        if not found:
            return {}
        round_number, number, match = map(int, found.groups("1"))
        return {"shown": self.table(number, round_number, match).mark}

    def post_unread(self, path, **fields):
        """For setting the scene: drawing the page that follows would double the time."""
        self.client.post(self.path + path, self.shown(path) | fields)
        self.client.cookies.pop("messages", None)

    def insist(self, path, **fields):
        """Agrees to whatever the pages ask first."""
        fields = self.shown(path) | fields
        for _ in range(5):
            page = self.client.post(self.path + path, fields, follow=True)
            if not (asked := YES.findall(page.text)):
                break
            fields |= asked
        return text_of(page)

    def enter(self, *names):
        return self.post("entrants/add/", entrants=as_sent(names))

    def next_round(self):
        number = self.book.current + 1
        self.post_unread(f"rounds/{number}/draw/")
        return self.post(f"rounds/{number}/publish/", revision=self.tournament.revision)

    def table(self, number, round_number=None, match=1):
        """The leg that holds one match of a table."""
        legs = Leg.objects.filter(table__round__tournament=self.pk, index=match - 1)
        return legs.get(
            table__round__number=round_number or self.book.current, table__number=number
        )

    def at(self, number, round_number=None, match=1, *, action, insist=False, **fields):
        path = f"rounds/{round_number or self.book.current}/tables/{number}/{action}/?match={match}"
        return (self.insist if insist else self.post)(path, **fields)

    def rename(self, entrant, answer="same", **fields):
        path = f"{self.path}entrants/{entrant}/rename/"
        return text_of(answering(self.client, path, fields, answer))

    def type_result(self, number, *totals, round_number=None, insist=False, **more):
        """A total of None is a forfeit, and an empty one is left blank."""
        sides = self.table(number, round_number).record.sides
        seats = zip((side[0] for side in sides), totals, strict=True)
        fields = {
            f"absent{e}" if t is None else f"total{e}": "on" if t is None else t for e, t in seats
        }
        return self.at(number, round_number, action="result", insist=insist, **fields, **more)

    def nobody_came(self, number):
        sides = self.table(number).record.sides
        return self.type_result(number, *[None] * len(sides), insist=True)

    def finish_round(self):
        for number in self.book.record.rounds[-1].open_tables():
            self.type_result(number, *[16, number, 1, 0][: len(self.table(number).record.sides)])

    def score(self, number, *deals, match=1):
        """Returns the status of the last one."""
        match = self.table(number, match=match).match
        first = match.entries.exclude(number=None).count() + 1
        for place, sent in enumerate(deals, first):
            response = call(self.client, "PUT", f"matches/{match.key}/deals/{place}", sent)
        return response.status_code

    def on_phone(self, number, path="", **fields):
        address = f"/m/{self.table(number).match.key}/{path}"
        return text_of(
            Client().post(address, fields, follow=True) if path else Client().get(address)
        )

    def confirm_at_table(self, number):
        return self.on_phone(number, "confirm/", revision=self.table(number).match.revision)

    def helper(self):
        """The same hall, through a new helper's link and on another phone."""
        self.post("links/helper/", helper="new", seen=self.tournament.helper_key or "")
        helper = copy(self)
        helper.client, helper.path = Client(), f"/t/{self.tournament.helper_key}/"
        return helper

    def export(self):
        return self.get("tournament.json").json()

    def imported(self):
        """The export of its import."""
        key = call(self.client, "POST", "tournaments", self.export()).json()["key"]
        return call(self.client, "GET", f"tournaments/{key}").json()

    def survives_export(self):
        return self.imported() | {"log": []} == self.export() | {"log": []}

    def scores(self):
        return {line.entrant: line.score for line in self.book.standings}


TIED = deal(pile(27, 6, "AS AH 10D"), None)
"""Five points each."""
