"""What tournaments add to pages that know nothing of them."""

from collections.abc import Iterator, Sequence
from typing import cast

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.formats.tournament_tables import Call
from referee.tournaments.best_of import counted_legs, leg_in_play, matches_won, of_legs
from scoring.matches import hooks
from scoring.matches.access import Visit
from scoring.matches.models import Match
from scoring.matches.phones import Phone
from scoring.matches.ruled import Ruled
from scoring.tournaments.book import recent_book
from scoring.tournaments.models import Entrant, Organiser, Round, Table, Tournament
from scoring.tournaments.presenters.seatings import Seat, seconds_left
from scoring.tournaments.tables import line_for
from scoring.web import queries
from scoring.web.hooks import Link
from scoring.wording.endings import announce_winner
from scoring.wording.tournaments import leg_name

MOST_LISTED = 10


@hooks.HOME_PANELS.filler
def own_tournaments(phone: Phone) -> Iterator[SafeString]:
    organised = _organised_by(phone).order_by("-changed_at")
    listed: list[tuple[str, str | None]] = [*organised.values_list("name", "key")[:MOST_LISTED]]
    if phone.opened:
        listed += _helped_by(phone).exclude(pk__in=organised).values_list("name", "helper_key")
    if listed:
        yield render_to_string("tournaments/parts/own.html", {"tournaments": listed})


@hooks.HOME_TILES.filler
def new(game: str) -> Iterator[Link]:
    yield Link(reverse("new-tournament"), _("Tournament"), "cup")


@hooks.HOME_MENU.filler
def importing() -> Iterator[Link]:
    yield Link(reverse("import-tournament"), _("Import a tournament"))


@hooks.BOARD_PANELS.filler
def table_panel(visit: Visit) -> Iterator[SafeString]:
    book, match = visit.book, visit.match
    for row in _tables_of([match]):
        rounds = queries.where(Round, "id = %s", row.round_id)
        names = queries.rows(
            "SELECT name, public_key FROM tournaments_round r"
            " JOIN tournaments_tournament t ON t.id = tournament_id WHERE r.id = %s",
            row.round_id,
        )
        if not (rounds and names):  # the round has just been deleted
            return
        round_, (tournament, public_key) = rounds[0], names[0]
        is_series = row.best_of > 1
        reopened = row.result and not match.confirmed
        context = visit.context(
            row=row,
            round_number=round_.number,
            tournament=tournament,
            public_key=public_key,
            typed=row.result and (row.result["from_paper"] or not row.result["totals"]),
            final=round_.knockout and not row.third_place and _is_final(round_.pk),
            series=_series(visit) if is_series else None,
            seats=_standing_result(match) if reopened else None,
            leg=leg_name(row.leg),
            seconds=seconds_left(match.ends_at if is_series else round_.ends_at),
            others=[side.name for side in book.sides if side.number != book.score.winner],
        )
        yield render_to_string("tournaments/parts/table_panel.html", context)


@hooks.ABOVE_BOARD.filler
def back_to_the_desk(visit: Visit, phone: Phone) -> Iterator[Link]:
    if not visit.match.in_tournament:
        return
    found = queries.rows(
        "SELECT t.key, o.id FROM tournaments_table"
        " JOIN tournaments_round r ON r.id = round_id"
        " JOIN tournaments_tournament t ON t.id = r.tournament_id"
        " LEFT JOIN tournaments_organiser o ON o.tournament_id = t.id AND o.phone = %s"
        " WHERE match_id = %s AND NOT t.hidden",
        phone.name,
        visit.match.pk,
    )
    for key, organiser in found:
        if organiser is not None or key in phone.opened:
            yield Link(reverse("tournament", args=[key]), _("Back to the desk"), "back")


@hooks.RULED.filler
def results(matches: Sequence[Match]) -> Iterator[tuple[int, Ruled]]:
    """The table's result is the only one. A match's sides are its table's first entrants."""
    by_id: dict[int | None, Match] = {match.pk: match for match in matches}
    for row in _tables_of(matches, "result IS NOT NULL"):
        match, table = by_id[row.match_id], row.record
        sides, winner = table.entrants[: len(match.sides)], table.winner
        totals = tuple(map(table.totals().get, sides))
        side = sides.index(winner) if winner in sides else None
        if (list(totals), side) != (match.totals, match.winner):
            listed = Entrant.objects.filter(tournament__rounds=row.round_id, number=winner or 0)
            players = listed.get().players if side is None and winner else match.sides[side or 0]
            headline = announce_winner(tuple(players)) if winner else _("Nobody wins")
            yield match.pk, Ruled(totals, side, headline)


@hooks.DISPUTED.filler
def disputed(matches: Sequence[Match]) -> Iterator[int]:
    for row in _tables_of(matches, "call = %s", Call.DISPUTE.value):
        yield cast(int, row.match_id)


def _tables_of(matches: Sequence[Match], condition: str = "1 = 1", *values: str) -> list[Table]:
    """In plain SQL, because every scoreboard of a hall asks after each deal."""
    ids = [match.pk for match in matches if match.in_tournament]
    if not ids:
        return []
    among = queries.placeholders(ids)
    return queries.where(Table, f"match_id IN ({among}) AND {condition}", *ids, *values)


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
