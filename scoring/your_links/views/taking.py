"""On the phone that wants the links: a code, a pasted link, or a file."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.keys import own_mark
from scoring.web.actions import action
from scoring.web.addresses import address
from scoring.web.body_limits import UPLOAD_MEGABYTES, body_limit
from scoring.web.forms import posted
from scoring.web.phones import Phone, with_phone
from scoring.your_links import access, services, wording
from scoring.your_links.access import LiveLinks
from scoring.your_links.forms import FileForm, TypedForm


@with_phone
def bring(request: HttpRequest, phone: Phone) -> HttpResponse:
    form = TypedForm(posted(request))
    if not form.is_valid():
        return _page(request, form, FileForm())
    if code := form.cleaned_data.get("code"):
        if services.handover_for(phone, code):
            return redirect(address("use-code", {"code": code}))
        form.add_error("text", _no_such_code())
    elif found := _live_links(form, "text", form.cleaned_data["keys"]):
        first, *others = found.all()
        if not others:
            return redirect(first.path)  # its own page puts it on this phone
        return _take_in(request, phone, found, form.cleaned_data["keys"])
    return _page(request, form, FileForm())


@body_limit(UPLOAD_MEGABYTES)
@action
@with_phone
def bring_file(request: HttpRequest, phone: Phone) -> HttpResponse:
    form = FileForm(request.POST, request.FILES)
    if form.is_valid() and (found := _live_links(form, "file", form.cleaned_data["file"])):
        return _take_in(request, phone, found, form.cleaned_data["file"])
    return _page(request, TypedForm(), form)


@with_phone
def use_code(request: HttpRequest, phone: Phone) -> HttpResponse:
    """Only the button uses it up, because a camera or a chat app may open the address unasked."""
    handover = services.handover_for(phone, own_mark(request.GET.get("code")))
    if handover and handover.phone == phone.name:
        messages.info(request, _("That is this phone's own code. Use it on the other phone."))
        return redirect("links-code")
    if handover and request.method != "POST":
        context = {"counted": wording.counted(access.behind(handover.keys))}
        return render(request, "your_links/use_code.html", context)
    if handover is None or (found := services.use_code(phone, handover)) is None:
        messages.error(request, _no_such_code())
        return redirect("bring-links")
    if not found:
        messages.error(request, _none_works())
        return redirect("bring-links")
    return _arrived(request, found, set(handover.keys))


def _page(request: HttpRequest, typed: TypedForm, file: FileForm) -> HttpResponse:
    status = 400 if typed.errors or file.errors else 200
    return render(request, "your_links/bring.html", {"typed": typed, "file": file}, status=status)


def _live_links(form: forms.Form, field: str, keys: set[str]) -> LiveLinks:
    found = access.behind(keys)
    if not found:
        form.add_error(field, _none_works())
    return found


def _take_in(request: HttpRequest, phone: Phone, found: LiveLinks, keys: set[str]) -> HttpResponse:
    services.take_in(phone, found)
    return _arrived(request, found, keys)


def _arrived(request: HttpRequest, found: LiveLinks, keys: set[str]) -> HttpResponse:
    messages.success(request, _("Now on this phone: %(what)s.") % {"what": wording.counted(found)})
    if dead := found.count_dead(keys):
        sentence = ngettext(
            "%(count)s link no longer works. It was replaced, or what it led to was deleted.",
            "%(count)s links no longer work. They were replaced, or what they led to was deleted.",
            dead,
        )
        messages.info(request, sentence % {"count": dead})
    return redirect("home")


def _no_such_code() -> str:
    return _("That code is mistyped, used or expired. The other phone can show a new one.")


def _none_works() -> str:
    return _(
        "That leads to nothing here. A link may be mistyped, replaced or from another site, "
        "or what it led to was deleted."
    )
