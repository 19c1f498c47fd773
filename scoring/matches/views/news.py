"""Telling the table what a correction did to the score."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scoring.matches import access
from scoring.matches.access import Visit
from scoring.wording.endings import announce_winner
from scoring.wording.names import score_line
from scoring.wording.options import describe_option


def back_with_news(request: HttpRequest, visit: Visit, sentence: str) -> HttpResponse:
    tell_news(request, visit, sentence)
    return redirect("match", visit.key)


def tell_news(request: HttpRequest, visit: Visit, sentence: str) -> None:
    """`visit` holds the match as it was before the change."""
    before, after = visit.book, access.to_watch(visit.key).book
    sentences = [sentence]
    if before.rules.target != after.rules.target and after.has_target:
        sentences.append(f"{describe_option('target', after.rules.target)}.")
    if before.score.totals != after.score.totals:
        sentences.append(
            _("The totals were %(before)s and are now %(after)s.")
            % {"before": score_line(before.score.totals), "after": score_line(after.score.totals)}
        )
    if (winner := after.score.winner) != before.score.winner:
        reopened = _("The match is open again.")
        sentences.append(
            reopened if winner is None else f"{announce_winner(after.record.sides[winner])}."
        )
    messages.success(request, " ".join(sentences))
