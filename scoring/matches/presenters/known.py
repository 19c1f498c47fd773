"""What a phone remembers of a match, so that it can go on scoring when the signal goes."""

import json
from functools import lru_cache
from typing import Any

from django.urls import reverse
from django.utils.translation import get_language

from referee.formats.rules import write_rules
from referee.formats.worths import write_worths
from referee.games.rules import Rules
from referee.score.awards import pots_after
from referee.score.deals import Pots
from scoring.keys import fingerprint
from scoring.matches.scoresheet import Scoresheet
from scoring.web.static_files import static_version

_worths = lru_cache(maxsize=256)(write_worths)


def known(book: Scoresheet) -> str:
    return json.dumps(
        {
            "revision": book.revision,
            "next": book.next_number,
            "entries": [slot.pk for slot in book.entries],
            "won": book.score.winner is not None,
            "stint": book.stint,
            "target": book.rules.target if book.has_target else None,
            "sides": [str(side) for side in book.side_ids],
            "worths": _worths(book.rules, len(book.side_ids)),
            "starts": _starts(book),
            "pad": pad_version(book),
        },
        separators=(",", ":"),
    )


def drawn_for(book: Scoresheet, stint: Scoresheet) -> str:
    """What a pad needs of the stint that it is for, which may not be the present one."""
    return json.dumps(
        {
            "revision": book.revision,
            "pad": pad_version(book),
            "stint": stint.stint,
            "sides": [str(side) for side in stint.side_ids],
            "worths": _worths(stint.rules, len(stint.side_ids)),
        },
        separators=(",", ":"),
    )


def _starts(book: Scoresheet) -> list[dict[str, Any]]:
    """What each deal begins with, up to the next one."""
    pots, starts = Pots(), []
    for deal, scored in zip(book.record.deals, book.score.deals, strict=True):
        starts.append(_start(book.rules, scored.totals_before, pots))
        if scored.counted:
            pots = pots_after(deal, scored.awards, pots)
    return [*starts, _start(book.rules, book.score.totals, pots)]


def _start(rules: Rules, totals: tuple[int, ...], pots: Pots) -> dict[str, Any]:
    start: dict[str, Any] = {"totals": totals}
    if any(pots):
        start["pots"] = pots._asdict()
    if rules.sweeps_stopped(totals):
        start["sweepsStopped"] = True
    return start


def pad_version(book: Scoresheet) -> str:
    """Changes with the rules, the seats, the language and the static files."""
    drawn_from = [write_rules(book.rules), book.record.sides, book.earlier, book.stint]
    return fingerprint("pad", [get_language(), drawn_from, book.side_ids, static_version()])


def spare_pad_address(book: Scoresheet, key: str, stint: int | None = None) -> str:
    stint = book.stint if stint is None else stint
    return f"{reverse('spare-pad', args=[key])}?v={pad_version(book)}&stint={stint}"
