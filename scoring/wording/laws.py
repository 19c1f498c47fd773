"""The rulebook's lines, worded for the rule set in force."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.cards import BROOM, Card
from referee.games.laws import Law
from referee.games.rules import Finish, Majority, Rules, SweepRule
from referee.score.awards import safe_majorities
from scoring.wording.names import card_name, listed

Lines = Iterator[tuple[Law, str]]


class Line(NamedTuple):
    law: Law
    text: str
    choice: bool


def chapters(rules: Rules, players: int, sides: int) -> dict[str, list[Line]]:
    ours = rules.choices | (rules.choices_beyond_two if players > 2 else frozenset())
    written = {
        _("Setting up"): _setting_up(rules, players, sides),
        _("What the cards are worth"): _values(rules),
        _("Capturing"): _capturing(rules),
        _("Building"): _building(rules),
        _("Scoring"): _scoring(rules),
        _("Ties"): _ties(rules, sides),
        _("Winning"): _winning(rules),
    }
    found = {
        title: [Line(law, text, law in ours) for law, text in lines]
        for title, lines in written.items()
    }
    return {title: lines for title, lines in found.items() if lines}


def lines_by_law(rules: Rules) -> dict[Law, Line]:
    """For the lines on moves, which are the same for any number of players."""
    return {line.law: line for lines in chapters(rules, 2, 2).values() for line in lines}


def _extras(rules: Rules) -> list[Card]:
    return [card for card in rules.pack if not card.suit]


def _faces_have_values(rules: Rules) -> bool:
    return Card("KS") in rules.table_values


def _setting_up(rules: Rules, players: int, sides: int) -> Lines:
    aim = _("You capture cards from the table into your pile, and score the pile after each deal.")
    if players > sides:
        who = _("Two pairs play. Partners sit opposite each other and share one pile.")
    else:
        who = _("Each of the %(number)s players plays alone.") % {"number": players}
    yield Law.PLAYERS, f"{who} {aim}"

    if extras := _extras(rules):
        pack = _("Use one pack of 52 cards, and add these: %(cards)s.")
        yield Law.PACK, pack % {"cards": listed(map(card_name, extras))}
    else:
        yield Law.PACK, _("Use one pack of 52 cards, without jokers.")

    first = _("Deal four cards to everyone, and lay %(number)s face up on the table.")
    if rules.draws:
        then = _("After each turn, draw one card for as long as the stock lasts.")
    else:
        then = _("When all hands are empty, deal four more each, but none to the table.")
    yield Law.DEALING, f"{first % {'number': rules.face_up}} {then}"
    if BROOM in extras:
        yield Law.DEALT_EXTRAS, _("A joker or broom that is dealt face up stays on the table.")
    elif extras:
        yield Law.DEALT_EXTRAS, _("A joker that is dealt face up stays on the table.")
    yield Law.LEAD, _("The player on the dealer's left begins, and play goes clockwise.")
    yield Law.NEXT_DEALER, _("After each deal, the next player to the left deals.")


def _values(rules: Rules) -> Lines:
    numbers = _("An ace on the table is worth 1, and a number card is worth its number.")
    if rules.hand_values == rules.table_values:
        numbers = _("An ace is worth 1, and a number card is worth its number.")
    if _faces_have_values(rules):
        numbers += " " + _("A jack is 11, a queen 12 and a king 13.")
    yield Law.VALUES, numbers
    if rules.hand_values != rules.table_values:
        text = _(
            "Played from hand, an ace is 14, the two of spades 15 and the ten of diamonds 16. "
            "On the table they are 1, 2 and 10, so none can take a lone card of its own rank."
        )
        yield Law.HAND_VALUES, text
    if _extras(rules):
        yield (
            Law.JOKERS,
            _("A joker is worth its number, in hand and on the table. It is not wild."),
        )
    if BROOM in rules.pack:
        yield Law.NO_VALUE, _("Face cards and the broom have no value, and are never in a sum.")
    elif not _faces_have_values(rules):
        yield Law.NO_VALUE, _("Face cards have no value, and are never in a sum.")


def _capturing(rules: Rules) -> Lines:
    text = _(
        "On your turn, play one card from your hand. Either it captures cards from the table, "
        "or you trail it: you leave it there, face up."
    )
    yield Law.TURN, text
    text = _(
        "A card captures cards of its own value, or a group of cards that add up to it. "
        "No card serves in two groups. The played card goes to your pile with what it took."
    )
    yield Law.CAPTURE, text
    yield Law.SEVERAL_GROUPS, _("One card may take several groups at once, single cards and sums.")
    if not _faces_have_values(rules):
        yield Law.FACE_CARDS, _face_cards(rules.face_takes)
    if rules.must_capture:
        yield Law.MUST_CAPTURE, _("A card that can capture anything may not be trailed.")
    else:
        yield Law.FREE_TRAIL, _("You may trail a card even if it could capture.")
    yield Law.FEWER_GROUPS, _("You may take fewer groups than are there.")
    if BROOM in rules.pack:
        yield from _broom(rules)
    if not rules.builds:
        yield Law.NO_BUILDS, _("There is no building: a card is never put on top of others.")
    if rules.scores_sweeps:
        yield from _sweeping(rules)
    yield Law.LEFTOVERS, _("When all cards are played, whoever captured last takes what is left.")
    yield Law.NO_CAPTURES, _("If nobody captured at all, the leftovers go to the dealer's pile.")


def _face_cards(takes: tuple[int, ...]) -> str:
    if 2 in takes:
        return _("A face card takes any number of its own rank, and nothing else.")
    if 3 in takes:
        return _("A face card takes only its own rank: one card, or all three, but never two.")
    return _("A face card takes one card of its own rank, and nothing else.")


def _broom(rules: Rules) -> Lines:
    text = _(
        "The broom takes everything on the table, builds too. "
        "It cannot take a part, or be trailed while cards lie there."
    )
    yield Law.BROOM, text
    if rules.broom_kept:
        text = _("Played on an empty table, the broom goes to your pile, but is not a capture.")
    else:
        text = _("Played on an empty table, the broom stays there and goes with the leftovers.")
    yield Law.BROOM_ON_EMPTY, text


def _sweeping(rules: Rules) -> Lines:
    text = _(
        "A capture that clears the table is a sweep. Mark it with one card face up in your pile. "
        "Taking the leftovers is never a sweep."
    )
    yield Law.SWEEP, text
    if rules.last_hand_sweeps:
        yield Law.LAST_HAND, _("Sweeps count in the last hand too.")
    else:
        yield Law.LAST_HAND, _("In the last hand, once the stock is empty, there are no sweeps.")


def _building(rules: Rules) -> Lines:
    if not rules.builds:
        return
    text = _(
        "Instead of capturing, you may put your card on loose table cards if together they add up "
        "to another card in your hand. That makes a build."
    )
    yield Law.BUILD, text
    totals = sorted(rules.values_of(_extras(rules)))
    text = _("With the right joker in hand you may build these too: %(values)s.")
    yield Law.JOKER_BUILD, text % {"values": listed(totals)}
    yield Law.BUILD_DUTY, _("You must take your build on your next turn, if it is still there.")
    text = _("Anyone may take a build, the builder's partner too: whole, with a card of its value.")
    yield Law.BUILD_CAPTURE, text
    yield Law.BUILD_NO_TERM, _("A build is never one term of a larger sum.")
    yield Law.BUILD_WITH_GROUPS, _("Groups and other builds of the same value may go with it.")
    if rules.raise_builds:
        text = _(
            "You may raise someone else's build with one card from your hand, and no loose card, "
            "if you hold the new total. Then it is you who must take it."
        )
    else:
        text = _("A build cannot be raised.")
    yield Law.BUILD_RAISE, text


def _scoring(rules: Rules) -> Lines:
    yield Law.POINT_CARDS, _("These cards score for the pile that holds them:")
    text = _(
        "The pile with most cards scores %(cards)s, and the pile with most spades scores "
        "%(spades)s. Point cards count toward both, like any other card."
    )
    yield (
        Law.MAJORITIES,
        text % {"cards": rules.most_cards.points, "spades": rules.most_spades.points},
    )
    if rules.sweeps is not None:
        yield Law.SWEEP_SCORE, _sweep_score(rules.sweeps)
    if rules.scores_sweeps and rules.sweeps_stop_at is not None:
        text = _("Sweeps score nothing in a deal that begins with any side on %(number)s or more.")
        yield Law.SWEEPS_STOP, text % {"number": rules.sweeps_stop_at}
    if rules.extra_spades_beyond is not None:
        yield Law.EXTRA_SPADES, _("Each spade after a pile's seventh scores 1 more.")
    if rules.last_capture_point:
        yield Law.LAST_CAPTURE, _("The side that captured last scores 1.")


def _sweep_score(rule: SweepRule) -> str:
    return {
        SweepRule.CANCEL: _(
            "Each standing sweep scores 1. Only one side can have any: a sweep by another side "
            "knocks one of them down instead of scoring."
        ),
        SweepRule.COUNT: _("Every sweep scores 1."),
        SweepRule.ALL_HAVE: _(
            "Each sweep scores 1, but first every side loses as many as the side with fewest has."
        ),
        SweepRule.NONE: _("Clearing the table scores nothing."),
    }[rule]


def _ties(rules: Rules, sides: int) -> Lines:
    lines = [_("Most cards: %(rule)s") % {"rule": _tie(rules.most_cards, sides > 2)}]
    if sides > 2:  # two sides cannot split thirteen spades evenly
        lines.append(_("Most spades: %(rule)s") % {"rule": _tie(rules.most_spades, sides > 3)})
    yield Law.TIES, " ".join(lines)
    if rules.most_cards.carries and sides < 4:
        yield (
            Law.POTS,
            _("The pot grows with every further tie, and goes to the next outright winner."),
        )
    elif rules.most_cards.carries:
        text = _(
            "Cards and spades each have their own pot. It grows with every further tie, "
            "and goes to the next outright winner."
        )
        yield Law.POTS, text


def _tie(majority: Majority, three_can_tie: bool) -> str:
    if majority.two_share and three_can_tie:
        return _("two sides that tie get 1 each, and if more tie, nobody scores.")
    if majority.two_share:
        return _("two sides that tie get 1 each.")
    if majority.carries:
        return _("in a tie nobody scores now, and the points carry to the next deal.")
    return _("in a tie nobody scores.")


def _winning(rules: Rules) -> Lines:
    text = _("Add up the points deal by deal. The first side to reach %(target)s wins.")
    yield Law.TARGET, text % {"target": rules.target}
    if rules.finish is Finish.HIGHEST:
        text = _(
            "If several reach it in one deal, the highest total wins. "
            "If the highest totals are level, everyone plays another deal."
        )
        yield Law.FINISH, text
    else:
        yield from _counting_out(rules)
    if rules.claims:
        text = _("A side that has reached the target may stop in the middle of a deal and claim.")
        yield Law.CLAIM, text
        text = _(
            "A claim counts point cards, standing sweeps and any extra spades; most cards with "
            "%(cards)s or more and most spades with %(spades)s or more, pots included. It must "
            "also beat every other total. The others score nothing for that deal. A claim that "
            "falls short costs nothing, and the deal goes on."
        )
        yield Law.CLAIM_COUNT, text % safe_majorities(rules)._asdict()


def _counting_out(rules: Rules) -> Lines:
    if rules.finish is Finish.ALL_COUNT_OUT:
        text = _("If several reach it in one deal, they all count out, whatever their totals.")
    else:
        text = _(
            "If several reach it in one deal, the highest total wins. "
            "Sides that are level on it count out."
        )
    yield Law.FINISH, text
    yield Law.COUNT_OUT, _("Counting out goes in this order: point cards, most cards, most spades.")
    text = _(
        "Start from the totals before the deal, and add one step at a time. Sweeps go with the "
        "point cards, any extra spades with most spades, and any last capture comes last. Once a "
        "side is at the target, only the highest stay in. If several are left at the end, "
        "everyone plays another deal."
    )
    yield Law.COUNT_OUT_STEPS, text
