"""Why each award went the way it did. The sentences stand under a side's name, so none has one."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.cards import Count
from referee.games.parts.awards import SweepRule
from referee.games.rules import Rules
from referee.score.awards import COUNTED_BY, Award, Kind, Outcome
from referee.score.deals import Pots
from scoring.wording.names import count_of_cards, count_of_spades, signed


def explain_award(award: Award, rules: Rules) -> str:
    """For any award of a pile but a point card, which is drawn and needs no words."""
    number = award.number or 0
    if award.kind is Kind.SWEEPS:
        return _sweeps(award.outcome, number, rules) % {
            "count": number,
            "limit": rules.sweeps.stop_at,
        }
    if award.kind is Kind.EXTRA_SPADES:
        return ngettext(
            "%(count)s spade beyond the first %(number)s.",
            "%(count)s spades beyond the first %(number)s.",
            award.points,
        ) % {"count": award.points, "number": number - award.points}
    if award.kind is Kind.LAST_CAPTURE:
        return _("The last capture.")
    if award.kind is Kind.ADJUSTED:
        return _("A penalty.") if award.points < 0 else _("A bonus.")
    rule = rules.awards.majorities[COUNTED_BY[award.kind]]
    if rule.count is Count.CARDS:
        sentence, held = _most_cards(award), count_of_cards(number)
    else:
        sentence, held = _most_spades(award), count_of_spades(number)
    sentence %= {"held": held, "count": number, "worth": award.pot + rule.points}
    if award.outcome is Outcome.WON and award.pot:
        sentence += " " + _("That includes %(pot)s from the pot.") % {"pot": award.pot}
    return sentence


def describe_adjustment(points: int) -> str:
    sentence = _("penalty %(points)s") if points < 0 else _("bonus %(points)s")
    return sentence % {"points": signed(points)}


def explain_pots(pots: Pots, rules: Rules) -> list[str]:
    sentences = {
        Count.CARDS: _("Most cards is worth %(worth)s, with %(pot)s in the pot."),
        Count.SPADES: _("Most spades is worth %(worth)s, with %(pot)s in the pot."),
    }
    return [
        sentences[count] % {"pot": pot, "worth": pot + rule.points}
        for count, rule in rules.awards.majorities.items()
        if (pot := pots.of(count))
    ]


def announce_pot(count: Count, worth: int) -> str:
    if count is Count.CARDS:
        return _("Cards were tied: worth %(worth)s next deal.") % {"worth": worth}
    return _("Spades were tied: worth %(worth)s next deal.") % {"worth": worth}


def _most_cards(award: Award) -> str:
    if award.number is None:
        return {
            Outcome.WON: _("Most cards."),
            Outcome.SHARED: _("A tie, so most cards is shared."),
            Outcome.CARRIED: _("A tie, so most cards is worth %(worth)s next deal."),
            Outcome.DROPPED: _("A tie, so nobody scores most cards."),
        }[award.outcome]
    return {
        Outcome.WON: _("Most cards, with %(count)s."),
        Outcome.SHARED: _("%(held)s each, so most cards is shared."),
        Outcome.CARRIED: _(
            "%(held)s each, so it carries: most cards is worth %(worth)s next deal."
        ),
        Outcome.DROPPED: _("%(held)s each, so nobody scores most cards."),
    }[award.outcome]


def _most_spades(award: Award) -> str:
    if award.number is None:
        return {
            Outcome.WON: _("Most spades."),
            Outcome.SHARED: _("A tie, so most spades is shared."),
            Outcome.CARRIED: _("A tie, so most spades is worth %(worth)s next deal."),
            Outcome.DROPPED: _("A tie, so nobody scores most spades."),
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
        return ngettext("%(count)s sweep.", "%(count)s sweeps.", count)
    if outcome is Outcome.STOPPED:
        return ngettext(
            "%(count)s sweep, but sweeps stop scoring once a side has %(limit)s.",
            "%(count)s sweeps, but sweeps stop scoring once a side has %(limit)s.",
            count,
        )
    if rules.sweeps.rule is SweepRule.ALL_HAVE:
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
