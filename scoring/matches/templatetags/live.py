"""The attributes that keep a part of a page up to date. `live.js` sets the pace."""

import json
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from scoring.matches.models import Match
from scoring.matches.presenters import known
from scoring.matches.scoresheet import Scoresheet
from scoring.web.polling import polling
from scoring.web.static_files import static_version

register = template.Library()

SECONDS, SLOW_SECONDS = 2.5, 20
IDLE_SECONDS = 30 * 60


@register.simple_tag(takes_context=True)
def match_pulse(context: template.Context, show: str) -> SafeString:
    book = context.get("book") if "match" not in context else None
    match: Match = book.match if book else context["match"]
    query = {
        "seen": match.pulse,
        "show": show,
        "v": static_version(),
        "revision": context.get("first_revision") or match.revision,
        "deal": context.get("first_deal") or (book.next_number if book else ""),
    }
    result = book.result if book else match.stored_result()
    finished = result is not None and (result.is_confirmed or not match.in_tournament)
    idle = (timezone.now() - match.changed_at).total_seconds()
    address = f"{reverse('pulse', args=[context['key']])}?{urlencode(query)}"
    return polling(address, SECONDS, SLOW_SECONDS, 0 if finished else IDLE_SECONDS - idle)


@register.filter
def side_names(book: Scoresheet) -> str:
    return json.dumps({side.id: side.name for side in book.sides})


register.filter(known.known)
register.filter("spare_pad", known.spare_pad_address)
