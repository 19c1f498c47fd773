"""The referee's answer to a question, laid out for reading."""

from contextlib import suppress
from functools import cached_property

from django.utils.translation import gettext as _

from referee.faults import Refused
from referee.games.laws import Law
from referee.moves import Move
from referee.play.doubts import doubts
from referee.play.hints import parted, reversals
from referee.play.rulings import judge
from referee.play.verdicts import Reason, Ruling
from scoring.disputes.inquiry import Open, follow_up, hopeful, ruled, with_plain_value
from scoring.disputes.presenters.follow_ups import Answer, Asked, things_to_do, told, worded
from scoring.disputes.presenters.groups import Group, drawn, drawn_move
from scoring.disputes.presenters.prospects import Offers, Prospect, builds_in, prospect_of
from scoring.disputes.question import Does, Fact, Question
from scoring.disputes.question_address import question_address
from scoring.wording.doubts import explain_doubts
from scoring.wording.faults import explain
from scoring.wording.laws import LawText, lines_by_law
from scoring.wording.options import describe_option
from scoring.wording.rulings import NO_SWEEP, explain_ruling, why_no_sweep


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
        table_is_unseen = not question.lying and Fact.WHOLE not in question.facts
        if self._lacks_table and table_is_unseen:
            self.depends, self.ruling = True, None

    @property
    def so_far(self) -> bool:
        """An answer that has not been given could still turn it."""
        return bool(self.follow_up and self.follow_up.turns) or self._lacks_table

    @property
    def sweep_is_open(self) -> bool:
        return bool(self.follow_up and not self.follow_up.turns)

    @property
    def is_final(self) -> bool:
        """Only then may it be saved. Whether it is a sweep can still be open."""
        return self.ruling is not None and not self.so_far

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
        if self.could_take and len(self.prospects) > 1:
            return _("The best for each card")
        if self.could_take:
            takes = self.prospects[0].best
            return _("The best it can take") if takes else _("It can take nothing here")
        if self.ruling is None or self.move is None:
            return ""
        if self.so_far:
            return _("Allowed so far") if self.ruling.legal else _("Not allowed so far")
        if self.ruling.sweep:
            return _("Yes, and it is a sweep")
        if why_no_sweep(self.ruling):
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

    def other_things_to_do(self) -> list[Answer]:
        """Offered with the prompt, once there is a card to do them."""
        if self.question.play is None or self.question.does is Does.COULD_TAKE:
            return []
        return [answer for answer in things_to_do(self.question) if not answer.given]

    @property
    def reason(self) -> str:
        if self.could_take and len(self.prospects) == 1:
            sentences = (self.prospects[0].why_not_more, self._why_not_trailed())
            return " ".join(dict.fromkeys(sentences)).strip()
        if self.ruling is None:
            return ""
        unasked = self._lacks_table and not self.follow_up
        proviso = [_("That holds if this is the whole table.")] if unasked else []
        return " ".join([explain_ruling(self.ruling), *proviso])

    def _why_not_trailed(self) -> str:
        with suppress(Refused):
            trailed = judge(self.position, Move(self.prospects[0].card))
            return "" if trailed.legal else explain_ruling(trailed)
        return ""

    def next_question(self) -> Asked | None:
        return self.follow_up and worded(self.question, self.follow_up)

    def told(self) -> list[Asked]:
        return list(told(self.asked))

    def doubts(self) -> list[str]:
        return [] if self.faults else explain_doubts(doubts(self.position, self.question.play))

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
        if self.ruling.groups and not self.rules.scores_sweeps and self._takes_all_in_sight:
            laws.append(Law.SWEEP_SCORE)
        written = lines_by_law(self.rules)
        return [written[law] for law in dict.fromkeys(laws) if law in written]

    @property
    def _takes_all_in_sight(self) -> bool:
        return len(self.question.named) == len(self.question.lying)

    def rests_on_our_choice(self) -> bool:
        return bool(self.ruling and self.ruling.choices(self.rules))

    @cached_property
    def reversals(self) -> list[tuple[str, str]]:
        """Each house rule that would turn the verdict, with the address that shows it."""
        if self.move is None or self.ruling is None:
            return []
        rules, found = self.asked.table_rules, []
        for rule in reversals(self.position, self.move, self.ruling.legal):
            trial = self.asked.under(rules.choosing(*rule), own=self.asked.own_rules or rules)
            found.append((describe_option(*rule), question_address(trial)))
        return found

    @property
    def could_take(self) -> bool:
        """Whether that is the question, and can be answered."""
        return self.question.does is Does.COULD_TAKE and self._has_table and not self.depends

    def listed(self) -> list[Prospect]:
        """The cards that have more captures than the verdict itself shows."""
        if self.could_take:
            return [one for one in self.prospects if len(one.captures.listed) > 1]
        if self.question.does is Does.BUILD or not (self.ruling and self._has_table):
            return []
        if self._takes_all_in_sight and self.mood != "no":
            return []
        return [one for one in self.prospects if one.best]

    @property
    def _has_table(self) -> bool:
        return bool(self.question.play and self.question.lying and not self.faults)

    @cached_property
    def prospects(self) -> list[Prospect]:
        cards = self.question.held if self.could_take else self.question.played
        return [prospect_of(card, self.position) for card in dict.fromkeys(cards)]

    @cached_property
    def builds(self) -> Offers | None:
        if self.faults or not (self.rules.builds and self.position.hand and self.question.lying):
            return None
        return builds_in(self.position)
