"""A match's changes, laid out for reading, each under the rules and names of its own time."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.formats.positions import read_dispute
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.rulings import judge
from referee.score.deals import Deal
from referee.seating import side_order, sides_of
from scoring.matches import hooks
from scoring.matches.history import Change, Kind, rules_before
from scoring.matches.own_piles import read_own_pile
from scoring.matches.presenters.pile_lines import PileLine, pile_lines
from scoring.matches.scoresheet import NamedSide, Scoresheet
from scoring.web.hooks import Link
from scoring.wording.names import figure, listed, side_name
from scoring.wording.options import describe_changes
from scoring.wording.rulings import explain_ruling


class SavedRuling(NamedTuple):
    move: Move
    legal: bool
    reason: str
    links: list[Link]

    @classmethod
    def of(cls, change: Change, key: str) -> "SavedRuling":
        position, move = read_dispute(change.details)
        ruling = judge(position, move)
        links = hooks.BY_A_RULING(key, change.pk)
        return cls(move, ruling.legal, explain_ruling(ruling), links)


class HistoryPage(NamedTuple):
    changes: Sequence[Change]
    """The latest first."""
    later: Sequence[Change]
    """Of rules and players, on the pages before this one. The latest first."""
    deals: Mapping[int, Deal]
    """By entry."""
    restorable: Collection[int]


class HistoryLine(NamedTuple):
    change: Change
    title: str
    lines: list[str]
    before: list[PileLine]
    after: list[PileLine]
    unused_piles: list[PileLine]
    """Piles that had been handed in, and that the deal did not agree with."""
    restorable: bool
    ruling: SavedRuling | None

    def lacks_last_capture(self) -> bool:
        piles = [line for line in self.before if line.pile]
        return len(piles) > 1 and not any(line.last_capture for line in piles)


class _Then(NamedTuple):
    """The match at the time of a change. Stored deals follow today's seats, and so do `sides`."""

    rules: Rules
    sides: list[NamedSide]
    seated: list[int]
    """The number that each of `sides` had."""

    def before(self, change: Change) -> "_Then":
        count = len(self.sides)
        if change.kind == Kind.RULES:
            return self._replace(rules=rules_before(change, count))
        if change.kind != Kind.PLAYERS:
            return self
        order = side_order(change.details["came_from"], count)
        seated = [order[number] for number in self.seated]
        players = sides_of(change.details["before"]["seats"], count)
        sides = [
            side._replace(name=side_name(players[number]), players=players[number])
            for side, number in zip(self.sides, seated, strict=True)
        ]
        return self._replace(sides=sides, seated=seated)


def history_lines(book: Scoresheet, key: str, page: HistoryPage) -> Iterator[HistoryLine]:
    then = _Then(book.rules, book.sides, list(range(len(book.sides))))
    for later in page.later:
        then = then.before(later)
    for change in page.changes:
        unused_piles = (
            read_own_pile(stored, book.side_ids) for stored in change.details.get("set_aside", ())
        )
        yield HistoryLine(
            change,
            _title(change),
            _lines(change),
            _piles(page, then, change.before),
            _piles(page, then, change.after),
            [
                PileLine.of_own_pile(then.sides[side], own_pile, then.rules)
                for side, own_pile in unused_piles
            ],
            change.pk in page.restorable,
            SavedRuling.of(change, key) if change.kind == Kind.RULING else None,
        )
        then = then.before(change)


def _title(change: Change) -> str:
    if change.kind == Kind.STARTED and change.number:
        return ngettext(
            "Match imported with %(count)s deal",
            "Match imported with %(count)s deals",
            change.number,
        ) % {"count": change.number}
    titles: dict[str, str] = {
        Kind.STARTED: _("Match started"),
        Kind.ENTERED: _("Deal %(number)s entered"),
        Kind.CORRECTED: _("Deal %(number)s corrected"),
        Kind.REMOVED: _("Deal %(number)s removed"),
        Kind.RESTORED: _("Deal %(number)s restored"),
        Kind.PLAYERS: _("Players changed"),
        Kind.RESEATED: _("Other entrants sat down"),
        Kind.RULES: _("House rules changed"),
        Kind.TOTALS: _("Starting totals changed"),
        Kind.TIME: _("Time was called in deal %(number)s"),
        Kind.LINK: _("Scoring link replaced"),
        Kind.ONLINE: _("Match put online"),
        Kind.POCKETED: _("Match taken up again on this phone"),
        Kind.RULING: _("Ruling saved"),
    }
    return titles[change.kind] % {"number": change.number}


def _lines(change: Change) -> list[str]:
    details = change.details
    if change.kind == Kind.PLAYERS:
        return _player_lines(**details)
    if change.kind == Kind.RULES:
        return describe_changes(details["before"], details["after"])
    if change.kind == Kind.RESEATED:
        return [" → ".join(listed(map(side_name, details[when])) for when in ("before", "after"))]
    if change.kind == Kind.TOTALS:
        totals = zip(details["sides"], details["before"], details["after"], strict=True)
        return [f"{side}: {figure(old)} → {figure(new)}" for side, old, new in totals if old != new]
    return []


def _player_lines(before: Any, after: Any, came_from: list[int]) -> list[str]:
    lines = [
        f"{before['seats'][seat]} → {name}"
        for seat, name in zip(came_from, after["seats"], strict=True)
        if before["seats"][seat] != name
    ]
    if came_from != sorted(came_from):
        seats = " → ".join(", ".join(state["seats"]) for state in (before, after))
        lines.append(_("Seats, clockwise: %(names)s") % {"names": seats})
    if came_from[after["first_dealer"]] != before["first_dealer"]:
        lines.append(_("First dealer: %(name)s") % {"name": after["seats"][after["first_dealer"]]})
    return lines


def _piles(page: HistoryPage, then: _Then, entry: int | None) -> list[PileLine]:
    return pile_lines(page.deals[entry], then.rules, then.sides) if entry else []
