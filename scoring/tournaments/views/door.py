"""Sign-up, the waiting list and check-in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.tournaments import access
from scoring.tournaments.access import Visit
from scoring.tournaments.forms.door import CapForm, PairSignUpForm, SignUpForm
from scoring.tournaments.presenters.door import Roll
from scoring.tournaments.services import door, entrants
from scoring.tournaments.views import own_name
from scoring.tournaments.views.confirming import confirm_first, may_ask
from scoring.web import rate_limits
from scoring.web.actions import action
from scoring.web.errors import OverLimit
from scoring.web.forms import faults_shown, faults_told, posted, resent_fields, whole_numbers
from scoring.web.origins import link_to
from scoring.wording.faults import explain
from scoring.wording.names import side_name


def sign_up(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    tournament, status = visit.tournament, 400
    form = (PairSignUpForm if visit.book.settings.pairs else SignUpForm)(posted(request))
    if form.is_valid():
        try:
            with faults_shown(form), rate_limits.creating(request, "sign-ups"):
                entrant = door.sign_up(tournament, form.players())
                told = (
                    _("On the waiting list: %(name)s")
                    if entrant.waits
                    else _("Signed up: %(name)s")
                )
                messages.success(request, told % {"name": side_name(form.players())})
                response = redirect("tournament", tournament.public_key)
                if not own_name.picked(request, visit):  # a second name is a friend's
                    own_name.keep(request, response, entrant)
                return response
        except OverLimit as over:
            form.add_error(None, explain(over.fault))
            status = 429
    context = visit.context(form=form, roll=Roll(visit.book))
    return render(
        request, "tournaments/sign_up.html", context, status=status if form.errors else 200
    )


def sign_ups(request: HttpRequest, key: str) -> HttpResponse:
    """The organiser's side of it."""
    visit = access.to_organise(key)
    return _sign_ups_page(request, visit, CapForm(initial={"cap": visit.tournament.cap}))


@action
def open_sign_up(request: HttpRequest, key: str) -> HttpResponse:
    """Also saves the number of places while it is open."""
    visit = access.to_organise(key)
    form = CapForm(request.POST)
    if not form.is_valid():
        return _sign_ups_page(request, visit, form)
    door.set_sign_up(visit.tournament, True, form.cleaned_data["cap"])
    return redirect("sign-ups", key)


@action
def close_sign_up(request: HttpRequest, key: str) -> HttpResponse:
    tournament = access.to_organise(key).tournament
    door.set_sign_up(tournament, False, tournament.cap)
    return redirect("sign-ups", key)


@action
@may_ask
def let_in(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    with faults_told(request), confirm_first(request, visit):
        door.let_in(visit.tournament, _ticked(request))
    return redirect("tournament" if "desk" in request.POST else "sign-ups", key)


@action
@may_ask
def take_off_the_list(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    with faults_told(request), confirm_first(request, visit):
        entrants.remove(visit.tournament, _ticked(request))
    return redirect("sign-ups", key)


def _ticked(request: HttpRequest) -> set[int]:
    ticked = whole_numbers(request, "entrant")
    if not ticked:
        messages.error(request, _("Tick a name first."))
    return ticked


def _sign_ups_page(request: HttpRequest, visit: Visit, form: CapForm) -> HttpResponse:
    link = link_to(request, "sign-up", visit.tournament.public_key)
    context = visit.context(form=form, roll=Roll(visit.book), link=link)
    return render(request, "tournaments/sign_ups.html", context, status=400 if form.errors else 200)


@require_POST
def tick(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_help(key)
    door.check_in(
        get_object_or_404(visit.tournament.entrants, number=number), "here" in request.POST
    )
    if "HX-Request" not in request.headers:
        return redirect("check-in", key)
    visit = access.to_help(key)
    roll = Roll(visit.book)
    return render(
        request, "tournaments/parts/ticked.html", visit.context(roll=roll, names=roll.only(number))
    )


def question_of_the_absent(request: HttpRequest, visit: Visit) -> HttpResponse | None:
    """Before a first draw. The page sends the same form again, for `act_on_the_answer`."""
    book = visit.book
    if "absent" in request.POST or book.draft or not book.not_come:
        return None
    absent = [(entrant, book.whole_names[entrant]) for entrant in book.not_come]
    context = visit.context(absent=absent, roll=Roll(book), fields=resent_fields(request))
    return render(request, "tournaments/absent.html", context, status=409)


def act_on_the_answer(request: HttpRequest, visit: Visit) -> None:
    if "absent" in request.POST:
        with confirm_first(request, visit):
            if request.POST["absent"] == "out":
                door.leave_out(visit.tournament, whole_numbers(request, "entrant"))
            door.let_in(visit.tournament, whole_numbers(request, "let_in"))
