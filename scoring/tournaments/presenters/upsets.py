"""What a correction would do to a knockout that is drawn already."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from referee.tournaments.results import Upset
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.names import listed


@dataclass(eq=False)
class Upsets(Exception):
    """The change would alter who goes on in a knockout, and the organiser has not agreed yet."""

    upset: Upset
    round_number: int
    revision: int
    """The organiser's agreement counts only while the tournament is at this revision."""
    in_time: bool
    """The right entrants can still sit down."""
    replayed: bool
    """The match for third place has begun with the wrong entrant, and is set aside."""
    may_draw_again: bool


def explain_upset(book: TournamentSheet, upsets: Upsets) -> list[str]:
    upset, stage = upsets.upset, book.round_name(upsets.round_number)

    def named(sentence: str, entrants: tuple[int, ...]) -> str:
        return f"{sentence} {listed(book.names[entrant] for entrant in entrants)}."

    said = [_("This affects the knockout.")]
    if upset.undecided:
        said.append(_("This best of three would be level, and would need another match."))
    elif upset.level:
        level = _("These would be level at the cut, so lots or a play-off should decide:")
        said.append(named(level, upset.level))
    elif not (upset.out or upset.through):
        said.append(
            _("The same entrants would go on, but the tables would have been drawn differently.")
        )
    if upset.out:
        said.append(named(_("Would no longer go on:"), upset.out))
    if upset.through:
        said.append(named(_("Would go on instead:"), upset.through))
    return [*said, _what_follows(upsets) % {"stage": stage}]


def _what_follows(upsets: Upsets) -> str:
    if upsets.replayed:
        return _(
            "The final has not begun, so they change places. The match for third place had the "
            "wrong entrant: it is set aside, and must be played again with a new table card. Its "
            "deals stay under the old link."
        )
    if upsets.in_time:
        return _(
            "%(stage)s: their tables have not begun, so they change places. "
            "The table cards stay good."
        )
    if upsets.may_draw_again:
        return _("%(stage)s: no card has been played, so the desk can draw the round again.")
    return _("%(stage)s: this stays as it is, and so does all after it. Only one result changes.")
