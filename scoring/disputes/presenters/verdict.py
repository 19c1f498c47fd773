"""The referee's answer to a question, laid out for reading."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.cards import Card, Cards, without
from referee.faults import Refused
from referee.games import GAMES
from referee.games.laws import Law
from referee.games.rules import Rules
from referee.moves import Move
from referee.play import legal_moves
from referee.play.groups import Groups, terms_of
from referee.play.hints import largest_legal_part, reversals
from referee.play.rulings import judge
from referee.play.verdicts import Ruling
from scoring.disputes.question import Question
from scoring.wording.faults import explain
from scoring.wording.laws import Line, lines_by_law
from scoring.wording.options import describe_option
from scoring.wording.rulings import explain_ruling


class Group(NamedTuple):
    cards: Cards
    sum: str
    """Such as `5 + 2 = 7`. Empty where values play no part."""


class Offer(NamedTuple):
    groups: list[Group]
    address: str
    points: int = 0
    sweep: bool = False
    build: Move | None = None


def drawn(groups: Iterable[Cards], value: int | None, rules: Rules) -> list[Group]:
    def written(cards: Cards) -> str:
        terms = terms_of(cards, value, rules.values) if value else None
        return (
            f"{' + '.join(map(str, terms))} = {value}" if terms and terms[1:] else str(value or "")
        )

    return [Group(cards, written(cards)) for cards in groups]


def drawn_move(ruling: Ruling, rules: Rules) -> list[Group]:
    return drawn(ruling.groups or ruling.built, ruling.value, rules)


class Verdict:
    def __init__(self, question: Question) -> None:
        self.question, self.rules, self.position = question, question.rules, question.position
        self.faults = [explain(fault) for fault in question.faults()]
        self.move = None if self.faults else question.move
        self.ruling: Ruling | None = None
        self.prompt = _("Tap the card that is played.")
        if question.play:
            self.prompt = _(
                "Now tap the cards that it takes. Or tap the table, to see what it could take."
            )
        if self.move:
            try:
                self.ruling = judge(self.position, self.move)
            except Refused as refused:
                self.prompt = explain(refused.faults[0])

    @property
    def headline(self) -> str:
        if self.ruling is None or self.move is None:
            return ""
        if self.move.take:
            yes, no = _("Yes, you may take that"), _("No, you may not take that")
        elif self.move.build:
            yes, no = _("Yes, you may build that"), _("No, you may not build that")
        else:
            yes, no = _("Yes, you may trail it"), _("No, you may not trail it")
        return yes if self.ruling.legal else no

    @property
    def reason(self) -> str:
        if self.ruling is None:
            return ""
        unsure = self.ruling.assumes_whole_table and not self.question.whole
        proviso = [_("That holds if this is the whole table.")] if unsure else []
        return " ".join([explain_ruling(self.ruling), *proviso])

    def groups(self) -> list[Group]:
        return drawn_move(self.ruling, self.rules) if self.ruling else []

    @cached_property
    def lines(self) -> list[Line]:
        """The line that decides it, then any on sweeps, and our choices that it rests on."""
        if self.ruling is None:
            return []
        laws = [self.ruling.law, *self.ruling.choices(self.rules)]
        laws += [Law.SWEEP, Law.SWEEPS_STOP] if self.ruling.sweep else []
        laws += [Law.LAST_HAND] if Law.LAST_HAND in self.ruling.also else []
        written = lines_by_law(self.rules)
        return [written[law] for law in dict.fromkeys(laws) if law in written]

    def rests_on_our_choice(self) -> bool:
        return bool(self.ruling and self.ruling.choices(self.rules))

    @cached_property
    def part(self) -> Offer | None:
        if self.move is None or self.ruling is None or self.ruling.legal:
            return None
        part = largest_legal_part(self.position, self.move)
        return self._offer(self.move.play, part.groups, part.value) if part else None

    @cached_property
    def reversals(self) -> list[tuple[str, str]]:
        """Each house rule that would turn the verdict, with the address that shows it."""
        if self.move is None or self.ruling is None:
            return []
        game, options = GAMES[self.rules.game], self.rules.options
        return [
            (
                describe_option(name, value),
                replace(
                    self.question, rules=game.rules({**options, name: value}, self.question.sides)
                ).address(),
            )
            for name, value in reversals(self.position, self.move, self.ruling.legal)
        ]

    @cached_property
    def captures(self) -> tuple[list[Offer], bool] | None:
        """Only where more of the table is known than the move itself names."""
        play, named = self.question.play, self.question["take"] + self.question["build"]
        if self.faults or play is None or not without(self.position.everything, named):
            return None
        best, complete = legal_moves.captures(self.position, play)
        return [
            self._offer(play, groups, value)._replace(points=points, sweep=sweep)
            for _take, groups, points, sweep, value in best
        ], complete

    @cached_property
    def builds(self) -> tuple[list[Offer], bool] | None:
        if self.faults or not (self.rules.builds and self.position.hand):
            return None
        found = list(islice(legal_moves.builds(self.position), legal_moves.MOST_LISTED + 1))
        return [
            Offer(
                drawn_move(judge(self.position, move), self.rules),
                self.question.with_move(move).address(),
                build=move,
            )
            for move in found[: legal_moves.MOST_LISTED]
        ], len(found) <= legal_moves.MOST_LISTED

    def _offer(self, play: Card, groups: Groups, value: int | None) -> Offer:
        asked = self.question.with_move(Move(play, tuple(chain(*groups))))
        return Offer(drawn(groups, value, self.rules), asked.address())
