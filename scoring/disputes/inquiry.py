"""What the referee must still ask. It tries each answer, and asks only if they lead apart."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from referee.cards import without
from referee.faults import Refused
from referee.moves import Move
from referee.play import legal_moves
from referee.play.positions import Position
from referee.play.rulings import judge
from referee.play.verdicts import Reason, Ruling
from scoring.disputes.question import MOST_BUILDS, Does, Fact, Question, Stack
from scoring.matches.table_rules import TableRules

FOR_A_SWEEP = {Fact.WHOLE: True, Fact.SWEEPS_STOPPED: False, Fact.LAST_HAND: False}
"""The answers that a sweep may need, in the order of asking."""


class Open(Enum):
    """Without these there is no verdict at all. Without a `Fact` there is one so far."""

    WORTH = auto()
    VALUE = auto()
    OWNER = auto()
    HOLDS = auto()


class FollowUp(NamedTuple):
    about: Open | Fact
    number: int = 0
    """Of the build on the table, or the value that the hand is asked for."""
    values: tuple[int, ...] = ()
    turns: bool = True
    """The answer could turn a yes into a no, and not only make it a sweep."""


def ruled(question: Question) -> Ruling | int:
    """For a question with a move: the ruling, or the value that it needs to know the hand for."""
    assert question.move
    try:
        return judge(question.position, question.move)
    except Refused as refused:
        return int(refused.faults[0].values["number"])


def hopeful(question: Question) -> Ruling:
    """With a hand that holds whatever is needed."""
    holds = dict.fromkeys(question.rules.values.playable, True)
    ruling = ruled(replace(question, hand=None, holds=holds))
    assert isinstance(ruling, Ruling)
    return ruling


def with_plain_value(question: Question) -> Question:
    """Where the cards allow only one value, that is the one that was announced."""
    values = _possible_values(question)
    return replace(question, value=values[0]) if len(values) == 1 else question


def follow_up(question: Question) -> FollowUp | None:
    """For a question without faults."""
    return next(_follow_ups(question), None)


def question_about(position: Position, move: Move, table_rules: TableRules) -> Question:
    """What the position leaves unanswered stays so."""
    announced = position.rules.builds and position.rules.builds.announced
    question = Question(
        table_rules,
        move.play,
        Does.TAKE if move.take else Does.BUILD if move.build else Does.TRAIL,
        position.table,
        marked=move.named,
        value=position.rules.values.announced(move) if move.build and announced else move.value,
        hand=None if position.hand is None else without(position.hand, [move.play]),
        holds=dict.fromkeys(position.holds, True) | dict.fromkeys(position.lacks, False),
    ).with_stacks(
        Stack(build.cards, build.value if announced else None, build.mine or None)
        for build in position.builds
    )
    facts = {
        Fact.WHOLE: position.whole_table,
        Fact.LAST_HAND: position.last_hand,
        Fact.SWEEPS_STOPPED: position.sweeps_stopped,
    }
    if position.rules.sweeps.stop_at is None:
        del facts[Fact.SWEEPS_STOPPED]
    answered = {fact: so for fact, so in facts.items() if so is not None}
    return _without_idle_answers(_with_no_other_builds(replace(question, facts=answered)))


def _with_no_other_builds(question: Question) -> Question:
    """A position lists every build and marks the player's own, so those questions get a no."""
    while asked := follow_up(question):
        if asked.about is Fact.IN_BUILD or asked.about is Fact.OWNS_BUILD:
            question = question.saying(asked.about, False)
        elif asked.about is Open.OWNER:
            stack = question.stacks[asked.number]
            question = question.with_stack(asked.number, stack._replace(mine=False))
        else:
            break
    return question


def _without_idle_answers(question: Question) -> Question:
    """The page lists every answer, and must not list one that the referee would not ask for."""
    for fact in (Fact.LAST_HAND, Fact.WHOLE):
        fewer = question.forgetting(fact)
        if ruled(fewer) == ruled(question) and follow_up(fewer) is None:
            question = fewer
    return question


def _follow_ups(question: Question) -> Iterator[FollowUp]:
    for number, stack in enumerate(question.stacks):
        if len(values := stack.values(question.rules)) > 1:
            yield FollowUp(Open.WORTH, number, tuple(values))
    if len(values := _possible_values(question)) > 1:
        yield FollowUp(Open.VALUE, values=tuple(values))
    if question.does is Does.COULD_TAKE:
        for capture in _best_captures(question):
            yield from _about_the_move(capture)
    elif question.move:
        yield from _about_the_move(with_plain_value(question))


def _about_the_move(question: Question) -> Iterator[FollowUp]:
    ruling, rules, facts = ruled(question), question.rules, question.facts
    room = rules.builds and len(question.stacks) < MOST_BUILDS
    unasked = room and Fact.IN_BUILD not in facts
    if isinstance(ruling, Ruling) and not ruling.legal:
        # A build rights only one wrong: it may have put out of reach what had to be taken.
        if unasked and ruling.code is Reason.MUST_CAPTURE and question.loose[1:]:
            yield FollowUp(Fact.IN_BUILD)
        return
    if unasked and _a_build_would_spoil(question):
        yield FollowUp(Fact.IN_BUILD)
    for number, stack in enumerate(question.stacks):
        if stack.mine is None:
            if_own = ruled(question.with_stack(number, stack._replace(mine=True)))
            if _outcome(if_own) != _outcome(ruling):
                yield FollowUp(Open.OWNER, number)
    if isinstance(ruling, int):
        yield FollowUp(Open.HOLDS, ruling)
        return
    if ruling.assumes_whole_table and Fact.WHOLE not in facts:
        yield FollowUp(Fact.WHOLE)
    table_is_empty = facts.get(Fact.WHOLE) and not question.lying
    if room and not (question.named or table_is_empty) and Fact.OWNS_BUILD not in facts:
        yield FollowUp(Fact.OWNS_BUILD)
    at_best = replace(question, facts={**FOR_A_SWEEP, **facts})
    if not _sweeps(at_best):
        return
    for fact, needed in FOR_A_SWEEP.items():
        if fact not in facts and not _sweeps(at_best.saying(fact, not needed)):
            yield FollowUp(fact, turns=False)


def _outcome(ruling: Ruling | int) -> bool | None:
    return ruling.legal if isinstance(ruling, Ruling) else None


def _sweeps(question: Question) -> bool:
    return hopeful(question).sweep


def _possible_values(question: Question) -> list[int]:
    """For a build that is being made, while no value has been said."""
    builds = question.rules.builds
    if question.value or not (
        builds and builds.announced and question.move and question.move.build
    ):
        return []
    unowned = question.with_stacks(stack._replace(mine=None) for stack in question.stacks)
    values = sorted(question.rules.values.playable)
    return [value for value in values if hopeful(replace(unowned, value=value)).legal]


def _best_captures(question: Question) -> Iterator[Question]:
    """For each card of the hand that has one, the question whether it may make it."""
    for card in dict.fromkeys(question.held) if question.play else ():
        hand = None if question.hand is None else without(question.held, [card])
        for capture in legal_moves.captures(question.position, card).best[:1]:
            yield replace(question, play=card, hand=hand, does=Does.TAKE, marked=capture.take)


def _a_build_would_spoil(question: Question) -> bool:
    """One that lies wholly among the named cards. If any would, one of two cards does."""
    values, cards = question.rules.values, question.marked_by_place[0]
    pairs = {tuple(sorted(values.worths(pair))): pair for pair in combinations(cards, 2)}
    for pair in (pair for worths, pair in pairs.items() if all(worths)):
        rest = replace(question, loose=without(question.loose, pair))
        for value in values.playable.intersection(Stack(pair).values(question.rules)):
            if not hopeful(rest.with_stacks([*rest.stacks, Stack(pair, value, mine=True)])).legal:
                return True
    return False
