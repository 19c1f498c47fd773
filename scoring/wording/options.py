"""The words for each house rule that the games declare."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from referee.games import GAMES
from referee.games.options import Value
from referee.games.rules import Rules
from scoring.wording.games import game_name
from scoring.wording.sentences import Sentence


@dataclass(frozen=True)
class OptionWords:
    values: Mapping[Value, Sentence] = field(default_factory=dict)
    """A phrase for each value that makes sense on its own."""
    label: Sentence = ""
    """A yes-or-no option has none: it is labelled by the phrase for yes."""
    number: Sentence = ""
    if_blank: Sentence = ""


OPTION_WORDS = {
    "pack": OptionWords(
        label=_("Pack"),
        values={
            "56": _("56 cards: three jokers and the broom"),
            "55-no-20": _("55 cards: no joker 20"),
            "55-no-broom": _("55 cards: no broom"),
            "54": _("54 cards: jokers 15 and 11"),
        },
    ),
    "packs": OptionWords(label=_("Packs"), values={1: _("One pack"), 2: _("Two packs")}),
    "builds": OptionWords({True: _("Builds, as in Cassino"), False: _("No builds")}),
    "target": OptionWords(
        label=_("Points to win"),
        number=_("Played to %(number)s"),
        if_blank=_("Leave empty for the usual target of these rules."),
    ),
    "three_faces": OptionWords(
        {
            True: _("A face card may take three of its rank"),
            False: _("A face card takes only one"),
        }
    ),
    "raise_builds": OptionWords(
        {True: _("Builds may be raised"), False: _("Builds cannot be raised")}
    ),
    "broom_on_empty": OptionWords(
        label=_("The broom on an empty table"),
        values={
            "stays": _("The broom stays on an empty table"),
            "kept": _("The broom played on an empty table is kept"),
        },
    ),
    "must_capture": OptionWords(
        {
            True: _("A card that can capture must capture"),
            False: _("A card that could capture may be trailed"),
        }
    ),
    "extra_spades": OptionWords(
        {
            True: _("Each spade beyond seven per pack scores 1"),
            False: _("Extra spades score nothing"),
        }
    ),
    "sweeps": OptionWords(
        label=_("Sweeps"),
        values={
            "cancel": _("Sweeps knock each other down"),
            "count": _("Every sweep scores"),
            "all-have": _("Sweeps that every side has are lost"),
            "none": _("No sweeps"),
        },
        if_blank=_("As usual: knocked down with two sides, all scored with more"),
    ),
    "sweeps_stop_at": OptionWords(
        label=_("Sweeps stop scoring once a side has"),
        values={None: _("Sweeps score at any total")},
        number=_("Sweeps stop scoring once a side has %(number)s"),
        if_blank=_("Points; 10 is common. Leave empty and they never stop."),
    ),
    "last_hand_sweeps": OptionWords(
        {
            True: _("Sweeps count in the last hand"),
            False: _("Sweeps do not count in the last hand"),
        }
    ),
    "last_capture_point": OptionWords(
        {True: _("The last capture scores 1"), False: _("The last capture scores nothing")}
    ),
    "face_values": OptionWords(
        {
            True: _("Jack, queen and king are worth 11, 12 and 13"),
            False: _("Face cards have no value"),
        }
    ),
    "big_values": OptionWords(
        {
            True: _("The two of spades may be 15, and the ten of diamonds 16"),
            False: _("Only aces have two values"),
        }
    ),
    "ties": OptionWords(
        label=_("A tie for most cards or spades"),
        values={"carry": _("Tied points carry to the next deal"), "drop": _("Ties never carry")},
    ),
    "finish": OptionWords(
        label=_("When several sides reach the target"),
        values={
            "highest": _("The highest total wins"),
            "count-out": _("All who reach the target count out"),
        },
    ),
    "draw": OptionWords(
        label=_("Dealing"),
        values={
            "hands": _("Four new cards when hands are empty"),
            "pakka": _("Pakkakasino: draw after every turn"),
        },
    ),
}


def describe_option(name: str, value: Value) -> str:
    words = OPTION_WORDS[name]
    if words.number and value is not None:
        return words.number % {"number": value}
    return str(words.values[value])


def describe_changes(before: Mapping[str, Value], after: Mapping[str, Value]) -> list[str]:
    return [
        f"{describe_option(name, before[name])} → {describe_option(name, value)}"
        for name, value in after.items()
        if value != before[name]
    ]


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
