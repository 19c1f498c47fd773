"""Rulings, captures and the referee's page by table size, beside plain brute force."""

import json
import multiprocessing
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from benchmarks.site import running_site
from benchmarks.timing import milliseconds, verdict
from referee.cards import without
from referee.formats.positions import write_dispute
from referee.games import GAMES
from referee.games.rules import Rules
from referee.moves import Move
from referee.play import legal_moves, sums
from referee.play.positions import MOST_WITH_TWINS, Position
from referee.play.rulings import judge
from tests import brute_force

SIZES = (4, 8, 12, 16, 20, 28, 36, 44, 55)
TABLES = 150
PAGES = 12
BRUTE_FORCE_SECONDS = 5

ONE_PACK = [GAMES[game].usual for game in ("karusele", "kasino")]
HARDER = {
    "two packs": GAMES["kasino"].rules({"packs": 2}, 2),
    "two-valued cards": GAMES["swedish-kasino"].rules({"big_values": True}, 2),
}

Case = tuple[Position, Move]


def cases(size: int, rule_sets: list[Rules]) -> Iterator[Case]:
    """Attempts on the whole table. All but the largest have a total that divides evenly."""
    random = Random(size)
    for number in range(TABLES):
        rules = rule_sets[number % len(rule_sets)]
        values = rules.values
        play = random.choice([card for card, worth in values.from_hand.items() if worth[-1] >= 9])
        value, others = values.from_hand[play][-1], without(rules.pack, [play])
        fitting = [card for card in others if values.on_table.get(card, (99,))[0] <= value]
        pool = fitting if len(fitting) >= size else others
        tries = [tuple(random.sample(pool, min(size, len(pool)))) for _ in range(300)]
        even = [table for table in tries if values.total(table) % value == 0] or tries
        illegal = (table for table in even if sums.split(values.worths(table), value) is None)
        table = next(illegal, even[0]) if number % 4 < 2 else even[0]
        yield Position(rules, table), Move(play, table)


def forget() -> None:
    """Every case starts with cold caches."""
    for function in vars(sums).values():
        getattr(function, "cache_clear", lambda: None)()


def slowest(action: Callable[[Position, Move], object], among: list[Case]) -> list[tuple]:
    def timed(case: Case) -> float:
        forget()
        return milliseconds(partial(action, *case))

    # The best of three, so that the figure is the case's and not the scheduler's.
    return sorted(((min(timed(case) for _ in range(3)), n) for n, case in enumerate(among)))[::-1]


def captures(position: Position, move: Move) -> object:
    return legal_moves.captures(position, move.play)


def _brute_force(listing: bool, among: list[Case]) -> float:
    def search(position: Position, move: Move) -> object:
        if listing:
            return brute_force.maximal_takes(position, move.play)
        return brute_force.may_take(position.rules, move.play, position.table)

    return max(milliseconds(partial(search, *case)) for case in among)


def baseline(listing: bool, among: list[Case]) -> str:
    with multiprocessing.Pool(1) as pool:
        worst = 0.0
        for case in among[:PAGES]:
            try:
                worst = max(
                    worst,
                    pool.apply_async(_brute_force, (listing, [case])).get(BRUTE_FORCE_SECONDS),
                )
            except multiprocessing.TimeoutError:
                return f"over {BRUTE_FORCE_SECONDS} s"
        return f"{worst:.1f} ms"


def main() -> None:
    from django.test import Client

    from scoring.disputes.inquiry import question_about
    from scoring.disputes.question_address import question_address
    from scoring.matches.table_rules import TableRules

    client = Client(headers={"Host": "localhost"})

    def call(position: Position, move: Move) -> None:
        body = json.dumps(write_dispute(position, move))
        assert client.post("/api/v1/ruling", body, "application/json").status_code == 200

    def page(position: Position, move: Move) -> None:
        # One card is left on the table, so that the captures are listed too.
        asked = question_about(
            position, Move(move.play, move.take[1:]), TableRules.of(position.rules)
        )
        assert client.get(question_address(asked)).status_code == 200

    for size in SIZES:
        among = list(cases(size, ONE_PACK))
        illegal = sum(not judge(*case).legal for case in among)
        ruling = slowest(call, among)[0][0]
        listings = slowest(captures, among)
        hardest = [among[number] for _, number in listings[:PAGES]]
        drawn = slowest(page, hardest)[0][0]
        tracemalloc.start()
        for case in hardest[:3]:
            page(*case)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"{size} cards, {illegal} of {TABLES} attempts illegal")
        print(
            f"  ruling {ruling:.1f} ms {verdict(ruling, 10)}; brute force {baseline(False, among)}"
        )
        goal = verdict(listings[0][0], 100) if size <= 20 else ""
        print(f"  captures {listings[0][0]:.1f} ms {goal}; brute force {baseline(True, hardest)}")
        print(
            f"  page {drawn:.0f} ms {verdict(drawn, 1000)}, {megabytes:.1f} MB",
            verdict(megabytes, 100),
        )

    for name, rules in HARDER.items():
        tables = {size: list(cases(min(size, MOST_WITH_TWINS), [rules])) for size in SIZES}
        ruling = max(slowest(call, among)[0][0] for among in tables.values())
        listing = slowest(captures, tables[20])[0][0]
        print(f"{name}: ruling on up to 52 cards {ruling:.1f} ms", verdict(ruling, 25))
        print(f"  captures on 20 cards {listing:.1f} ms", verdict(listing, 100))


if __name__ == "__main__":
    with running_site():
        main()
