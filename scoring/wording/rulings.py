"""A sentence for every verdict."""

from django.utils.translation import gettext_lazy as _

from referee.fault_codes import Code
from referee.games.laws import Law
from referee.play.verdicts import Reason, Ruling
from scoring.wording.faults import SENTENCES as FAULTS
from scoring.wording.sentences import Sentence, filled

ALLOWED: dict[Reason, Sentence] = {
    Reason.TAKES_GROUP: _("The %(play)s is worth %(number)s, and so is what it takes."),
    Reason.TAKES_GROUPS: _("The %(play)s is worth %(number)s, and so is each group that it takes."),
    Reason.TAKES_BUILD: _("The %(play)s is worth %(number)s, and so is the build."),
    Reason.SAME_RANK: _("A face card takes its own rank."),
    Reason.BROOM_TAKES: _("The broom takes everything on the table."),
    Reason.BROOM_STAYS: _(
        "The table is empty, so the broom stays there and goes with the leftovers."
    ),
    Reason.BROOM_KEPT: _(
        "The table is empty, so the broom goes to your pile. That is not a capture."
    ),
    Reason.TRAILED: _("The %(card)s can take nothing here, so it is left on the table."),
    Reason.TRAILED_FREELY: _("The %(card)s could capture, but you may leave it on the table."),
    Reason.TRAILED_ANYWAY: _("Nobody has to capture, whatever lies on the table."),
    Reason.BUILT: _("%(terms)s make a build of %(total)s. You must take it on your next turn."),
    Reason.BUILT_SINGLE: _("%(terms)s make a build of %(total)s. Keep a card to take it with."),
    Reason.BUILT_MULTIPLE: _(
        "Each group makes %(total)s: a multiple build, which cannot be raised. "
        "Keep a card to take it with."
    ),
    Reason.STANDS: _("The move stands as it was played."),
}

REFUSED: dict[Reason, Sentence] = {
    Reason.NOT_IN_HAND: _("The %(card)s is not in your hand."),
    Reason.NOT_ON_TABLE: _("The %(card)s is not on the table."),
    Reason.NOT_IN_PACK: FAULTS[Code.NOT_IN_PACK],
    Reason.ALREADY_SEEN: _("The %(card)s has already been seen in this deal."),
    Reason.BOTH_SEEN: _("The %(card)s and its twin have both been seen in this deal."),
    Reason.NO_TWIN: _("The %(card)s is named more often than it lies on the table."),
    Reason.NAMED_TWICE: _("The %(card)s is counted twice. No card serves in two groups."),
    Reason.MUST_CAPTURE: _("The %(card)s can capture, so at this table it may not be trailed."),
    Reason.BROOM_TRAILED: _("The broom must take all the cards that lie on the table."),
    Reason.BROOM_PART: _("The broom takes the whole table, never a part. Left out: %(cards)s."),
    Reason.OTHER_RANK: _("The %(play)s takes only its own rank, and the %(card)s is of another."),
    Reason.ONE_OR_THREE: _("A face card takes one of its rank or all three, never two."),
    Reason.ONLY_ONE: _("A face card takes only one of its rank."),
    Reason.NO_VALUE: _("The %(card)s has no value, so it is never part of a sum."),
    Reason.OWN_RANK: _(
        "The %(play)s is %(number)s from hand, and the %(card)s on the table is %(on_table)s."
    ),
    Reason.HAND_VALUE: _(
        "The %(play)s is %(on_table)s only on the table. From hand it is %(number)s, "
        "and these cards cannot be split into groups of %(number)s."
    ),
    Reason.TOO_HIGH: _("The %(card)s alone is %(high)s, and the %(play)s is only %(number)s."),
    Reason.OTHER_VALUE: _("The %(play)s is worth %(number)s, and the %(card)s is worth %(total)s."),
    Reason.TOO_LITTLE: _("%(terms)s make %(total)s, and the %(play)s takes %(number)s."),
    Reason.NO_MULTIPLE: _(
        "%(terms)s make %(total)s. The %(play)s takes only groups of %(number)s, "
        "so something would be left over."
    ),
    Reason.NO_SPLIT: _("%(terms)s make %(total)s but cannot be split into groups of %(number)s."),
    Reason.NEITHER_VALUE: _(
        "The %(play)s is %(low)s or %(high)s for the whole capture, "
        "and these cards do not all fall into groups of either."
    ),
    Reason.NO_COUNTING: _(
        "However these cards are counted, they cannot be split into groups of %(number)s."
    ),
    Reason.NO_BUILDS_IN_GAME: FAULTS[Code.NO_BUILDS_IN_GAME],
    Reason.BUILD_DUTY: _("You built %(total)s last turn and must take it now."),
    Reason.OWNER_TRAILS: _("You own the build of %(total)s, so you must capture or build."),
    Reason.NO_CARD_KEPT: _("You own the build of %(total)s, and would have no card left for it."),
    Reason.TOO_MANY_OWNED: _("You would own more builds than you have cards left to take them."),
    Reason.BUILD_BROKEN: _("The build of %(total)s stays in one piece. Left out: %(cards)s."),
    Reason.BUILD_AS_TERM: _(
        "The build of %(total)s can be taken only as %(total)s. "
        "It cannot be one term of a larger sum."
    ),
    Reason.OTHER_BUILD: _("The build is worth %(total)s, and the %(play)s is worth %(number)s."),
    Reason.NO_RAISING: _("A build cannot be raised, so nothing can be added to it."),
    Reason.RAISED_WITH_MORE: _("A build is raised with one card from hand, and with nothing else."),
    Reason.MULTIPLE_RAISED: _(
        "That build is several groups of %(total)s, and such a build cannot be raised."
    ),
    Reason.RAISED_TO_OTHER: _(
        "The %(play)s raises the build of %(total)s to %(high)s, not to %(number)s. "
        "No loose card helps in a raise."
    ),
    Reason.NOT_THE_SUM: _(
        "%(terms)s make %(total)s, not %(number)s. A build is worth the sum of its cards."
    ),
    Reason.NO_GROUPS: _("%(terms)s cannot be put into groups of %(number)s."),
    Reason.ANNOUNCED_NOT_IN_PACK: _("No card of this pack is worth %(total)s."),
    Reason.ANNOUNCED_NOT_HELD: _("You hold no other card worth %(total)s."),
    Reason.ANNOUNCED_GONE: _("Every card worth %(total)s has already been seen."),
    Reason.HELD_BY_ANOTHER: _(
        "That needs a card worth %(total)s in hand. Every one that has not been seen is with "
        "another player, who built on it."
    ),
    Reason.NO_SUCH_VALUE: _("%(terms)s make %(total)s, and no card of this pack is worth that."),
    Reason.LAST_CARD: _("The last card of a hand cannot build: nothing is left to take the build."),
    Reason.NOT_HELD: _("%(terms)s make %(total)s, and you hold no other card worth %(total)s."),
    Reason.VALUE_GONE: _(
        "%(terms)s make %(total)s, and every card worth %(total)s has already been seen."
    ),
    Reason.NOTHING_MAKES: _("No card or sum on the table makes %(number)s."),
    Reason.NOTHING_MAKES_FROM_HAND: _(
        "From hand the %(play)s is %(number)s, and no sum on the table makes that."
    ),
    Reason.NOTHING_MAKES_EITHER: _("No card or sum on the table makes %(low)s or %(high)s."),
    Reason.NO_SAME_RANK: _("A face card takes only its own rank, and none is on the table."),
    Reason.SHARED_CARD: _("The %(card)s stays, because no card can be used in two sums."),
    Reason.SHARED_TWIN: _("The other %(card)s stays, because no card can be used in two sums."),
    Reason.ONLY_ON_TABLE: _(
        "The %(play)s is %(on_table)s only on the table. From hand it is %(number)s."
    ),
    Reason.ONE_VALUE_AT_ONCE: _("The %(play)s is %(low)s or %(high)s, but not both at once."),
    Reason.FACE_TAKES_NO_SUM: _("A face card has no value, so it never takes a sum."),
    Reason.BUILD_IS_WHOLE: _("The build is taken only whole, by a card worth %(total)s."),
}


SWEEP = _("It clears the table: a sweep.")
NO_SWEEP = {
    Law.SWEEP_SCORE: _("Under these rules, clearing the table scores nothing."),
    Law.BROOM_SWEEP: _("With the broom, clearing the table is no sweep."),
    Law.SWEEPS_STOP: _("Sweeps no longer count, because a side has reached %(limit)s."),
    Law.LAST_HAND: _("In the last hand, clearing the table is no sweep."),
}


def explain_ruling(ruling: Ruling) -> str:
    reason = filled((ALLOWED if ruling.legal else REFUSED)[ruling.code], ruling.values)
    return f"{reason} {SWEEP if ruling.sweep else why_no_sweep(ruling)}".strip()


def why_no_sweep(ruling: Ruling) -> str:
    """Empty, unless a player could take the move for one."""
    barred = next((NO_SWEEP[law] for law in ruling.also if law in NO_SWEEP), "")
    return filled(barred, ruling.values)
