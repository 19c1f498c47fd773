"""A club and the phone that keeps it, for tests."""

import re

from django.test import Client

from scoring.clubs.models import Club
from scoring.matches.models import Match
from scoring.tournaments.models import Tournament
from tests.scoring.helpers import call, text_of
from tests.scoring.tournaments.hall import SETTINGS, Hall

NAMES = ["Aino", "Eero", "Ona", "Jonas", "Sven"]


class Circle:
    def __init__(self, names=NAMES):
        self.client = Client()
        self.client.get("/")
        made = self.client.post("/clubs/new/", {"name": "The Ahos", "members": "\n".join(names)})
        self.path, self.pk = made.url, Club.objects.get(key=made.url.split("/")[2]).pk
        self.get()

    @property
    def club(self):
        return Club.objects.get(pk=self.pk)

    @property
    def public(self):
        return f"/c/{self.club.public_key}/"

    def get(self, path=""):
        return self.client.get(self.path + path)

    def read(self, path=""):
        return text_of(self.get(path))

    def post(self, path, **fields):
        return text_of(self.client.post(self.path + path, fields, follow=True))

    def start(self, *members, game="kasino", **more):
        order = " ".join(map(str, members))
        sent = {"members": members, "order": order, "game": game, "pairs": "on", **more}
        return Match.objects.get(key=self.client.post(self.path + "start/", sent).url.split("/")[2])

    def score(self, match, *points, number=1):
        """Enters or corrects one deal."""
        match.refresh_from_db()
        again = {"if_match": "*"} if match.entries.filter(number=number).exists() else {}
        deal = f"matches/{match.key}/deals/{number}"
        sent = call(self.client, "PUT", deal, {"points": points}, **again)
        assert sent.status_code < 300, sent.text
        return match

    def play(self, *members, **more):
        """The first side wins."""
        match = self.start(*members, **more)
        return self.score(match, 99, *range(1, len(match.sides)))

    def tournament(self, *members, **settings):
        """Its desk, on the club's own phone."""
        sent = {"name": "Cup", "game": "kasino", "members": members}
        made = self.client.post(self.path + "tournament/", sent)
        hall = Hall.__new__(Hall)
        hall.client, hall.path = self.client, made.url.removesuffix("settings/")
        hall.pk = Tournament.objects.get(key=hall.path.split("/")[2]).pk
        if settings:
            hall.post_unread("settings/", **SETTINGS | settings)
        return hall

    def erase(self, member, answer="erase"):
        """Gives one answer to every question that the page asks."""
        form = self.get(f"members/{member}/erase/").context["form"]
        answers = {question.id: answer for question in form.questions if not question.certain}
        return self.post(f"members/{member}/erase/", **answers)

    def export(self):
        return call(self.client, "GET", f"clubs/{self.club.key}").json()

    def table(self, query=""):
        """Played and won by name, as the page has them."""
        return {line.name: (line.played, line.won) for line in self.get(query).context["lines"]}

    def survives_export(self):
        key = call(self.client, "POST", "clubs", export := self.export()).json()["key"]
        return call(self.client, "GET", f"clubs/{key}").json() == export

    def mark(self):
        return re.search(r'name="mark" value="(\w+)"', self.get("evening/").text)[1]

    def board(self):
        return self.get("evening/").context["board"]

    def tables(self):
        """The evening's matches in play, by their tables' numbers."""
        in_play = self.board().room.in_play
        return {table.number: Match.objects.get(pk=table.match) for table in in_play}

    def begin_evening(self, present):
        """The first so many members come, and their first tables start."""
        self.post("evening/game/", game="kasino", way="pairs")
        self.post("evening/present/", here=range(1, present + 1))
        self.post("evening/start/", mark=self.mark())
        return self.tables()

    def leaves(self, *names):
        board = self.board()
        present = board.room.evening.present
        staying = [person for person in present if board.names[person] not in names]
        return self.post("evening/present/", shown=present, here=staying)

    def end_evening(self):
        return self.post("evening/end/", evening=self.club.evening.number)

    def members_phone(self):
        phone = Client()
        phone.get("/"), phone.get(f"/c/{self.club.member_key}/")
        return phone


def crowd(members):
    return Circle([f"P{number}" for number in range(1, members + 1)])
