"""Drawing fixed pairs from a list of single players, and undoing that."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import F

from referee.fault_codes import Code
from referee.faults import refuse
from referee.formats.tournament_entrants import CAPS, Wait
from referee.formats.tournament_settings import write_settings
from referee.tournaments.partners import drawn_pairs
from referee.tournaments.records import MAX_ENTRANTS
from scoring.people.namesakes import told_apart
from scoring.tournaments.book import TournamentBook, read_line_ups
from scoring.tournaments.models import Entrant, Penalty, Player, Tournament
from scoring.tournaments.services import waiting
from scoring.tournaments.services.changes import log, opened


def draw(tournament: Tournament) -> None:
    with opened(tournament) as (now, book):
        if book.settings.pairs:
            return  # a double click
        if not book.may_pair_up:
            raise refuse(Code.TOURNAMENT_CHANGED)
        if len(book.record.active) % 2:
            raise refuse(Code.ODD_FOR_PAIRS, count=len(book.record.active))
        now.entrants.filter(withdrawn=True).update(waits=Wait.LEFT_OUT, withdrawn=False)
        pairs = drawn_pairs(book.record.active, book.settings.seed)
        join(now, pairs)
        _set_pairs(now, book, True)
        log(now, "paired", names=read_line_ups(now).mentions(first for first, _ in pairs))


def join(tournament: Tournament, pairs: Sequence[tuple[int, int]]) -> None:
    """A pair takes its first player's number, and has what either player had."""
    rows = {row.number: row for row in tournament.entrants.all()}
    singles = [(rows[first], rows[second]) for first, second in pairs]
    # For a moment each pair goes by a spare number, because two rows cannot share one.
    spare = waiting.last_number(tournament)
    joined = Entrant.objects.bulk_create(
        _pair_of(one, other, one.number + spare) for one, other in singles
    )
    for pair, both in zip(joined, singles, strict=True):
        Entrant.objects.filter(pk__in=[single.pk for single in both]).update(pair=pair)
    tournament.entrants.filter(number__gt=spare).update(number=F("number") - spare)

    pair_of = {one.pk: pair for pair, both in zip(joined, singles, strict=True) for one in both}
    Player.objects.filter(entrant__in=[other for _, other in singles]).update(position=1)
    for pair, both in zip(joined, singles, strict=True):
        Player.objects.filter(entrant__in=both).update(entrant=pair)
    for penalty in Penalty.objects.filter(entrant__in=pair_of):
        penalty.single_id = penalty.entrant_id
        penalty.entrant = pair_of[penalty.entrant_id]
        penalty.save()


def _pair_of(one: Entrant, other: Entrant, number: int) -> Entrant:
    return Entrant(
        tournament_id=one.tournament_id,
        number=number,
        seed=one.seed,
        waits=one.waits,
        arrived=one.arrived and other.arrived,
        sits_out=sorted({*one.sits_out, *other.sits_out}),
        fixed_table=one.fixed_table or other.fixed_table,
    )


def split(tournament: Tournament) -> None:
    with opened(tournament) as (now, book):
        if not book.settings.pairs:
            return
        if book.current or not were_drawn(now) or 2 * len(book.names) > MAX_ENTRANTS:
            raise refuse(Code.TOURNAMENT_CHANGED)
        line_ups = book.line_ups
        pairs = [row for row in now.entrants.order_by("seed") if line_ups.names(row.number)[1:]]
        names = [(name,) for pair in pairs for name in line_ups.names(pair.number)]
        alone = [name for (name,) in told_apart(names, [])]
        for pair, first, second in zip(pairs, alone[::2], alone[1::2], strict=True):
            _split_pair(now, pair, (first, second))
        _set_pairs(now, book, False)
        log(now, "unpaired")


def _split_pair(tournament: Tournament, pair: Entrant, names: tuple[str, str]) -> None:
    singles = _rows_for_singles(tournament, pair)
    for position, single in enumerate(singles):
        turns = pair.players.filter(position=position)
        turns.filter(until=None).update(name=names[position])
        turns.update(entrant=single, position=0)
        pair.penalties.filter(single=single).update(entrant=single, single=None)

    if pair not in singles:
        pair.penalties.update(entrant=singles[0])
        _delete_drawn_pair(pair)
    Entrant.objects.filter(pk__in=[single.pk for single in singles]).update(
        arrived=pair.arrived, withdrawn=pair.withdrawn, waits=pair.waits
    )


def _rows_for_singles(tournament: Tournament, pair: Entrant) -> list[Entrant]:
    """For its first player and its second."""
    if from_before_the_draw := list(Entrant.stored.filter(pair=pair)):
        # The pair took its first player's number.
        return sorted(from_before_the_draw, key=lambda single: single.number != pair.number)
    # It was typed in as a pair, so its first player can keep its row.
    [second] = waiting.new_rows(tournament, 1)
    return [pair, second]


def _delete_drawn_pair(pair: Entrant) -> None:
    """In this order, as its first player has the same number, and its singles would go with it."""
    row = Entrant.objects.filter(pk=pair.pk)
    row.update(number=0)
    Entrant.stored.filter(pair=pair).update(pair=None)
    row.delete()


def were_drawn(tournament: Tournament) -> bool:
    return Entrant.stored.filter(tournament=tournament).exclude(pair=None).exists()


def _set_pairs(tournament: Tournament, book: TournamentBook, pairs: bool) -> None:
    tournament.settings = write_settings(replace(book.settings, pairs=pairs))
    if cap := tournament.cap:
        tournament.cap = max(CAPS[0], cap // 2) if pairs else min(CAPS[-1], cap * 2)
    tournament.entrants.update(group=None)
