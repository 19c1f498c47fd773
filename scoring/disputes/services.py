"""Every change to a followed deal.

`version` is the one that the page was drawn from. `made` is how many moves a step leaves.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from referee.cards import Cards
from referee.fault_codes import Code
from referee.faults import refuse_any
from referee.formats.moves import write_move
from referee.moves import Move
from referee.play.replay import Play, opening_faults, replay
from referee.play.retracing import turn_order
from scoring.disputes.following import opening_cards, place_in, play_of, stored_moves
from scoring.disputes.models import FollowedDeal, Snapshot
from scoring.keys import new_key
from scoring.matches import services as matches
from scoring.matches.models import Match
from scoring.matches.scorebook import Scorebook

SPARE_MOVES = 8
"""Beyond a whole deal's, for while missed ones are put in and their doubles are not yet out."""
MOST_MENDS = 20
"""So many can be undone."""


def lay_out(match: Match, version: str, table: Cards) -> None:
    """Begins a deal, or mends its opening. Moves that still fit are kept."""
    with matches.locked(match) as book:
        refuse_any(opening_faults(table, book.rules, book.record.players))
        passes = (book.score.dealer - book.record.first_dealer) % book.record.players
        followed, begun = FollowedDeal.objects.get_or_create(
            match=match,
            defaults={"number": book.next_number, "played_before": passes, "table": list(table)},
        )
        if begun:
            matches.touch(book.match)  # every scoreboard says so
        if sorted(opening_cards(followed)) != sorted(table):
            if followed.version != version:
                raise matches.OutOfDate(Code.DEAL_MOVED_ON)
            followed.undone_mends = []
            if (followed.kept or followed.mends) and play_of(followed, book):
                _note_mend(followed, moves_after=followed.kept)
            else:  # there is nothing to go back to that fits the rules
                followed.mends = []
            followed.table = list(table)
            _save(followed)


def make_move(match: Match, version: str, move: Move, turn: int | None, missed: bool) -> int | None:
    """How many later moves still stand, or None for an illegal move.

    It takes the place of the one that is being mended, unless it was `missed` before that one.
    `turn` is the number of moves that the page showed.
    """
    with _locked(match) as (_, followed, play):
        made = len(play.moves)
        if followed.version != version:
            if move in (play.moves[-1:] if turn is None else play.moves[turn : turn + 1]):
                return 0  # a double tap
            raise matches.OutOfDate(Code.DEAL_MOVED_ON)
        is_the_same = not missed and stored_moves(followed)[made : made + 1] == (move,)
        if not play.judge(move, is_the_same and made < followed.trusted).legal:
            return None
        if is_the_same:
            _stand(followed, max(followed.kept, made + 1))
            return 0
        later = followed.moves[made + (not missed) : followed.kept]
        _rewrite(followed, play, [write_move(move), *later])
        return len(replay(play, stored_moves(followed)[made:]).play.moves) - made - 1


def drop_moves(match: Match, version: str, all_later: bool) -> None:
    """Takes out the move that is being mended, or it and all after it."""
    with _locked(match) as (_, followed, play):
        if followed.version != version:
            raise matches.OutOfDate(Code.DEAL_MOVED_ON)
        later = followed.moves[len(play.moves) + 1 : followed.kept]
        _rewrite(followed, play, [] if all_later else later)


def _rewrite(followed: FollowedDeal, play: Play, rest: list[object]) -> None:
    """All of them stand, as far as they are legal. The page asks about the next one."""
    made = len(play.moves)
    moves = followed.moves[:made] + rest[: play.turns_left + SPARE_MOVES]
    if made < followed.kept:
        _note_mend(followed, moves_after=len(moves))
    followed.undone_mends = []
    followed.moves, followed.trusted = moves, min(followed.trusted, made)
    _stand(followed, len(moves))


def _note_mend(followed: FollowedDeal, moves_after: int) -> None:
    """Before it is made. Moves that were undone are not brought back by undoing it."""
    before = _snapshot(followed, other_side=moves_after)
    before["moves"], before["undone"] = followed.moves[: followed.kept], 0
    followed.mends = [*followed.mends, before][-MOST_MENDS:]


def _snapshot(followed: FollowedDeal, other_side: int) -> Snapshot:
    return Snapshot(
        table=followed.table,
        moves=followed.moves,
        undone=followed.undone,
        trusted=followed.trusted,
        other_side=other_side,
    )


def _cross_a_mend(followed: FollowedDeal, source: list[Snapshot], back: list[Snapshot]) -> None:
    """The deal becomes the last of `source`, and what it was goes on `back`."""
    wanted = source.pop()
    kept = len(wanted["moves"]) - wanted["undone"]
    back.append(_snapshot(followed, other_side=kept))
    followed.table, followed.moves = wanted["table"], wanted["moves"]
    followed.trusted = wanted["trusted"]
    _stand(followed, kept)


def undo(match: Match, version: str, made: int) -> None:
    """Takes back the latest change, a move or a mend."""
    with _locked(match) as (_, followed, play):
        if _is_double_tap(followed, version, made):
            return
        if followed.was_just_mended:
            _cross_a_mend(followed, followed.mends, followed.undone_mends)
        elif len(play.moves) < followed.kept and play.turns_left:
            # The rules have changed under the page, and later moves wait to be mended.
            raise matches.OutOfDate(Code.DEAL_MOVED_ON)
        else:
            _stand(followed, max(len(play.moves) - 1, 0))


def redo(match: Match, version: str, made: int) -> None:
    with _locked(match) as (_, followed, _play):
        if _is_double_tap(followed, version, made):
            return
        if followed.undone:
            _stand(followed, followed.kept + 1)
        elif followed.undone_mends:
            _cross_a_mend(followed, followed.undone_mends, followed.mends)


def mend(match: Match, version: str, made: int) -> None:
    """Goes back to the table after `made` moves, so that the next one can be put right."""
    with _locked(match) as (_, followed, _play):
        if not _is_double_tap(followed, version, made):
            followed.made = min(made, followed.kept)
            _save(followed)


def _is_double_tap(followed: FollowedDeal, version: str, made_by_it: int) -> bool:
    """A tap from a page that is out of date is refused, unless it has had its effect already."""
    if followed.version != version and followed.made != made_by_it:
        raise matches.OutOfDate(Code.DEAL_MOVED_ON)
    return followed.version != version


def _stand(followed: FollowedDeal, count: int) -> None:
    """So many moves stand, and any others count as undone."""
    followed.made, followed.undone = count, len(followed.moves) - count
    _save(followed)


def enter(
    match: Match,
    version: str,
    revision: int | None,
    replaces: int | None = None,
    as_next: bool = False,
    piles_seen: str = "",
) -> None:
    """Enters the finished deal, in the place that it was begun for unless told otherwise."""
    if match.entries.filter(client_id=version).exclude(client_id="").exists():
        return  # a double tap
    with _locked(match) as (book, followed, play):
        if followed.version != version or (deal := play.deal()) is None:
            raise matches.OutOfDate(Code.DEAL_MOVED_ON)
        if revision != book.match.revision:  # seats or rules may have changed who scores what
            raise matches.OutOfDate(Code.MATCH_CHANGED)
        deal = replace(deal, id=version, turn_order=turn_order(play.leader, play.players))
        number = book.next_number if as_next else place_in(book, followed)
        if replaces is None and book.holds(number, deal):
            replaces = book.entries[number - 1].pk  # the same piles, now with their moves
        if replaces is None:
            own_piles = book.own_piles()
            if (
                number == book.next_number
                and own_piles.against(deal)
                and own_piles.fingerprint != piles_seen
            ):
                raise matches.OutOfDate(Code.PILES_CHANGED)
            matches.add_deal(book.match, number, deal)
        else:
            matches.correct_deal(book.match, replaces, deal, stint=book.stint)
        followed.delete()


def abandon(match: Match, version: str) -> None:
    with matches.locked(match) as book:
        followed = FollowedDeal.objects.filter(match=match)
        if followed.exclude(version=version).exists():
            raise matches.OutOfDate(Code.DEAL_MOVED_ON)
        followed.delete()
        matches.touch(book.match)


@contextmanager
def _locked(match: Match) -> Iterator[tuple[Scorebook, FollowedDeal, Play]]:
    with matches.locked(match) as book:
        followed = FollowedDeal.objects.filter(match=match).first()
        if followed is None or (play := play_of(followed, book)) is None:
            raise matches.OutOfDate(Code.DEAL_MOVED_ON)
        yield book, followed, play


def _save(followed: FollowedDeal) -> None:
    followed.version = new_key()
    followed.save()
