"""A match's changes, laid out for reading."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.formats.positions import read_dispute
from referee.moves import Move
from referee.piles import Tally
from referee.rulings import judge
from scoring.matches.breakdown import piles_of
from scoring.matches.models import Change, Entry
from scoring.matches.scorebook import NamedSide, Scorebook
from scoring.matches.transactions import restorable
from scoring.wording.options import describe_option
from scoring.wording.rulings import explain_ruling

Kind = Change.Kind


class PileLine(NamedTuple):
    side: NamedSide
    pile: Tally
    sweeps: int
    last_capture: bool


class SavedRuling(NamedTuple):
    move: Move
    legal: bool
    reason: str

    @classmethod
    def of(cls, change: Change) -> "SavedRuling":
        position, move = read_dispute(change.details)
        ruling = judge(position, move)
        return cls(move, ruling.legal, explain_ruling(ruling))


class Event(NamedTuple):
    change: Change
    title: str
    lines: list[str]
    before: list[PileLine]
    after: list[PileLine]
    restorable: bool

    def ruling(self) -> SavedRuling | None:
        return SavedRuling.of(self.change) if self.change.kind == Kind.RULING else None

    def lacks_last_capture(self) -> bool:
        return len(self.before) > 1 and not any(line.last_capture for line in self.before)


def events(book: Scorebook) -> list[Event]:
    """The latest first."""
    changes = list(book.match.changes.select_related("before", "after").order_by("pk"))
    removals = restorable(changes)
    return [
        Event(
            change,
            _title(change),
            _lines(change),
            _piles(book, change.before),
            _piles(book, change.after),
            change in removals,
        )
        for change in reversed(changes)
    ]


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
        Kind.RULES: _("House rules changed"),
        Kind.TIME: _("Time was called in deal %(number)s"),
        Kind.LINK: _("Scoring link replaced"),
        Kind.RULING: _("Ruling saved"),
    }
    return titles[change.kind] % {"number": change.number}


def _lines(change: Change) -> list[str]:
    if change.kind == Kind.PLAYERS:
        return _player_lines(**change.details)
    if change.kind == Kind.RULES:
        before, after = change.details["before"], change.details["after"]
        return [
            f"{describe_option(name, before[name])} → {describe_option(name, value)}"
            for name, value in after.items()
            if value != before[name]
        ]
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


def _piles(book: Scorebook, entry: Entry | None) -> list[PileLine]:
    if entry is None:
        return []
    deal = book.deal_of(entry)
    return [
        PileLine(side, pile, deal.sweeps.count(side.number), side.number == deal.last_capture)
        for side, pile in piles_of(book, deal)
    ]
