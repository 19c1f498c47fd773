"""What is next for a table of the evening, on the phone that scored its match."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from scoring.clubs import access
from scoring.clubs.presenters.evenings import AfterTheMatch
from scoring.clubs.tonight import Tonight, evening_of
from scoring.clubs.views.evenings import following
from scoring.matches import access as match_access
from scoring.web import links, phones


@require_safe
def what_is_next(request: HttpRequest, key: str) -> HttpResponse:
    """`key` is the match's. The club's pages are linked only for a phone that has their link."""
    at_match = match_access.to_watch(key)
    tonight = evening_of(at_match.match, or_just_ended=True)
    seen = request.GET.get("seen")
    if tonight and tonight.pulse == seen:
        return HttpResponse(status=204)
    table = tonight.room.table_of(at_match.match.pk) if tonight else None
    if tonight is None or table is None or table.is_in_play:
        back = reverse("match", args=[key])
        return redirect(back) if seen is None else HttpResponseClientRedirect(back)

    club_key = links.best_key(phones.Phone.of(request), tonight.club)
    visit = access.to_read(club_key or tonight.club.public_key)
    after = AfterTheMatch(visit.board(tonight), table)
    context = {
        "match_key": key,
        "club_key": club_key,
        "plays": visit.plays,
        "polling": following(request.path, tonight),
        "is_over": tonight.is_over,
        "after": after,
        "board": after.board,
        "mark": tonight.mark,
        **_next_match(tonight, table.number, visit.plays, at_match.can_score),
    }
    template = "clubs/after_match.html" if seen is None else "clubs/live/after_match.html"
    return render(request, template, context)


def _next_match(
    tonight: Tonight, number: int | None, plays: bool, can_score: bool
) -> dict[str, object]:
    """A phone that scored at a table scores there next, unless that match has shut phones out."""
    table = tonight.room.now_at(number)
    for played in tonight.played:
        if table and played.match.pk == table.match and not tonight.is_over:
            match = played.match
            scores = plays or (can_score and not match.link_replaced)
            return {"next_key": match.key if scores else match.watch_key, "scores": scores}
    return {}
