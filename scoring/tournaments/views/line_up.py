"""Before the first round: drawing fixed pairs, and adjusting the groups."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee.tournaments.groups import each_group
from scoring.tournaments import access
from scoring.tournaments.services import groups as grouping
from scoring.tournaments.services import pairs as pairing
from scoring.tournaments.views.confirming import confirm_first, may_ask
from scoring.tournaments.views.door import act_on_the_answer, question_of_the_absent
from scoring.web.forms import faults_told, whole_number
from scoring.wording.tournaments import group_letter, group_name


@require_POST
@may_ask
def pairs(request: HttpRequest, key: str) -> HttpResponse:
    visit, split = access.to_organise(key), "split" in request.POST
    if not split and (question := question_of_the_absent(request, visit)):
        return question
    with faults_told(request), confirm_first(request, visit):
        act_on_the_answer(request, visit)
        (pairing.split if split else pairing.draw)(visit.tournament)
        messages.success(
            request, _("The pairs are split up.") if split else _("The pairs are drawn.")
        )
    return redirect("entrants", key)


@may_ask
def groups(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    book = visit.book
    if not book.settings.groups:
        raise Http404
    if request.method == "POST":
        with faults_told(request), confirm_first(request, visit):
            if "again" in request.POST:
                grouping.seed_again(visit.tournament)
            else:
                grouping.move(visit.tournament, _moves(request))
            messages.success(request, _("The groups are saved."))
        return redirect("groups", key)
    members = [
        (group_name(number), group.entrants, len(group.active))
        for number, group in enumerate(each_group(book.record), 1)
    ]
    sizes = [size for *_rest, size in members]
    context = visit.context(
        groups=members,
        letters=[(group, group_letter(group)) for group in range(1, len(members) + 1)],
        uneven=max(sizes) - min(sizes) > 1,
        may_move=not book.record.drawn.issuperset(book.names),
    )
    return render(request, "tournaments/groups.html", context)


def _moves(request: HttpRequest) -> dict[int, int]:
    """A field is named `group-ENTRANT-SHOWN`, so that a stale page moves only whom it changed."""
    moves = {}
    for name, value in request.POST.items():
        word, *numbers = [*name.split("-"), str(value)]
        if word == "group" and len(numbers) == 3:
            entrant, shown, chosen = map(whole_number, numbers)
            if entrant and chosen and chosen != shown:
                moves[entrant] = chosen
    return moves
