"""A sentence for every verdict."""

from django.utils.translation import gettext_lazy as _

from referee.fault_codes import Code
from referee.games.laws import Law
from referee.play.rulings import Ruling
from scoring.wording.faults import SENTENCES as FAULTS
from scoring.wording.sentences import Sentence, filled

ALLOWED: dict[str, Sentence] = {
    "takes_group": _("The %(play)s is worth %(number)s, and so is what it takes."),
    "takes_groups": _("The %(play)s is worth %(number)s, and so is each group that it takes."),
    "takes_build": _("The %(play)s is worth %(number)s, and so is the build."),
    "same_rank": _("A face card takes its own rank."),
    "broom_takes": _("The broom takes everything on the table."),
    "broom_stays": _("The table is empty, so the broom stays there and goes with the leftovers."),
    "broom_kept": _("The table is empty, so the broom goes to your pile. That is not a capture."),
    "trailed": _("The %(card)s can take nothing here, so it is left on the table."),
    "trailed_freely": _("The %(card)s could capture, but you may leave it on the table."),
    "built": _("%(terms)s make a build of %(total)s. You must take it on your next turn."),
}

REFUSED: dict[str, Sentence] = {
    "not_in_hand": _("The %(card)s is not in your hand."),
    "not_on_table": _("The %(card)s is not on the table."),
    "not_in_pack": FAULTS[Code.NOT_IN_PACK],
    "already_seen": _("The %(card)s has already been seen in this deal."),
    "named_twice": _("The %(card)s is counted twice. No card serves in two groups."),
    "must_capture": _("The %(card)s can capture, so at this table it may not be trailed."),
    "broom_trailed": _("The broom cannot be trailed while cards lie on the table."),
    "broom_part": _("The broom takes the whole table, never a part. Left out: %(cards)s."),
    "other_rank": _("The %(play)s takes only its own rank, and the %(card)s is of another."),
    "one_or_three": _("A face card takes one of its rank or all three, never two."),
    "only_one": _("A face card takes only one of its rank."),
    "no_value": _("The %(card)s has no value, so it is never part of a sum."),
    "own_rank": _(
        "The %(play)s is %(number)s from hand, and the %(card)s on the table is %(on_table)s."
    ),
    "hand_value": _(
        "The %(play)s is %(on_table)s only on the table. From hand it is %(number)s, "
        "and these cards cannot be split into groups of %(number)s."
    ),
    "too_high": _("The %(card)s alone is %(high)s, and the %(play)s is only %(number)s."),
    "other_value": _("The %(play)s is worth %(number)s, and the %(card)s is worth %(total)s."),
    "too_little": _("%(terms)s make %(total)s, and the %(play)s takes %(number)s."),
    "no_multiple": _(
        "%(terms)s make %(total)s. The %(play)s takes only groups of %(number)s, "
        "so something would be left over."
    ),
    "no_split": _("%(terms)s make %(total)s but cannot be split into groups of %(number)s."),
    "no_builds_in_game": FAULTS[Code.NO_BUILDS_IN_GAME],
    "build_duty": _("You built %(total)s last turn and must take it now."),
    "build_broken": _("The build of %(total)s stays in one piece. Left out: %(cards)s."),
    "build_as_term": _("The build of %(total)s cannot be one term of a larger sum."),
    "other_build": _("The build is worth %(total)s, and the %(play)s is worth %(number)s."),
    "no_raising": _("A build cannot be raised, so nothing can be added to it."),
    "raised_with_more": _("A build is raised with one card from hand, and with nothing else."),
    "no_such_value": _("%(terms)s make %(total)s, and no card of this pack is worth that."),
    "last_card": _("The last card of a hand cannot build: nothing is left to take the build."),
    "not_held": _("%(terms)s make %(total)s, and you hold no other card worth %(total)s."),
    "value_gone": _(
        "%(terms)s make %(total)s, and every card worth %(total)s has already been seen."
    ),
}


SWEEP = _("It clears the table: a sweep.")
LATE_SWEEP = _("It clears the table, but in the last hand that is no sweep.")


def explain_ruling(ruling: Ruling) -> str:
    reason = filled((ALLOWED if ruling.legal else REFUSED)[ruling.code], ruling.values)
    if ruling.sweep:
        return f"{reason} {SWEEP}"
    return f"{reason} {LATE_SWEEP}" if Law.LAST_HAND in ruling.also else reason
