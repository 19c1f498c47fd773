"""The home page: carrying on, starting a match, and the matches of this phone."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee import write_record
from referee.score.matches import Record
from scoring.keys import fingerprint
from scoring.matches import access, bookmarks, defaults, hooks, series, services
from scoring.matches.bookmarks import OpenedMatch
from scoring.matches.forms.start import StartForm
from scoring.matches.models import Match, load_sides
from scoring.matches.presenters.home import ListedMatch, standing_line
from scoring.matches.scorebook import recent_scorebook
from scoring.matches.table_rules import TableRules
from scoring.web import passphrase, phones, pocket_files, rate_limits
from scoring.web.rules_form import as_text
from scoring.wording.options import describe_house_rules, describe_option

MOST_LINE_UPS = 3
MATCHES_IN_VIEW = 3
MATCHES_PER_PAGE = 50


@phones.with_phone
def home(request: HttpRequest, phone: phones.Phone) -> HttpResponse:
    opened = bookmarks.opened_matches(phone)
    own = [one.match for one in opened if one.can_score and not one.match.in_tournament]
    last = defaults.last_played(opened)
    remembered = defaults.remembered_rules(own)
    if request.method == "POST":
        form = StartForm(request.POST)
        if form.is_valid():
            if not passphrase.admitted(request):
                return passphrase.ask(request)
            with rate_limits.creating(request, "matches"):
                return bookmarks.lead_to(request, phone, _start(form, own))
    else:
        form = _first_form(request, own, last, remembered)

    context = _surroundings(request, phone, opened, _rules_for_tiles(last, remembered))
    wants_new_match = form.is_bound or bool({"new", "like", "game"} & request.GET.keys())
    if last and _is_in_play(last) and not wants_new_match:
        return render(request, "matches/carry_on.html", context | _carrying_on(last, own, opened))
    context |= {
        "form": form,
        "put_away": last if last and last.is_put_away and not wants_new_match else None,
        "matches": listed(opened[:MATCHES_IN_VIEW]),
        "line_ups": _other_line_ups(own, form),
        "names": sorted({name for match in own for side in match.sides for name in side}),
    }
    return render(request, "matches/start.html", context, status=400 if form.errors else 200)


@require_safe
@phones.with_phone
def all_matches(request: HttpRequest, phone: phones.Phone) -> HttpResponse:
    page = Paginator(bookmarks.opened_matches(phone), MATCHES_PER_PAGE).get_page(
        request.GET.get("page")
    )
    return render(request, "matches/all.html", {"page": page, "matches": listed(list(page))})


@require_safe
@phones.with_phone
def earlier_matches(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    """Those of its run. A phone can score only the ones whose scoring link it has already.

    A watching link is handed round freely and cannot be replaced, so it does not lead here.
    """
    match = access.to_score(key).match
    earlier = series.earlier_matches(match).select_related("result")
    page = Paginator(earlier, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    load_sides(page)
    can_score = set(earlier.filter(phone.has_key_in("key")).values_list("pk", flat=True))
    being_deleted = hooks.BEING_DELETED(list(page))
    opened = [OpenedMatch(one, one.pk in can_score) for one in page if one.pk not in being_deleted]
    context = {"key": key, "page": page, "matches": listed(opened)}
    return render(request, "matches/earlier.html", context)


def listed(opened: Sequence[OpenedMatch]) -> list[ListedMatch]:
    matches = [one.match for one in opened]
    badges = dict.fromkeys(hooks.DISPUTED(matches), _("Being checked"))
    badges.update(hooks.BADGES(matches))
    return [
        ListedMatch(
            key=one.key,
            watch_key=match.watch_key,
            game=match.game,
            changed_at=match.changed_at,
            day=match.day,
            is_put_away=match.is_put_away,
            sides=match.sides,
            totals=match.totals,
            result=match.stored_result(),
            badge=badges.get(match.pk, ""),
        )
        for one, match in zip(opened, matches, strict=True)
    ]


def _rules_for_tiles(last: Match | None, remembered: dict[str, TableRules]) -> dict[str, object]:
    if last is None:
        return {}
    chosen = remembered[last.game].chosen if last.game in remembered else {}
    return {"game": last.game, **{name: as_text(value) for name, value in chosen.items()}}


def _surroundings(
    request: HttpRequest, phone: phones.Phone, opened: list[OpenedMatch], rules: dict[str, object]
) -> dict[str, object]:
    panels = hooks.HOME_PANELS(phone)
    return {
        "panels": panels,
        "offers": [] if opened or panels else hooks.ON_AN_EMPTY_HOME(),
        "tiles": hooks.HOME_TILES(rules),
        "menu": hooks.HOME_MENU(),
        "offers_pocket": pocket_files.is_offered(request),
        "match_count": len(opened),
    }


def _is_in_play(match: Match) -> bool:
    result = match.stored_result()
    is_over = match.played_out or (result is not None and result.is_confirmed)
    return not (is_over or match.is_put_away or match.online_key)


def _carrying_on(match: Match, own: list[Match], opened: list[OpenedMatch]) -> dict[str, object]:
    book = recent_scorebook(match)
    others = [one for one in opened if one.match != match]
    won = next((one for one in own if one.played_out), None)
    can_play_again = won and not series.rematch(won) and not won.online_key
    return {
        "book": book,
        "key": match.key,
        "standing": standing_line(book),
        "badge": dict(hooks.BADGES([match])).get(match.pk),
        "totals": list(zip(book.sides, book.score.totals, strict=True)),
        "again": won if can_play_again else None,
        "matches": listed(others[:MATCHES_IN_VIEW]),
    }


def _first_form(
    request: HttpRequest, own: list[Match], last: Match | None, remembered: dict[str, TableRules]
) -> StartForm:
    """As the address asks, or else as this phone played last."""
    if "game" in request.GET:
        return StartForm(None, replace(TableRules.read(request.GET), deals=None), (), remembered)
    like = next((match for match in own if match.watch_key == request.GET.get("like")), None)
    if like is None and last in own and "new" not in request.GET:
        like = last
    if like is None:
        usual = defaults.usual_table(last)
        table = replace(remembered.get(usual.game.name, usual), line_up=usual.line_up)
        return StartForm(None, table, (), remembered)
    record = like.record_without_deals()
    names = [name for side in record.sides for name in side]
    return StartForm(None, TableRules.as_played(record), names, remembered)


def _start(form: StartForm, own: list[Match]) -> Match:
    record = form.record()
    # Going back can redraw the form with a new token, so an untouched twin is reused as well.
    for match in own:
        if match.revision == 1 and _is_unplayed(match, record):
            return match
    idempotency_key = fingerprint(form.cleaned_data["token"], write_record(record))
    by_hand = "target" in form.rules_form.chosen()
    if earlier := series.prequel(own, record.rules.game, record.sides):
        return services.start_sequel(earlier, record, idempotency_key, by_hand)
    return services.start_match(record, idempotency_key, target_by_hand=by_hand)


def _is_unplayed(match: Match, record: Record) -> bool:
    is_used = match.online_key or match.entries.exists()
    return match.record_without_deals() == record and not is_used


def _other_line_ups(matches: Iterable[Match], form: StartForm) -> list[tuple[Match, list[str]]]:
    """The latest few ways that this phone has played, each with its house rules."""
    found: dict[object, tuple[Match, list[str]]] = {}
    latest = {  # most share a setup, and reading one is slow
        (str(match.setup["rules"]), series.line_up(match.sides)): match
        for match in sorted(matches, key=lambda match: match.changed_at)
    }
    if len(latest) == 1 and form["name1"].value():  # the form already holds the only one
        return []
    for match in sorted(latest.values(), key=lambda match: match.changed_at, reverse=True):
        record = match.record_without_deals()
        house_rules = describe_house_rules(record.rules, len(record.sides), record.max_deals)
        if record.ending.target is None:
            house_rules.append(describe_option("deals", record.max_deals))
        way = (match.game, series.line_up(match.sides), *house_rules)
        found.setdefault(way, (match, house_rules))
        if len(found) == MOST_LINE_UPS:
            break
    return list(found.values())
