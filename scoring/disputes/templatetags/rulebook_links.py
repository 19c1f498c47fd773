from django import template

from scoring.disputes.following import retraced_in
from scoring.disputes.question import Question
from scoring.matches.presenters.breakdown import Breakdown
from scoring.matches.scorebook import Scorebook

register = template.Library()


@register.simple_tag
def rulebook_of(book: Scorebook) -> str:
    return Question(book.rules).in_match(book).rulebook()


@register.filter
def can_be_stepped_through(breakdown: Breakdown) -> bool:
    return retraced_in(breakdown.book, breakdown.number) is not None
