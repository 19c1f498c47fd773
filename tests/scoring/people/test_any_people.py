"""A seeded walk through a club with tournaments and evenings, against a model of who is who.

The model keeps its own list of matches, with the human in each seat. Names are never used twice,
so any name that is found in the database tells whose it is.
"""

import os
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from random import Random

import pytest
from django.test import Client

from scoring.matches.models import Match
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import book_of, change_names, stored_anywhere, text_of

SEEDS = range(int(os.environ.get("KASINO_TEST_WALKS", 6)))
STEPS = 50


@dataclass(eq=False)
class Human:
    names: list[str]
    member: int | None = None
    merged_into: "Human | None" = None
    erased: bool = False

    @property
    def counts_as(self):
        return self.merged_into.counts_as if self.merged_into else self


@dataclass
class Game:
    seats: list[Human]
    sides: int
    winner: int | None = None
    counts: bool = True


@dataclass
class Event:
    hall: object
    players: dict[int, Human]
    games: dict[tuple[int, int], Game] = field(default_factory=dict)
    """By round and table."""


class Walk(Circle):
    def __init__(self, seed):
        self.random, self.numbers = Random(seed), count(100)
        self.members = [Human([self.new_name()], number) for number in range(1, 10)]
        self.games, self.events, self.done = {}, [], Counter()
        super().__init__([human.names[0] for human in self.members])

    def new_name(self):
        """No name begins like another, so none is taken for an inflection of another."""
        return (
            "".join(chr(ord("a") + int(digit)) for digit in str(next(self.numbers))).title() + "zq"
        )

    def step(self):
        steps = [self.match, self.evening, self.rename, self.merge, self.separate, self.tournament]
        steps += [self.erase, self.join]
        if self.games:
            steps += [self.respell_seat, self.replace_seat, self.rematch, self.take_out]
        if self.events:
            steps += [self.round, self.round, self.substitute, self.substitute]
            steps += [self.respell_entrant, self.penalise]
        step = self.random.choice(steps)
        self.done[step.__name__] += step() is not False

    def available(self):
        return [one for one in self.members if not (one.merged_into or one.erased)]

    def some_match(self):
        pk = self.random.choice(sorted(self.games))
        return Match.objects.get(pk=pk), self.games[pk]

    def finish(self, match, game):
        self.games[match.pk] = game
        game.winner = self.random.randrange(game.sides)
        self.score(match, *(16 if side == game.winner else side for side in range(game.sides)))

    def match(self):
        players = self.random.sample(self.available(), self.random.choice([2, 3]))
        self.finish(self.start(*(one.member for one in players)), Game(players, len(players)))

    def evening(self):
        self.end_evening()
        here = {one.names[-1]: one for one in self.random.sample(self.available(), 4)}
        self.post("evening/game/", game="kasino", way="pairs")
        self.post("evening/present/", here=[one.member for one in here.values()])
        self.post("evening/start/", mark=self.mark())
        match = Match.objects.latest("pk")
        self.finish(match, Game([here[name] for name in book_of(match).seats], 2))

    def rematch(self):
        match, game = self.some_match()
        key = self.client.post(f"/m/{match.key}/rematch/").url.split("/")[2]
        again = Match.objects.get(key=key)
        if again.pk in self.games:
            return False
        return self.finish(again, Game(list(game.seats), game.sides, counts=game.counts))

    def take_out(self):
        match, game = self.some_match()
        self.post(f"matches/{match.pk}/take-out/")
        game.counts = False

    def join(self):
        self.members.append(Human([self.new_name()], len(self.members) + 1))
        self.post("members/", members=self.members[-1].names[0])

    def rename(self):
        human = self.random.choice(self.available())
        human.names.append(self.new_name())
        self.post(f"members/{human.member}/rename/", name=human.names[-1])

    def respell_seat(self):
        match, game = self.some_match()
        seat = self.random.randrange(len(game.seats))
        if game.seats[seat].erased:
            return False
        game.seats[seat].names.insert(0, name := self.new_name())  # the roster keeps its spelling
        return change_names(self.client, match, "same", **{f"name{seat}": name})

    def newcomer(self, beside):
        """A guest, or a member who is not one of those `beside` them."""
        there = {human.counts_as for human in beside}
        free = [one for one in self.available() if one not in there]
        return self.random.choice([Human([self.new_name()]), *free[:2]])

    def replace_seat(self):
        match, game = self.some_match()
        if not game.counts:
            return False
        seat = self.random.randrange(len(game.seats))
        game.seats[seat] = self.newcomer(game.seats)
        return change_names(
            self.client, match, "other", **{f"name{seat}": game.seats[seat].names[-1]}
        )

    def have_met(self, one, other):
        tables = [game.seats for game in self.every_game() if game.counts]
        tables += [event.players.values() for event in self.events]
        return any({one, other} <= {human.counts_as for human in table} for table in tables)

    def merge(self):
        if len(self.available()) < 7:
            return False
        one, other = self.random.sample(self.available(), 2)
        is_refused = "not one person" in self.post(
            f"members/{other.member}/merge/", other=one.member
        )
        assert is_refused == self.have_met(one, other)
        if is_refused:
            return False
        one.merged_into = other
        return True

    def separate(self):
        merged = [one for one in self.members if one.merged_into and not one.erased]
        if not merged:
            return False
        one = self.random.choice(merged)
        self.post(f"members/{one.counts_as.member}/separate/", other=one.member)
        one.merged_into = None
        return True

    def erase(self):
        if len(self.available()) < 7:
            return False
        gone = self.random.choice(self.available())
        assert "The name is erased" in Circle.erase(self, gone.member)
        for one in self.members:
            one.erased |= one.counts_as is gone
        return True

    def tournament(self):
        if len(self.events) == 2:
            return False
        players = self.random.sample(self.available(), 4)
        note = f"Ask {self.random.choice(self.available()).names[-1]}"
        hall = Circle.tournament(self, *(one.member for one in players), rounds=9, note=note)
        return self.events.append(Event(hall, dict(enumerate(players, 1))))

    def round(self):
        event = self.random.choice(self.events)
        event.hall.next_round()
        number = event.hall.book.current
        for at, table in event.hall.book.round(number).numbered():
            if (number, at) not in event.games:
                game = Game([event.players[e] for e in table.entrants], 2, self.random.randrange(2))
                event.hall.type_result(at, *((16, 3), (3, 16))[game.winner])
                event.games[number, at] = game

    def substitute(self):
        event = self.random.choice(self.events)
        entrant, book = self.random.choice(list(event.players)), event.hall.book
        first = self.random.randint(1, book.current + 1)
        ever_there = [human for game in event.games.values() for human in game.seats]
        human = self.newcomer([*event.players.values(), *ever_there])
        event.hall.rename(entrant, "other", name1=human.names[-1], from_round=first)
        event.players[entrant] = human
        for (number, at), game in event.games.items():
            entrants = dict(book.round(number).numbered())[at].entrants
            if number >= first and entrant in entrants:
                game.seats[entrants.index(entrant)] = human

    def respell_entrant(self):
        event = self.random.choice(self.events)
        entrant, human = self.random.choice(list(event.players.items()))
        if human.erased:
            return False
        human.names.append(self.new_name())
        return event.hall.rename(entrant, name1=human.names[-1])

    def penalise(self):
        event, about = self.random.choice(self.events), self.random.choice(self.available())
        event.hall.insist("entrants/1/penalty/", points=0, reason=f"Rude to {about.names[-1]}")

    def every_game(self):
        return [*self.games.values(), *(g for event in self.events for g in event.games.values())]

    def recount(self):
        played, won = Counter(), Counter()
        for game in (game for game in self.every_game() if game.counts):
            for seat, human in enumerate(game.seats):
                if member := human.counts_as.member:
                    played[member] += 1
                    won[member] += seat % game.sides == game.winner
        return {member: (played[member], won[member]) for member in played}

    def pages(self):
        yield from (self.public + path for path in ("", "matches/", "evening/", "club.json"))
        yield from (self.path + path for path in ("log/", "guests/", "club.json"))
        for event in self.events:
            yield from (event.hall.public + path for path in ("", "entrants/1/", "results.csv"))
            yield from (event.hall.path + path for path in ("log/", "tournament.json"))
        for key in Match.objects.values_list("watch_key", flat=True):
            yield from (f"/m/{key}/", f"/m/{key}/history/")


def walk(seed):
    club = Walk(seed)
    for _ in range(STEPS):
        erasures = club.done["erase"]
        club.step()
        lines = club.get().context["lines"]
        assert {line.id: (line.played, line.won) for line in lines} == club.recount()
        for line in lines:
            human = club.members[line.id - 1]
            assert line.name == (f"Former member {line.id}" if human.erased else human.names[-1])
        erased = [name for human in club.members if human.erased for name in human.names]
        if erased:
            assert stored_anywhere("|".join(erased)) == []
        if club.done["erase"] > erasures:  # a page may still have it in a cache
            shown = " ".join(text_of(Client().get(address)) for address in club.pages())
            assert not [name for name in erased if name in shown]
    assert club.survives_export()
    assert all(event.hall.survives_export() for event in club.events)
    return club.done


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_tallies_equal_a_recount_by_person_and_no_erased_name_is_anywhere(seed):
    assert len(+walk(seed)) > 10
