"""The rulebook's lines, worded for the rule set in force."""

from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from referee.cards import Count
from referee.games.clauses import Clause, Said
from referee.games.laws import Law
from referee.games.rules import Rules
from scoring.wording.clauses import SENTENCES
from scoring.wording.sentences import filled

CHAPTERS = {
    Law.PLAYERS: _("Setting up"),
    Law.VALUES: _("What the cards are worth"),
    Law.TURN: _("Capturing"),
    Law.BUILD: _("Building"),
    Law.POINT_CARDS: _("Scoring"),
    Law.TIES: _("Ties"),
    Law.TARGET: _("Winning"),
}
"""By the law that each begins with."""

_OF_MAJORITY = {Count.CARDS: _("Most cards: %(rule)s"), Count.SPADES: _("Most spades: %(rule)s")}


class LawText(NamedTuple):
    law: Law
    text: str
    choice: bool
    clauses: tuple[Clause, ...]


def lines_by_law(
    rules: Rules, players: int = 2, sides: int = 2, max_deals: int | None = None
) -> dict[Law, LawText]:
    """The lines on moves are the same for any number of players."""
    lines = {}
    for law, group in groupby(rules.rulebook(players, sides, max_deals), lambda said: said.law):
        said = list(group)
        clauses = tuple(one.clause for one in said)
        lines[law] = LawText(
            law, " ".join(map(_worded, said)), rules.is_choice(law, players), clauses
        )
    return lines


def chapters(lines: dict[Law, LawText]) -> dict[str, list[LawText]]:
    found: dict[str, list[LawText]] = {}
    title = ""
    for law in Law:
        title = str(CHAPTERS.get(law, title))
        if law in lines:
            found.setdefault(title, []).append(lines[law])
    return found


def _worded(said: Said) -> str:
    sentence = SENTENCES[said.clause]
    if "by_count" in said.values:
        return str(sentence % said.values["by_count"])
    text = filled(sentence, said.values)
    return _OF_MAJORITY[said.values["most"]] % {"rule": text} if "most" in said.values else text
