"""How a match was decided, or why it goes on."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from referee.score.endings import Ending, How
from referee.score.match_scores import DealScore, MatchScore
from referee.score.matches import Record
from scoring.wording.names import listed, side_name

STEP_NAMES = {
    "point_cards": gettext_lazy("Point cards and sweeps"),
    "most_cards": gettext_lazy("Most cards"),
    "most_spades": gettext_lazy("Spades"),
    "last_capture": gettext_lazy("Last capture"),
}


def announce_winner(players: tuple[str, ...]) -> str:
    sentence = _("%(side)s wins") if len(players) == 1 else _("%(side)s win")
    return sentence % {"side": side_name(players)}


def explain_ending(ending: Ending, record: Record) -> str:
    names = listed(side_name(record.sides[side]) for side in ending.contenders)
    values = {
        "target": record.rules.target,
        "sides": _("Both sides") if len(record.sides) == 2 else names,
    }
    if ending.winner is None and ending.how is How.COUNT_OUT:
        return _("Counting out leaves a tie, so everyone plays another deal.")
    if ending.winner is None and ending.how is How.STOPPED:
        return _("%(sides)s are level in the lead. Play one more deal?") % values
    if ending.winner is None:
        return _("%(sides)s are level in the lead, so everyone plays another deal.") % values
    return {
        How.TARGET: _("First to reach %(target)s."),
        How.HIGHEST: _("%(sides)s reached %(target)s in the same deal. The highest total wins."),
        How.COUNT_OUT: _("%(sides)s reached %(target)s in the same deal, and counted out."),
        How.CLAIM: _("Claimed %(target)s in the middle of the deal, and the claim held."),
        How.DEAL_LIMIT: _("The highest total after the last deal."),
        How.STOPPED: _("Stopped early, and the highest total wins."),
    }[ending.how] % values


def explain_not_counted(deal: DealScore) -> str:
    if deal.short_by:
        return ngettext(
            "The claim is %(count)s point short. It costs nothing, and the deal goes on.",
            "The claim is %(count)s points short. It costs nothing, and the deal goes on.",
            deal.short_by,
        ) % {"count": deal.short_by}
    return _("The match was already won, so this deal is not counted.")


def standing_sentence(record: Record, score: MatchScore) -> str:
    if score.winner is None or score.ending is None:
        return _("Nobody has won yet.")
    return f"{announce_winner(record.sides[score.winner])}. {explain_ending(score.ending, record)}"
