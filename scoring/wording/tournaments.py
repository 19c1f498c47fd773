"""The words for a tournament's settings, and for the lines of its log."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from referee.tournaments.knockout import is_final
from referee.tournaments.outlines import Outline
from referee.tournaments.records import Round, Settings, System, TieBreak
from scoring.wording.names import letter
from scoring.wording.sentences import Sentence

PARTNERS, GROUPS = "partners", "groups"
KIND_NAMES: dict[str, Sentence] = {
    PARTNERS: _("An evening with changing partners"),
    GROUPS: _("Groups and a final"),
    System.SWISS: _("Swiss"),
    System.ROUND_ROBIN: _("Everyone meets everyone"),
    System.KNOCKOUT: _("Knockout"),
}

KIND_MEANINGS: dict[str, Sentence] = {
    PARTNERS: _("People enter alone, and get a new partner in every round."),
    GROUPS: _("All meet in small groups, and the best go on to a knockout."),
    System.SWISS: _("Winners meet winners, and nobody is knocked out."),
    System.ROUND_ROBIN: _("The fairest, and the longest."),
    System.KNOCKOUT: _("Whoever loses is out."),
}

LINK_NAMES: dict[str, Sentence] = {
    "organiser": _("The organiser's link"),
    "helper": _("The helper's link"),
    "table": _("The table's link"),
    "public": _("The public link"),
}

TIE_BREAK_NAMES: dict[str, Sentence] = {
    TieBreak.OPPONENTS: _("Opponents' wins"),
    TieBreak.HEAD_TO_HEAD: _("Head-to-head"),
    TieBreak.DIFFERENCE: _("Point difference"),
    TieBreak.SCORED: _("Points scored"),
    TieBreak.LOTS: _("Lots"),
}

TIE_BREAK_MEANINGS: dict[str, Sentence] = {
    TieBreak.OPPONENTS: _(
        "How well the opponents did: the share of their matches that they won, on average. "
        "At larger tables it is their share of the placing points."
    ),
    TieBreak.HEAD_TO_HEAD: _(
        "The share won of the matches among those who are still level. "
        "It counts only if they have all met each other."
    ),
    TieBreak.DIFFERENCE: _("Own points less the opponent's, on average per match played."),
    TieBreak.SCORED: _("Own points, on average per match played."),
    TieBreak.LOTS: _("The order in which those who are still level were drawn. The first wins."),
}

LOG_LINES: dict[str, Sentence] = {
    "created": _("The tournament was created."),
    "imported": _("The tournament was imported from a file."),
    "settings": _("Settings changed: %(changes)s"),
    "entered": _("Entered: %(names)s"),
    "renamed": _("Renamed: %(before)s → %(name)s"),
    "substituted": _("Substitute from round %(round)s: %(before)s → %(name)s"),
    "removed": _("Taken off the list: %(name)s"),
    "seeded": _("Moved to place %(place)s in the seeding: %(name)s"),
    "withdrew": _("Withdrew: %(name)s"),
    "returned": _("Returned: %(name)s"),
    "penalty": _("Penalty of %(points)s: %(name)s. %(reason)s"),
    "pardon": _("Penalty of %(points)s lifted: %(name)s. %(reason)s"),
    "drawn": _("Round %(round)s was drawn."),
    "undrawn": _("The draw for round %(round)s was dropped."),
    "swapped": _("Swapped in the draw for round %(round)s: %(name)s ↔ %(other)s"),
    "published": _("Round %(round)s was published."),
    "clock": _("The clock of round %(round)s was set to %(minutes)s min."),
    "clock_off": _("The clock of round %(round)s was switched off."),
    "agreed": _("Round %(round)s, table %(table)s: confirmed at the table. %(result)s"),
    "confirmed": _("Round %(round)s, table %(table)s: confirmed at the desk. %(result)s"),
    "typed": _("Round %(round)s, table %(table)s: entered at the desk. %(result)s"),
    "corrected": _("Round %(round)s, table %(table)s: corrected. %(before)s → %(result)s"),
    "start_totals": _("Round %(round)s, table %(table)s: starting totals set. %(totals)s"),
    "reopened": _("Round %(round)s, table %(table)s: reopened."),
    "taken_back": _("Round %(round)s, table %(table)s: the result was taken back. %(before)s"),
    "reseated": _("Round %(round)s, table %(table)s: now playing are %(names)s."),
    "disputed": _("Round %(round)s, table %(table)s: the result was disputed. %(note)s"),
    "called": _("Round %(round)s, table %(table)s: the organiser was called. %(note)s"),
    "answered": _("Round %(round)s, table %(table)s: the call was answered."),
    "table_link": _("Round %(round)s, table %(table)s: the link was replaced."),
    "deal_corrected": _("Round %(round)s, table %(table)s: deal %(deal)s was corrected."),
    "deal_removed": _("Round %(round)s, table %(table)s: deal %(deal)s was removed."),
    "deal_restored": _("Round %(round)s, table %(table)s: deal %(deal)s was restored."),
    "set_aside": _("Round %(round)s, table %(table)s: the match was set aside. %(before)s"),
    "sits_out": _("Sits out these rounds: %(rounds)s. %(name)s"),
    "fixed_table": _("Fixed table: %(table)s. %(name)s"),
    "struck_out": _("Matches struck out: %(name)s"),
    "struck_in": _("Matches count again: %(name)s"),
    "tie_again": _("The tie at the cut is open again."),
    "lots": _("Level at the cut: %(names)s. Going on by lots: %(through)s"),
    "play_off": _("Level at the cut: %(names)s. Going on after a play-off: %(through)s"),
    "organiser_link": _("The organiser's link was replaced."),
    "helper_link": _("A new helper's link was made. Any earlier one stopped working."),
    "no_helper_link": _("The helper's link was switched off."),
    "sign_up_open": _("Sign-up is open. Places: %(cap)s"),
    "sign_up_closed": _("Sign-up is closed."),
    "signed_up": _("Signed up: %(name)s"),
    "queued": _("Joined the waiting list: %(name)s"),
    "let_in": _("Let in from the waiting list: %(names)s"),
    "checked_in": _("Checked in: %(name)s"),
    "checked_out": _("Check-in taken back: %(name)s"),
    "left_out": _("Left out for not having come: %(names)s"),
    "paired": _("Pairs were drawn: %(names)s"),
    "erased": _("The club erased a name."),
    "unpaired": _("The drawn pairs were split up again."),
    "regrouped": _("Moved to another group: %(names)s"),
    "groups_seeded": _("The groups were dealt by the seeding again."),
}


def explain_log_line(kind: str, details: Mapping[str, str]) -> str:
    """An imported log may hold kinds, or lack details, that this version does not expect."""
    known = defaultdict(str, details)
    if known["match"]:
        known["table"] += ", " + gettext("match %(number)s") % {"number": known["match"]}
    return LOG_LINES[kind] % known if kind in LOG_LINES else kind


def kind_of(settings: Settings) -> str:
    return PARTNERS if settings.drawn_partners else GROUPS if settings.groups else settings.system


def group_letter(group: int | None) -> str:
    return letter(group) if group else ""


def group_name(group: int | None) -> str:
    return gettext("Group %(letter)s") % {"letter": group_letter(group)}


def leg_name(leg: int) -> str:
    return gettext("Match %(number)s") % {"number": leg + 1}


def describe_outline(outline: Outline) -> str:
    rounds, tables, halves = outline.rounds, outline.tables, max(1, round(outline.minutes / 30))
    hours = number_format(halves / 2, 1) if halves % 2 and halves < 20 else halves // 2
    return " · ".join(
        [
            ngettext("%(count)s round", "%(count)s rounds", rounds) % {"count": rounds},
            ngettext("%(count)s table", "%(count)s tables", tables) % {"count": tables},
            gettext("about %(hours)s h") % {"hours": hours},
        ]
    )


def round_name(number: int, round_: Round, table_size: int) -> str:
    if is_final(round_):
        return gettext("Final")
    names = {2: gettext("Semi-finals"), 4: gettext("Quarter-finals")}
    if round_.knockout and table_size == 2 and len(round_.tables) in names:
        return names[len(round_.tables)]
    return gettext("Round %(number)s") % {"number": number}
