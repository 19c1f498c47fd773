from itertools import combinations

import pytest

from referee.tournaments.designs import design

# Rounds by table size and entrants.
ROUNDS = {
    3: {
        9: 4, 12: 4, 15: 7, 18: 8, 21: 10, 24: 11, 27: 13, 30: 14, 33: 16, 36: 17,
        39: 19, 42: 20, 45: 22, 48: 23, 51: 25, 54: 26, 57: 28, 60: 29, 63: 31,
    },
    4: {
        16: 5, 20: 5, 24: 7, 28: 9, 32: 10, 36: 11, 40: 13,
        44: 14, 48: 15, 52: 17, 56: 18, 60: 19, 64: 21,
    },
}  # fmt: skip
FIELDS = [(entrants, size) for size, fields in ROUNDS.items() for entrants in fields]


@pytest.mark.parametrize(("entrants", "size"), FIELDS)
def test_every_round_seats_everyone_and_no_pair_meets_twice(entrants, size):
    rounds = design(entrants, size)
    assert len(rounds) == ROUNDS[size][entrants]
    for tables in rounds:
        assert {len(table) for table in tables} == {size}
        assert sorted(entrant for table in tables for entrant in table) == list(range(entrants))
    pairs = [
        frozenset(pair) for tables in rounds for table in tables for pair in combinations(table, 2)
    ]
    assert len(pairs) == len(set(pairs))


def test_other_fields_have_no_design():
    for size in range(-1, 9):
        for entrants in range(-1, 82):
            if (entrants, size) not in FIELDS:
                assert design(entrants, size) == ()
