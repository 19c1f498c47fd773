"""The pad's words. Its script fills in whatever stands in braces."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from scoring.wording.names import count_of_cards, count_of_spades

PRIZE_NAMES = {
    "cards": gettext_lazy("Most cards"),
    "spades": gettext_lazy("Most spades"),
    "last": gettext_lazy("Last capture"),
}
PRIZE_ICONS = {"cards": "stack", "spades": "S", "last": "flag"}

_NAME, _NUMBER = {"side": "{side}"}, {"number": "{number}"}


def short_points(count: int) -> str:
    return ngettext("%(count)s pt", "%(count)s pts", count) % {"count": count}


def count_of_points(count: int) -> str:
    return ngettext("%(count)s point", "%(count)s points", count) % {"count": count}


def count_of_sweeps(count: int) -> str:
    return ngettext("%(count)s sweep", "%(count)s sweeps", count) % {"count": count}


def _points_each(count: int) -> str:
    return ngettext("%(count)s point each", "%(count)s points each", count) % {"count": count}


def ask_for_pile(side: str, is_pair: bool) -> str:
    sentence = _("What do %(side)s have?") if is_pair else _("What does %(side)s have?")
    return sentence % {"side": side}


def _plurals(sentence: Callable[[int], str]) -> dict[str, str]:
    """By the names that a browser's `Intl.PluralRules` gives, each made from one such number."""
    examples = {"one": 1, "few": 2, "other": 10}
    return {name: sentence(n).replace(str(n), "{number}") for name, n in examples.items()}


def pad_words() -> dict[str, object]:
    return {
        "deal": _("Deal %(number)s") % _NUMBER,
        "claimTitle": _("Claim the win"),
        "pileOf": _("pile %(number)s of %(total)s") % {**_NUMBER, "total": "{total}"},
        "inAll": _("%(number)s in all") % _NUMBER,
        "ask": {
            "pile": {"one": ask_for_pile("{side}", False), "pair": ask_for_pile("{side}", True)},
            "rest": {
                "one": _("%(side)s has the rest. Right?") % _NAME,
                "pair": _("%(side)s have the rest. Right?") % _NAME,
            },
            "who": {
                "cards": _("Who has the most cards?"),
                "spades": _("Who has the most spades?"),
                "last": _("Who made the last capture?"),
                "card": _("Who has this card?"),
            },
            "tie": {
                "cards": _("Who tied for most cards?"),
                "spades": _("Who tied for most spades?"),
            },
            "count": {"cards": _("How many cards?"), "spades": _("How many spades?")},
            "review": _("Is this right?"),
            "correction": _("What needs correcting?"),
            "typed": _("How many points each?"),
            "adjust": _("Who gets a penalty or a bonus?"),
            "nothing": _("No card is tapped. Is that right?"),
            "allToTheRest": {
                "one": _("No card is tapped. Does %(side)s get everything?") % _NAME,
                "pair": _("No card is tapped. Do %(side)s get everything?") % _NAME,
            },
        },
        "shortPoints": _plurals(short_points),
        "points": _plurals(count_of_points),
        "sweeps": _plurals(count_of_sweeps),
        "cards": _plurals(count_of_cards),
        "spades": _plurals(count_of_spades),
        "addSweep": _("+ sweep"),
        "tied": pgettext("on a token whose majority is tied", "Tied"),
        "next": pgettext("beside the side whose pile comes next", "next"),
        "getsTheRest": {
            "one": pgettext("after one player's name", "gets the rest"),
            "pair": pgettext("after a pair's names", "get the rest"),
        },
        "theRest": _("the rest"),
        "penalty": _("penalty %(points)s") % {"points": "{number}"},
        "bonus": _("bonus %(points)s") % {"points": "{number}"},
        "suggested": pgettext("beside a figure that the app filled in", "suggested"),
        "withPot": _("%(points)s, and %(number)s carried over") % {"points": "{points}", **_NUMBER},
        "carriesOver": _("Tied: %(prize)s. The points carry over.") % {"prize": "{prize}"},
        "hasTheMost": {
            "one": _("%(side)s has the most") % _NAME,
            "pair": _("%(side)s have the most") % _NAME,
        },
        "tooClose": _("Too close to call?"),
        "each": _plurals(_points_each),
        "isATie": _("It’s a tie"),
        "tieCarries": _("A tie: the points carry over"),
        "tooMany": _("That is more than the %(number)s in the pack.") % _NUMBER,
        "unusual": _("These add up to %(given)s, and a deal usually gives %(usual)s.")
        % {"given": "{given}", "usual": "{usual}"},
        "unsure": _("The exact points come once the deal has been sent."),
        "button": {
            "nextSide": _("Next: %(side)s") % _NAME,
            "next": pgettext("button to the next question", "Next"),
            "count": {"cards": _("Count the cards"), "spades": _("Count the spades")},
            "countToo": {"cards": _("Count the cards too"), "spades": _("Count the spades too")},
            "nextPrize": {
                "cards": _("Next: most cards"),
                "spades": _("Next: most spades"),
                "last": _("Next: last capture"),
            },
            "done": _("Done"),
            "piles": _("Save the deal"),
            "own": _("Hand in this pile"),
            "claim": _("Claim the win"),
            "correction": _("Save the correction"),
            "playOn": _("Play on"),
            "goBack": _("No, go back"),
        },
        "resumed": {
            "draft": _("These changes from before were never saved."),
            "queued": _("This waits on this phone. Saving replaces it."),
            "arrived": _("This has now arrived. Saving corrects it."),
        },
    }
