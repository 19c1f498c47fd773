"""Every change to a followed deal. `version` is the one that the page was drawn from."""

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
from scoring.disputes.models import FollowedDeal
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
            if followed.kept and play_of(followed, book):
                _note_mend(followed, left=followed.kept)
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
        _note_mend(followed, left=len(moves))
    followed.moves, followed.trusted = moves, min(followed.trusted, made)
    _stand(followed, len(moves))


def _note_mend(followed: FollowedDeal, left: int) -> None:
    """Before it is made. Undo takes it back whenever the deal has `left` moves again."""
    moves = followed.moves[: followed.kept]
    before = {"table": followed.table, "moves": moves, "trusted": followed.trusted, "left": left}
    followed.mends = [*followed.mends, before][-MOST_MENDS:]


def undo(match: Match, version: str, shown: int) -> None:
    """Takes back the latest change, a move or a mend. The page showed `shown` moves."""
    with _locked(match) as (_, followed, play):
        if _is_double_tap(followed, version, shown - 1):
            return
        if followed.made < followed.kept:  # a mend was begun, and has changed nothing yet
            _stand(followed, followed.kept)
        elif followed.was_just_mended:
            before = followed.mends.pop()
            followed.table, followed.moves = before["table"], before["moves"]
            followed.trusted = before["trusted"]
            _stand(followed, len(followed.moves))
        elif len(play.moves) < followed.made:  # the rest no longer fit, and must not be lost
            followed.made = max(len(play.moves) - 1, 0)
            _save(followed)
        else:
            _stand(followed, max(followed.made - 1, 0))


def redo(match: Match, version: str, shown: int) -> None:
    with _locked(match) as (_, followed, _play):
        if not _is_double_tap(followed, version, shown + 1):
            _stand(followed, min(followed.kept + 1, len(followed.moves)))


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
