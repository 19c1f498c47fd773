"""A club of 100 members with 5,000 matches and with 50,000, against the real server."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random

from benchmarks.site import megabytes, running_site
from benchmarks.timing import milliseconds, report, verdict
from benchmarks.visitor import Visitor
from referee import read_record
from referee.clubs.members import Member
from referee.formats.clubs import ClubMatch, Export
from tests.records import TEN_NIL, record
from tests.servers import Server

MEMBERS, FEW, MANY, REQUESTS = 100, 5000, 50_000, 60
PAIRS = [["A", "B"], ["C", "D"]]


def club_export(matches: int) -> Export:
    random, first = Random(matches), datetime(2016, 1, 1, tzinfo=UTC)
    roster = [Member(number, f"Player {number}") for number in range(1, MEMBERS + 1)]
    won = read_record(record(deals=[TEN_NIL] * 2, sides=PAIRS))
    played = []
    for number in range(matches):
        four = tuple(random.sample(range(1, MEMBERS + 1), 4))
        names = tuple(f"Player {member}" for member in four)
        match = replace(won, sides=(names[:2], names[2:]))
        ended = first + timedelta(days=3650) * number / matches
        played.append(ClubMatch((four[:2], four[2:]), match, ended))
    return Export("Benchmark", roster, played)


def measure(server: Server, matches: int) -> None:
    from scoring.clubs.services import importing

    club, visitor = importing.restore(club_export(matches)), Visitor(server.port)
    home, goals = f"/c/{club.key}/", (50, 150, 2000) if matches == FEW else (None,) * 3
    oldest = club.matches.earliest("ended").match.key
    print(f"{matches} matches")

    def new_match() -> None:
        visitor.send(home + "start/", {"members": [1, 2, 3, 4], "game": "kasino", "pairs": "on"})
        key = club.matches.latest("pk").match.key
        server.api("PUT", f"matches/{key}/deals/1", {"points": [16, 3]})

    def correct(turn: int) -> None:
        deal = {"points": [20, 0] if turn % 2 else [0, 20]}
        assert server.api("PUT", f"matches/{oldest}/deals/1", deal, {"If-Match": "*"})[0] == 200

    visitor.send(home), visitor.send(home + "start/")
    pages = {"the table": "", "a member's page": "members/1/", "the league": "league/?season=2025"}
    for name, page in pages.items():
        path = home + page
        read = partial(milliseconds, partial(visitor.send, path))
        report(f"  {name}", [read() for _ in range(REQUESTS)], goals[0])
        report(
            "    after a new match", [(new_match(), read())[1] for _ in range(REQUESTS)], goals[1]
        )
        slowest = max((correct(turn), read())[1] for turn in range(4))
        print(f"    after a correction, slowest of 4: {slowest:.0f} ms", verdict(slowest, goals[2]))

    correct(0)
    other, saves = server.new_match(record(target=1000))["key"], []
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(visitor.send, home)
        while not reading.done() and len(saves) < 190:
            path = f"matches/{other}/deals/{len(saves) + 1}"
            saves.append(milliseconds(partial(server.api, "PUT", path, {"points": [1, 1]})))
    print(f"  slowest of {len(saves)} deals saved meanwhile: {max(saves):.0f} ms")
    print(f"  memory: {megabytes(server):.0f} MB")


if __name__ == "__main__":
    with running_site() as running:
        for count in (FEW, MANY):
            measure(running, count)
