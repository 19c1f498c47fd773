"""The referee's answer to a question, laid out for reading."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.faults import Refused
from referee.games.laws import Law
from referee.games.parts.builds import Duty
from referee.moves import Move
from referee.play import legal_moves
from referee.play.doubts import doubts
from referee.play.hints import parted, reversals
from referee.play.legal_moves import Capture
from referee.play.rulings import judge
from referee.play.verdicts import Reason, Ruling
from scoring.disputes.inquiry import Open, follow_up, hopeful, ruled, with_plain_value
from scoring.disputes.presenters.follow_ups import Asked, told, worded
from scoring.disputes.presenters.groups import Group, drawn, drawn_move
from scoring.disputes.question import Does, Fact, Question
from scoring.disputes.question_address import question_address
from scoring.wording.doubts import explain_doubt
from scoring.wording.faults import explain
from scoring.wording.laws import LawText, lines_by_law
from scoring.wording.options import describe_option
from scoring.wording.rulings import NO_SWEEP, explain_ruling


class Offer(NamedTuple):
    groups: list[Group]
    capture: Capture | None = None


class Verdict:
    def __init__(self, question: Question) -> None:
        self.asked, self.rules, self.position = question, question.rules, question.position
        self.faults = [explain(fault) for fault in self.position.faults(question.play)]
        self.question = question if self.faults else with_plain_value(question)
        self.follow_up = None if self.faults else follow_up(question)
        self.move = None if self.faults else self.question.move
        self.depends = bool(self.follow_up and isinstance(self.follow_up.about, Open))
        found = ruled(self.question) if self.move and not self.depends else None
        self.ruling = found if isinstance(found, Ruling) else None
        self.depends |= isinstance(found, int)

    @property
    def so_far(self) -> bool:
        """An answer that has not been given could still turn it."""
        return bool(self.follow_up and self.follow_up.turns) or self._lacks_table

    @property
    def _lacks_table(self) -> bool:
        return bool(
            self.ruling and self.ruling.assumes_whole_table and not self.position.whole_table
        )

    @property
    def mood(self) -> str:
        if not self.faults and (self.ruling is None or self.so_far):
            return "open"
        return "yes" if self.ruling and self.ruling.legal else "no"

    @property
    def headline(self) -> str:
        if self.faults:
            return _("That cannot be on one table")
        if self.depends:
            return _("That depends")
        if self.could_take:
            return _("The best it can take") if self.captures[0] else _("It can take nothing here")
        if self.ruling is None or self.move is None:
            return ""
        if self.so_far:
            return _("Allowed so far") if self.ruling.legal else _("Not allowed so far")
        if self.ruling.sweep and not self.follow_up:
            return _("Yes, and it is a sweep")
        if self.ruling.legal and NO_SWEEP.keys() & self.ruling.also:
            return _("Allowed, but it is no sweep")
        if self.move.take:
            yes, no = _("Yes, you may take that"), _("No, you may not take that")
        elif self.move.build:
            yes, no = _("Yes, you may build that"), _("No, you may not build that")
        else:
            yes, no = _("Yes, you may just put it down"), _("No, you may not just put it down")
        return yes if self.ruling.legal else no

    @property
    def prompt(self) -> str:
        if self.question.play is None:
            return _("Tap the card that is played.")
        words = {
            Does.TAKE: _("Now tap the cards that it takes."),
            Does.BUILD: _("Now tap the cards that it is put on."),
        }
        return words.get(self.question.does, _("Now tap the cards on the table."))

    @property
    def reason(self) -> str:
        if self.could_take and self.question.play:
            with suppress(Refused):
                trailed = judge(self.position, Move(self.question.play))
                return "" if trailed.legal else explain_ruling(trailed)
        if self.ruling is None:
            return ""
        unasked = self._lacks_table and not self.follow_up
        proviso = [_("That holds if this is the whole table.")] if unasked else []
        ruling = replace(self.ruling, sweep=False) if self.follow_up else self.ruling
        return " ".join([explain_ruling(ruling), *proviso])

    def assumption(self) -> str:
        """Nearly any move could be spoilt by some build, so that is said and not asked."""
        question, builds = self.question, self.rules.builds
        if not (builds and self.mood == "yes" and question.named):
            return ""
        owes = builds.duty is Duty.NEXT_TURN and not any(stack.mine for stack in question.stacks)
        if question.stacks or Fact.IN_BUILD in question.facts:
            return _("Unless the player had another build waiting.") if owes else ""
        return (
            _("Unless a build was involved.") if owes else _("Unless one of these was in a build.")
        )

    def next_question(self) -> Asked | None:
        return self.follow_up and worded(self.question, self.follow_up)

    def told(self) -> list[Asked]:
        return list(told(self.asked))

    def doubts(self) -> list[str]:
        found = [] if self.faults else doubts(self.position, self.question.play)
        return list(dict.fromkeys(map(explain_doubt, found)))

    def built(self) -> list[Group]:
        """The groups of a build that is being made. Those of a capture are in the picture."""
        if not (self.move and self.move.build) or (self.depends and self._value_is_open):
            return []
        if self.ruling and self.ruling.code is Reason.NO_GROUPS:
            groups, value, left_over = parted(self.position, self.move)
            odd = Group(left_over, _("left over"), left_over=True)
            return [*drawn(groups, value, self.rules), odd]
        ruling = hopeful(self.question)
        made = [] if self.mood == "no" else drawn_move(ruling)
        if self.mood == "yes" and len(made) == 1:
            return [made[0]._replace(value=ruling.value)]
        return made

    @property
    def _value_is_open(self) -> bool:
        return bool(self.follow_up and self.follow_up.about in (Open.VALUE, Open.WORTH))

    @cached_property
    def lines(self) -> list[LawText]:
        """The line that decides it, then any on sweeps, and our choices that it rests on."""
        if self.ruling is None:
            return []
        laws = [self.ruling.law, *self.ruling.choices(self.rules)]
        laws += [Law.SWEEP] if self.ruling.sweep else []
        laws += [law for law in NO_SWEEP if law in self.ruling.also]
        written = lines_by_law(self.rules)
        return [written[law] for law in dict.fromkeys(laws) if law in written]

    def rests_on_our_choice(self) -> bool:
        return bool(self.ruling and self.ruling.choices(self.rules))

    @cached_property
    def reversals(self) -> list[tuple[str, str]]:
        """Each house rule that would turn the verdict, with the address that shows it."""
        if self.move is None or self.ruling is None:
            return []
        asked, choosing = self.asked, self.asked.table_rules.choosing
        return [
            (describe_option(*rule), question_address(replace(asked, table_rules=choosing(*rule))))
            for rule in reversals(self.position, self.move, self.ruling.legal)
        ]

    @property
    def could_take(self) -> bool:
        """Whether that is the question, and can be answered."""
        return self.question.does is Does.COULD_TAKE and self._has_table and not self.depends

    @property
    def lists_captures(self) -> bool:
        if self.could_take:
            return len(self.captures[0]) > 1
        if self.question.does is Does.BUILD:
            return False
        others = len(self.question.lying) > len(self.question.named) or self.mood == "no"
        return bool(self.ruling and others and self._has_table and self.captures[0])

    @property
    def _has_table(self) -> bool:
        return bool(self.question.play and self.question.lying and not self.faults)

    @cached_property
    def captures(self) -> tuple[list[Offer], bool]:
        assert self.question.play
        best, complete = legal_moves.captures(self.position, self.question.play)
        return [Offer(drawn_move(capture.ruling), capture) for capture in best], complete

    @cached_property
    def builds(self) -> tuple[list[Offer], bool] | None:
        if self.faults or not (self.rules.builds and self.position.hand):
            return None
        found = list(islice(legal_moves.builds(self.position), legal_moves.MOST_LISTED + 1))
        listed = found[: legal_moves.MOST_LISTED]
        return [Offer(drawn_move(judge(self.position, move))) for move in listed], listed == found
