"""A phrase for each value of each house rule. `questions` has the words of the form."""

from collections.abc import Mapping

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from referee.cards import Card
from referee.games import GAMES
from referee.games.options import Value
from referee.games.rules import Rules
from referee.games.worths import worth_key
from scoring.wording.games import game_name
from scoring.wording.names import card_name
from scoring.wording.pad import PRIZE_NAMES, short_points
from scoring.wording.sentences import Sentence

PHRASES: dict[str, Mapping[Value, Sentence]] = {
    "pack": {
        "56": _("56 cards: three jokers and the broom"),
        "55-no-20": _("55 cards: no joker 20"),
        "55-no-broom": _("55 cards: no broom"),
        "54": _("54 cards: jokers 15 and 11"),
    },
    "packs": {1: _("One pack"), 2: _("Two packs")},
    "builds": {True: _("Builds, as in Cassino"), False: _("No builds")},
    "three_faces": {
        True: _("A face card may take three of its rank"),
        False: _("A face card takes only one"),
    },
    "raise_builds": {True: _("Builds may be raised"), False: _("Builds cannot be raised")},
    "broom_on_empty": {
        "stays": _("The broom stays on an empty table"),
        "kept": _("The broom played on an empty table is kept"),
    },
    "must_capture": {
        True: _("A card that can capture must capture"),
        False: _("A card that could capture may be trailed"),
    },
    "extra_spades": {
        True: _("Each spade beyond seven per pack scores 1"),
        False: _("Extra spades score nothing"),
    },
    "sweeps": {
        "cancel": _("Sweeps knock each other down"),
        "count": _("Every sweep scores"),
        "all-have": _("Sweeps that every side has are lost"),
        "none": _("No sweeps"),
    },
    "sweeps_stop_at": {None: _("Sweeps score at any total")},
    "last_hand_sweeps": {
        True: _("Sweeps count in the last hand"),
        False: _("Sweeps do not count in the last hand"),
    },
    "last_capture_point": {
        True: _("The last capture scores"),
        False: _("The last capture scores nothing"),
    },
    "face_values": {
        True: _("Jack, queen and king are worth 11, 12 and 13"),
        False: _("Face cards have no value"),
    },
    "big_values": {
        True: _("The two of spades may be 15, and the ten of diamonds 16"),
        False: _("Only aces have two values"),
    },
    "ties": {"carry": _("Tied points carry to the next deal"), "drop": _("Ties never carry")},
    "finish": {
        "highest": _("The highest total wins"),
        "count-out": _("All who reach the target count out"),
    },
    "draw": {
        "hands": _("Four new cards when hands are empty"),
        "pakka": _("Pakkakasino: draw after every turn"),
    },
}

WITH_NUMBER: dict[str, Sentence] = {
    "target": _("Played to %(number)s"),
    "sweeps_stop_at": _("No sweeps once a side reaches %(number)s"),
    "deals": _("Deals: %(number)s"),
}

_WORTH_NAMES = {
    "aces": _("Each ace"),
    "cards": PRIZE_NAMES["cards"],
    "spades": PRIZE_NAMES["spades"],
    "sweep": _("Sweep"),
    "last_capture": PRIZE_NAMES["last"],
}


def worth_name(key: str) -> str:
    return str(_WORTH_NAMES.get(key) or capfirst(card_name(Card(key))))


def describe_option(name: str, value: Value) -> str:
    if key := worth_key(name):
        return f"{worth_name(key)} = {short_points(int(value or 0))}"
    if name in WITH_NUMBER and value is not None:
        return WITH_NUMBER[name] % {"number": value}
    return str(PHRASES[name][value])


def describe_changes(before: Mapping[str, Value], after: Mapping[str, Value]) -> list[str]:
    changes = []
    for name, value in after.items():
        if value != before[name]:
            now = short_points(int(value or 0)) if worth_key(name) else describe_option(name, value)
            changes.append(f"{describe_option(name, before[name])} → {now}")
    return changes


def describe_house_rules(rules: Rules, sides: int, max_deals: int | None = None) -> list[str]:
    """Whatever differs from the default."""
    differing = GAMES[rules.game].house_rules(rules, sides, max_deals)
    return [describe_option(name, value) for name, value in differing.items()]


def describe_match(rules: Rules, max_deals: int | None) -> str:
    ending = rules.ending.within(max_deals)
    values = {"game": game_name(rules.game), "target": ending.target, "count": ending.deals}
    if ending.target or not ending.deals:
        return gettext("%(game)s to %(target)s") % values
    return ngettext("%(game)s, %(count)s deal", "%(game)s, %(count)s deals", ending.deals) % values
