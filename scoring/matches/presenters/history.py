"""A match's changes, laid out for reading, each under the rules and names of its own time."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.formats.positions import read_dispute
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.doubts import doubts
from referee.play.rulings import judge
from referee.score.deals import Deal
from referee.seating import side_order, sides_of
from scoring.matches import hooks
from scoring.matches.history import Change, Kind, rules_in
from scoring.matches.own_piles import read_own_pile
from scoring.matches.presenters.pile_lines import PileLine, pile_lines
from scoring.matches.scoresheet import NamedSide, Scoresheet
from scoring.web.hooks import Link
from scoring.wording.doubts import explain_doubts
from scoring.wording.names import figure, listed, side_name
from scoring.wording.options import describe_changes, describe_match
from scoring.wording.rulings import explain_ruling, why_no_sweep


class SavedRuling(NamedTuple):
    move: Move
    legal: bool
    is_no_sweep: bool
    reason: str
    doubts: list[str]
    links: list[Link]

    @classmethod
    def of(cls, change: Change, key: str) -> "SavedRuling":
        position, move = read_dispute(change.details)
        ruling = judge(position, move)
        links = hooks.BY_A_RULING(key, change.pk)
        odd = explain_doubts(doubts(position, move.play))
        is_no_sweep = bool(why_no_sweep(ruling))
        return cls(move, ruling.legal, is_no_sweep, explain_ruling(ruling), odd, links)


class HistoryPage(NamedTuple):
    changes: Sequence[Change]
    """The latest first."""
    later: Sequence[Change]
    """Of rules and players, on the pages before this one. The latest first."""
    deals: Mapping[int, Deal]
    """By entry."""
    stints: Mapping[int, int]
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
    sides: list[NamedSide]

    def lacks_last_capture(self) -> bool:
        piles = [line for line in self.before if line.pile]
        return len(piles) > 1 and not any(line.last_capture for line in piles)


class _Then(NamedTuple):
    """A stint at the time of a change. Stored deals follow today's seats, and so do `sides`."""

    stint: int
    rules: Rules
    sides: list[NamedSide]
    seated: list[int]
    """The number that each of `sides` had."""

    def before(self, change: Change) -> "_Then":
        count = len(self.sides)
        if change.kind == Kind.RULES:
            return self._replace(rules=rules_in(change.details["before"], count))
        if change.kind != Kind.PLAYERS or change.stint != self.stint:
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
    stints = {
        one.stint: _Then(one.stint, one.rules, one.sides, list(range(len(one.sides))))
        for one in book.stints
    }
    for later in page.later:
        stints = {stint: then.before(later) for stint, then in stints.items()}
    for change in page.changes:
        entry = change.after or change.before
        then = stints.get(page.stints[entry] if entry else change.stint)
        yield HistoryLine(
            change,
            _title(change),
            _lines(change),
            _piles(page, then, change.before),
            _piles(page, then, change.after),
            _unused_piles(change, then),
            change.pk in page.restorable,
            SavedRuling.of(change, key) if change.kind == Kind.RULING else None,
            then.sides if then else [],
        )
        stints = {stint: then.before(change) for stint, then in stints.items()}


def _unused_piles(change: Change, then: _Then | None) -> list[PileLine]:
    """`then` is None for a stint that has been undone."""
    lines = []
    for stored in change.details.get("set_aside", ()):
        if then:
            side, own_pile = read_own_pile(stored, [side.id for side in then.sides])
            lines.append(PileLine.of_own_pile(then.sides[side], own_pile, then.rules))
    return lines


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
        Kind.PLAYERS: _("Names or seats changed"),
        Kind.NEW_PLAYERS: _("Players changed before deal %(number)s"),
        Kind.PLAYERS_BACK: _("Change of players undone"),
        Kind.DEALER: _("Dealer set for deal %(number)s"),
        Kind.STOP: _("Play stops after deal %(number)s"),
        Kind.PUT_AWAY: _("Put away"),
        Kind.PLAY_ON: _("Taken up again"),
        Kind.DATE: _("Date set"),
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
        return _player_lines(details["before"], details["after"], details["came_from"])
    if change.kind == Kind.RULES:
        return _rule_lines(details)
    if change.kind == Kind.DEALER:
        return [details["name"]]
    if change.kind == Kind.DATE:
        return [date_format(date.fromisoformat(details["date"]))]
    if change.kind in (Kind.RESEATED, Kind.NEW_PLAYERS, Kind.PLAYERS_BACK):
        return [" → ".join(listed(map(side_name, details[when])) for when in ("before", "after"))]
    if change.kind == Kind.TOTALS:
        totals = zip(details["sides"], details["before"], details["after"], strict=True)
        return [f"{side}: {figure(old)} → {figure(new)}" for side, old, new in totals if old != new]
    return []


def _rule_lines(details: Mapping[str, Any]) -> list[str]:
    before, after = (rules_in(details[when], sides=2) for when in ("before", "after"))
    deals_before, deals_after = details.get("deals", (None, None))
    if deals_before == deals_after:
        return describe_changes(before.options, after.options)
    length = f"{describe_match(before, deals_before)} → {describe_match(after, deals_after)}"
    return [length, *describe_changes(before.options, {**after.options, "target": before.target})]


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


def _piles(page: HistoryPage, then: _Then | None, entry: int | None) -> list[PileLine]:
    return pile_lines(page.deals[entry], then.rules, then.sides) if entry and then else []
