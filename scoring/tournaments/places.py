"""What tournaments add to pages that know nothing of them."""

from collections.abc import Iterator, Sequence

from django.db.models import F, Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.formats.tournament_tables import Call
from referee.tournaments.best_of import counted_legs, leg_in_play, matches_won, of_legs
from scoring.matches import places
from scoring.matches.access import Visit
from scoring.matches.models import Match
from scoring.matches.phones import Phone
from scoring.matches.ruled import Ruled
from scoring.tournaments.book import recent_book
from scoring.tournaments.models import Entrant, Organiser, Table, Tournament
from scoring.tournaments.presenters.seatings import Seat, seconds_left
from scoring.tournaments.tables import line_for
from scoring.web.places import Link
from scoring.wording.endings import announce_winner
from scoring.wording.tournaments import leg_name

MOST_LISTED = 10


@places.HOME_PANELS.filler
def own_tournaments(phone: Phone) -> Iterator[SafeString]:
    organised = _organised_by(phone).order_by("-changed_at")
    listed: list[tuple[str, str | None]] = [*organised.values_list("name", "key")[:MOST_LISTED]]
    if phone.opened:
        listed += _helped_by(phone).exclude(pk__in=organised).values_list("name", "helper_key")
    if listed:
        yield render_to_string("tournaments/parts/own.html", {"tournaments": listed})


@places.HOME_TILES.filler
def new(game: str) -> Iterator[Link]:
    yield Link(reverse("new-tournament"), _("Run a tournament"), "cup")


@places.HOME_MENU.filler
def importing() -> Iterator[Link]:
    yield Link(reverse("import-tournament"), _("Import a tournament"))


@places.BOARD_PANELS.filler
def table_panel(visit: Visit) -> Iterator[SafeString]:
    if not visit.match.refereed:
        return
    found = Table.objects.filter(match=visit.match).values(
        *("number", "call", "result", "third_place", "leg", "best_of"),
        "round",
        knockout=F("round__knockout"),
        round_number=F("round__number"),
        ends_at=F("round__ends_at"),
        tournament=F("round__tournament__name"),
        public_key=F("round__tournament__public_key"),
    )
    for row in found:
        book, result = visit.book, row["result"]
        typed = result and (result["from_paper"] or not result["totals"])
        reopened = result and not visit.match.confirmed
        context = visit.context(
            row=row,
            typed=typed,
            final=row["knockout"] and not row["third_place"] and _is_final(row["round"]),
            series=_series(visit) if row["best_of"] > 1 else None,
            seats=_standing_result(visit.match) if reopened else None,
            leg=leg_name(row["leg"]),
            seconds=seconds_left(visit.match.ends_at if row["best_of"] > 1 else row["ends_at"]),
            others=[side.name for side in book.sides if side.number != book.score.winner],
        )
        yield render_to_string("tournaments/parts/table_panel.html", context)


@places.ABOVE_BOARD.filler
def back_to_the_desk(visit: Visit, phone: Phone) -> Iterator[Link]:
    if visit.match.refereed:
        for tournament in _organised_by(phone).filter(rounds__tables__match=visit.match):
            yield Link(reverse("tournament", args=[tournament.key]), _("Back to the desk"), "back")


@places.RULED.filler
def results(matches: Sequence[Match]) -> Iterator[tuple[int, Ruled]]:
    """The table's result is the only one. A match's sides are its table's first entrants."""
    refereed = {match.pk: match for match in matches if match.refereed}
    decided = Table.objects.filter(match__in=refereed, result__isnull=False)
    rows = decided.values_list("match", "round__tournament", *Table.FIELDS)
    for pk, tournament, *stored in rows if refereed else ():
        match, table = refereed[pk], Table.from_fields(*stored)
        sides, winner = table.entrants[: len(match.sides)], table.winner
        totals = tuple(map(table.totals().get, sides))
        side = sides.index(winner) if winner in sides else None
        if (list(totals), side) != (match.totals, match.winner):
            listed = Entrant.objects.filter(tournament=tournament, number=winner or 0)
            players = listed.get().players if side is None and winner else match.sides[side or 0]
            headline = announce_winner(tuple(players)) if winner else _("Nobody wins")
            yield pk, Ruled(totals, side, headline)


@places.DISPUTED.filler
def disputed(matches: Sequence[Match]) -> Iterator[int]:
    if refereed := [match for match in matches if match.refereed]:
        tables = Table.objects.filter(match__in=refereed, call=Call.DISPUTE)
        yield from tables.values_list("match", flat=True)


def _organised_by(phone: Phone) -> QuerySet[Tournament]:
    stored = Organiser.objects.filter(phone=phone.name).values("tournament")
    return Tournament.objects.filter(Q(pk__in=stored) | Q(key__in=phone.opened))


def _helped_by(phone: Phone) -> QuerySet[Tournament]:
    return Tournament.objects.filter(helper_key__in=phone.opened)


def _is_final(round_id: int) -> bool:
    return Table.objects.filter(round=round_id, leg=0, third_place=False).count() == 1


def _series(visit: Visit) -> dict[str, object]:
    """How a best of three stands, and the match to go on to."""
    row = Table.objects.select_related("round").get(match=visit.match)
    legs = row.legs()
    table = of_legs([leg.record for leg in legs])
    due = legs[leg_in_play(table)]
    onward = due.match if table.is_open and row.result else None
    return {
        "won": matches_won(table) if any(leg.result for leg in table.legs) else None,
        "decided": not table.is_open,
        "spare": row.leg >= len(counted_legs(table)),
        "next_name": leg_name(due.leg),
        "next_key": onward and (onward.key if visit.key == visit.match.key else onward.watch_key),
    }


def _standing_result(match: Match) -> list[Seat]:
    row = Table.objects.select_related("round__tournament").get(match=match)
    return line_for(recent_book(row.round.tournament), row).seats
