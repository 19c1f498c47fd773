"""The lesson of a game: a few small tables, each with one idea that its rules have."""

from enum import Enum, auto
from typing import NamedTuple

from referee.cards import Card, cards_of
from referee.games.rules import Rules
from referee.play.positions import Position
from referee.teaching.puzzles import Puzzle


class Idea(Enum):
    """In the order of teaching."""

    PAIR = auto()
    SUM = auto()
    SEVERAL_SUMS = auto()
    NOTHING = auto()
    FACE_VALUES = auto()
    FACE_RANKS = auto()
    HIGH_ACE = auto()
    HIGH_KASINOS = auto()
    ACE_EITHER = auto()
    KASINOS_EITHER = auto()
    JOKER = auto()
    BROOM = auto()
    SWEEP = auto()
    BUILD = auto()
    POINTS = auto()


class Table(NamedTuple):
    play: str
    lying: str
    holding: str = ""
    build: str = ""


TABLES = {
    Idea.PAIR: Table("7D", "4H 7C 9S"),
    Idea.SUM: Table("8D", "5S 9C 3H 6D"),
    Idea.SEVERAL_SUMS: Table("9H", "6D 9C AH 10C 3S 8S"),
    Idea.NOTHING: Table("4H", "9C 6D 3S"),
    Idea.FACE_VALUES: Table("QH", "7C 9S 5D JC"),
    Idea.FACE_RANKS: Table("QH", "7C QS 5D KC"),
    Idea.HIGH_ACE: Table("AH", "AC 9S 5D 7H"),
    Idea.HIGH_KASINOS: Table("10D", "10C 9H 7S 4D"),
    Idea.ACE_EITHER: Table("AS", "9C AH 7H 5D"),
    Idea.KASINOS_EITHER: Table("10D", "9H 8C 7S 5D"),
    Idea.JOKER: Table("J15", "9C KD 6H 4S"),
    Idea.BROOM: Table("BROOM", "KD 9S 4H"),
    Idea.SWEEP: Table("10C", "5H 3D 2C"),
    Idea.BUILD: Table("3H", "9D 5C 4S", holding="8S", build="5C"),
    Idea.POINTS: Table("6C", "2H 4D 9H 2S"),
}


def ideas_of(rules: Rules) -> list[Idea]:
    values = rules.values
    in_these_rules = {
        Idea.FACE_VALUES: values.faces,
        Idea.FACE_RANKS: not values.faces,
        Idea.HIGH_ACE: values.high_from_hand,
        Idea.HIGH_KASINOS: values.high_from_hand,
        Idea.ACE_EITHER: values.aces_either,
        Idea.KASINOS_EITHER: values.big_either,
        Idea.JOKER: bool(values.jokers),
        Idea.BROOM: bool(rules.takes.broom),
        Idea.SWEEP: rules.scores_sweeps and not rules.sweeps_stopped([0]),
        Idea.BUILD: bool(rules.builds),
    }
    return [idea for idea in Idea if in_these_rules.get(idea, True)]


def puzzle_of(idea: Idea, rules: Rules) -> Puzzle:
    table = TABLES[idea]
    hand = cards_of(f"{table.play} {table.holding}") if table.holding else None
    position = Position(
        rules, cards_of(table.lying), hand=hand, sweeps_stopped=rules.sweeps_stopped([0])
    )
    return Puzzle(position, Card(table.play), cards_of(table.build))
