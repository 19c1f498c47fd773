"""The referee's questions in the players' words, each with the taps that answer it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.cards import SUITS, Cards, without
from scoring.disputes.inquiry import FollowUp, Open
from scoring.disputes.presenters.groups import Group
from scoring.disputes.question import Does, Fact, Question
from scoring.disputes.taps import Asking, Picking
from scoring.wording.names import RANK_NAMES


class Answer(NamedTuple):
    label: str
    tap: str
    given: bool = False


class Asked(NamedTuple):
    words: str
    answers: Sequence[Answer]
    groups: Sequence[Group] = ()
    """The cards that it is about."""


def worded(question: Question, follow_up: FollowUp) -> Asked:
    about, number, values, turns = follow_up
    if about is Open.WORTH:
        return _worth(question, number, values)
    if about is Open.VALUE:
        return _value(question, values)
    if about is Open.OWNER:
        return _owner(question, number)
    if about is Open.HOLDS:
        return _holds(question, number)
    asked = _fact(question, about)
    if about is Fact.WHOLE and turns:  # a no decides nothing until the others are seen
        return asked._replace(answers=[asked.answers[0], Answer(_("No"), f"pick:{Picking.TABLE}")])
    if about is Fact.WHOLE:
        return asked._replace(words=_("A sweep? Was that the whole table?"))
    return asked


def while_picking(asking: Asking) -> Asked:
    question, picked = asking.question, asking.picked
    done, cancel = Answer(_("Done"), "done"), Answer(_("Cancel"), "cancel")
    groups = [Group(picked, "")] if picked else []
    if asking.picking is Picking.VALUE:
        asked = _value(question, sorted(question.rules.values.playable))
        return asked._replace(answers=[*asked.answers, cancel])
    if asking.picking is Picking.DOES:
        another = Answer(_("Another card"), "unplay")
        return Asked(_("What does the played card do?"), [*things_to_do(question), another])
    if asking.picks_whole_hand:
        on = Answer(_("Next: the table"), "done")
        return Asked(_("Tap the cards in your hand."), [on] * bool(picked))
    if asking.picking is Picking.HAND:
        done = done if picked else done._replace(label=_("There were none"))
        return Asked(_("Tap the other cards in the player's hand."), [done, cancel], groups)
    if asking.picking is Picking.TABLE and not question.lying:
        return Asked(_("Now tap the cards on the table."), [done] * bool(picked) + [cancel], groups)
    if asking.picking is Picking.TABLE:
        return Asked(
            _("Tap the other cards on the table."), [done] * bool(picked) + [cancel], groups
        )
    words = _("Tap every card that was in the build before this move.")
    if len(picked) < 2:
        return Asked(words, [cancel], groups)
    if not (question.marks and question.named) or len(without(picked, question.named)) < len(
        picked
    ):
        tap = "done" if question.named else "done:marked"
        return Asked(words, [done._replace(tap=tap), cancel], groups)
    too = _("It is taken too") if question.does is Does.TAKE else _("It is joined too")
    return Asked(words, [Answer(too, "done:marked"), Answer(_("It stays"), "done"), cancel], groups)


def things_to_do(question: Question) -> list[Answer]:
    """What the played card may be asked about."""
    words = {
        Does.TAKE: _("Takes cards"),
        Does.BUILD: _("Builds on cards"),
        Does.TRAIL: _("Takes nothing"),
    }
    if not question.rules.builds:
        del words[Does.BUILD]
    return [Answer(label, f"does:{does}", does is question.does) for does, label in words.items()]


def told(question: Question) -> Iterator[Asked]:
    """What has been answered, so that it can be answered otherwise."""
    for number, stack in enumerate(question.stacks):
        asked, undo = _owner(question, number), Answer(_("It was no build"), f"unbuild:{number}")
        yield asked._replace(answers=[*asked.answers, undo])
        if len(values := stack._replace(value=None).values(question.rules)) > 1:
            yield _worth(question, number, values)
    if question.hand is None:
        yield from (_holds(question, value) for value in sorted(question.holds))
    yield from (_fact(question, fact) for fact in Fact if fact in question.facts)


def _yes_or_no(yes: str, no: str, given: bool | None) -> list[Answer]:
    return [Answer(_("Yes"), yes, given is True), Answer(_("No"), no, given is False)]


def _fact(question: Question, fact: Fact) -> Asked:
    whole = _("Was that the whole table?") if question.lying else _("Was the table empty?")
    built = _("Were any of these in a build?")
    if question.does is Does.BUILD:
        built = _("Were any of these already in a build?")
    words = {
        Fact.IN_BUILD: built,
        Fact.OWNS_BUILD: _("Did this player have a build of their own waiting?"),
        Fact.WHOLE: whole,
        Fact.LAST_HAND: _("Was it the last hand, with no cards left to deal?"),
        Fact.SWEEPS_STOPPED: _("Had any side %(number)s points or more when the deal began?")
        % {"number": question.rules.sweeps.stop_at or "–"},
    }
    return Asked(words[fact], _yes_or_no(f"yes:{fact}", f"no:{fact}", question.facts.get(fact)))


def _holds(question: Question, value: int) -> Asked:
    rules, number = question.rules, {"number": value}
    answers = _yes_or_no(f"holds:{value}", f"lacks:{value}", question.holds.get(value))
    worth: Cards = tuple(c for c in rules.pack.kinds if rules.values.holder([c], value))
    if len(worth) != len(SUITS) or any(card.rank != str(value) for card in worth):
        others = worth if rules.pack.has_twins else without(worth, question.played)
        words = _("Does the player hold a card worth %(number)s?") % number
        return Asked(words, answers, [Group(others, "")])
    rank = {"rank": RANK_NAMES[str(value)]}
    if question.play in worth:
        return Asked(_("Does the player hold another %(rank)s?") % rank, answers)
    if value == 8:  # English has another article for it
        return Asked(_("Does the player hold an %(rank)s?") % rank, answers)
    return Asked(_("Does the player hold a %(rank)s?") % rank, answers)


def _owner(question: Question, number: int) -> Asked:
    mine = question.stacks[number].mine
    answers = [
        Answer(_("This player's"), f"mine:{number}", mine is True),
        Answer(_("Someone else's"), f"theirs:{number}", mine is False),
    ]
    return Asked(_("Whose build was it?"), answers, _which(question, number))


def _worth(question: Question, number: int, values: Sequence[int]) -> Asked:
    given = question.stacks[number].value
    answers = [Answer(str(v), f"worth:{number}:{v}", v == given) for v in values]
    return Asked(
        _("What was that build worth before this move?"), answers, _which(question, number)
    )


def _value(question: Question, values: Sequence[int]) -> Asked:
    answers = [Answer(str(v), f"value:{v}", v == question.value) for v in values]
    return Asked(_("Which value did the player announce?"), answers)


def _which(question: Question, number: int) -> list[Group]:
    return [Group(question.stacks[number].cards, "")] if question.stacks[1:] else []
