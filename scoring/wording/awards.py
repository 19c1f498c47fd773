"""Why each award went the way it did. The sentences stand under a side's name, so none has one."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.games.rules import Rules, SweepRule
from referee.score.awards import Award, Kind, Outcome
from referee.score.deals import Pots
from scoring.wording.names import count_of_cards, count_of_spades


def explain_award(award: Award, rules: Rules) -> str:
    """For any award of a pile but a point card, which is drawn and needs no words."""
    number = award.number or 0
    if award.kind is Kind.SWEEPS:
        return _sweeps(award.outcome, number, rules) % {
            "count": number,
            "limit": rules.sweeps_stop_at,
        }
    if award.kind is Kind.EXTRA_SPADES:
        return ngettext(
            "%(count)s spade after the seventh.",
            "%(count)s spades after the seventh.",
            award.points,
        ) % {"count": award.points}
    if award.kind is Kind.LAST_CAPTURE:
        return _("The last capture.")
    if award.kind is Kind.MOST_CARDS:
        sentence, held, rule = _most_cards(award), count_of_cards(number), rules.most_cards
    else:
        sentence, held, rule = _most_spades(award), count_of_spades(number), rules.most_spades
    sentence %= {"held": held, "count": number, "worth": award.pot + rule.points}
    if award.outcome is Outcome.WON and award.pot:
        sentence += " " + _("That includes %(pot)s from the pot.") % {"pot": award.pot}
    return sentence


def explain_pots(pots: Pots, rules: Rules) -> list[str]:
    sentences = (
        (
            pots.cards,
            rules.most_cards,
            _("Most cards is worth %(worth)s, with %(pot)s in the pot."),
        ),
        (
            pots.spades,
            rules.most_spades,
            _("Most spades is worth %(worth)s, with %(pot)s in the pot."),
        ),
    )
    return [text % {"pot": pot, "worth": pot + rule.points} for pot, rule, text in sentences if pot]


def _most_cards(award: Award) -> str:
    if award.number is None:
        return {
            Outcome.WON: _("Most cards, by eye."),
            Outcome.SHARED: _("A tie by eye, so most cards is shared."),
            Outcome.CARRIED: _("A tie by eye, so most cards is worth %(worth)s next deal."),
            Outcome.DROPPED: _("A tie by eye, so nobody scores most cards."),
        }[award.outcome]
    return {
        Outcome.WON: _("Most cards, with %(count)s."),
        Outcome.SHARED: _("%(held)s each, so most cards is shared."),
        Outcome.CARRIED: _(
            "%(held)s each, so the point carries: most cards is worth %(worth)s next deal."
        ),
        Outcome.DROPPED: _("%(held)s each, so nobody scores most cards."),
    }[award.outcome]


def _most_spades(award: Award) -> str:
    if award.number is None:
        return {
            Outcome.WON: _("Most spades, by eye."),
            Outcome.SHARED: _("A tie by eye, so most spades is shared."),
            Outcome.CARRIED: _("A tie by eye, so most spades is worth %(worth)s next deal."),
            Outcome.DROPPED: _("A tie by eye, so nobody scores most spades."),
        }[award.outcome]
    return {
        Outcome.WON: _("Most spades, with %(count)s."),
        Outcome.SHARED: _("%(held)s each, so most spades is shared."),
        Outcome.CARRIED: _(
            "%(held)s each, so the points carry: most spades is worth %(worth)s next deal."
        ),
        Outcome.DROPPED: _("%(held)s each, so nobody scores most spades."),
    }[award.outcome]


def _sweeps(outcome: Outcome, count: int, rules: Rules) -> str:
    if outcome is Outcome.WON:
        return ngettext("%(count)s sweep standing.", "%(count)s sweeps standing.", count)
    if outcome is Outcome.STOPPED:
        return ngettext(
            "%(count)s sweep, but sweeps stop scoring once a side has %(limit)s.",
            "%(count)s sweeps, but sweeps stop scoring once a side has %(limit)s.",
            count,
        )
    if rules.sweeps is SweepRule.ALL_HAVE:
        return ngettext(
            "%(count)s sweep knocked down, because every side has that many.",
            "%(count)s sweeps knocked down, because every side has that many.",
            count,
        )
    return ngettext(
        "%(count)s sweep knocked down against another side's.",
        "%(count)s sweeps knocked down against another side's.",
        count,
    )
