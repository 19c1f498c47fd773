"""The words for the lines of a club's log, a table at its evening, and an erased member."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.wording.sentences import Sentence

LOG_LINES: dict[str, Sentence] = {
    "created": _("The club was created."),
    "imported": _("The club was imported from a file."),
    "settings": _("The settings were changed."),
    "enrolled": _("Added to the roster: %(names)s"),
    "renamed": _("Renamed: %(before)s → %(name)s"),
    "retired": _("Retired: %(name)s"),
    "returned": _("Returned: %(name)s"),
    "merged": _("Merged: %(name)s → %(other)s"),
    "separated": _("Separated again: %(name)s"),
    "erased": _("A name was erased: %(name)s"),
    "claimed": _("A guest's matches now count for a member: %(name)s"),
    "disowned": _("Matches under another name no longer count for a member: %(name)s"),
    "brought_in": _("Matches brought in: %(count)s."),
    "from_paper": _("A result from paper was added: %(names)s"),
    "result_changed": _("A result was changed: %(names)s, %(before)s → %(result)s"),
    "reopened": _("A finished match is open again: %(names)s"),
    "redated": _("A result's day was changed: %(names)s, %(before)s → %(result)s"),
    "best_evenings": _("The number of evenings that count was changed. Season: %(season)s"),
    "member_link": _("The members' link was replaced."),
    "results_imported": _("Past results imported: %(count)s. New members: %(members)s."),
    "import_undone": _("An import was undone. Results removed: %(count)s."),
    "taken_out": _("A match was taken out of the club: %(names)s"),
    "deleted": _("A match was deleted: %(names)s"),
    "tournament": _("A tournament was started: %(name)s"),
    "tournament_deleted": _("A tournament was deleted: %(name)s"),
    "secret_link": _("The secret link was replaced."),
    "public_link": _("The link that only reads was replaced."),
}


def explain_log_line(kind: str, details: Mapping[str, str]) -> str:
    return LOG_LINES[kind] % defaultdict(str, details)


def table_name(number: int) -> str:
    return gettext("Table %(number)s") % {"number": number}


def erased_name(member: int) -> str:
    return gettext("Former member %(number)s") % {"number": member}
