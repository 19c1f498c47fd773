"""The one check of whether a move is legal. Listings, replays and simulations all go through it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from referee.games import GAMES
from referee.games.laws import Law
from referee.moves import Move
from referee.play import duties
from referee.play.building import building
from referee.play.positions import Position
from referee.play.powers import power_of
from referee.play.readings import Reading, readings
from referee.play.verdicts import Reason, Ruling, no


def judge(
    position: Position, move: Move, checked: Callable[[Ruling], Ruling] = lambda ruling: ruling
) -> Ruling:
    """For a position without faults. Raises `Refused` if the verdict depends on an unknown hand.

    `checked` may refuse a reading for what only the caller knows.
    """
    if refusal := _misnamed(position, move):
        return refusal
    refusals = []
    for reading in readings(position, move):
        if (ruling := checked(judge_as(move, reading))).legal:
            return ruling
        refusals.append(ruling)
    return refusals[0]


def judge_as(move: Move, reading: Reading) -> Ruling:
    position, builds = reading.position, reading.position.rules.builds
    if builds and (refusal := duties.shirked(move, reading, builds.duty)):
        return refusal
    power = power_of(move.play, position.rules)
    if builds and move.build:
        ruling = building(move, reading, builds)
    else:
        ruling = power.capturing(move.take, reading) if move.take else power.trailing(position)
    if not ruling.legal:
        return ruling
    return duties.uncovered(move, reading) or allowed(ruling, move, reading)


def allowed(ruling: Ruling, move: Move, reading: Reading) -> Ruling:
    """A yes, with its reading and with whether the move is a sweep."""
    position, ruling = reading.position, replace(ruling, reading=reading)
    takes_all_in_sight = 0 < len(move.take) == len(position.everything)
    if not takes_all_in_sight or position.whole_table is False:
        return ruling
    if barred := _bars_to_a_sweep(position, move):
        values = {**ruling.values, "limit": position.rules.sweeps.stop_at}
        return replace(ruling, values=values, also=(*ruling.also, *barred))
    return replace(ruling, sweep=position.rules.scores_sweeps and _all_is_known(position))


def _bars_to_a_sweep(position: Position, move: Move) -> list[Law]:
    """Why it is no sweep, even if no other card lies on the table."""
    rules, sweeps = position.rules, position.rules.sweeps
    if not rules.scores_sweeps:
        # Nobody expects one in a game that usually has none, so there it goes without saying.
        return [Law.SWEEP_SCORE] if GAMES[rules.game].usual.scores_sweeps else []
    bars = {
        Law.BROOM_SWEEP: move.play == rules.takes.broom and not sweeps.by_broom,
        Law.SWEEPS_STOP: sweeps.stop_at is not None and position.sweeps_stopped is True,
        Law.LAST_HAND: not sweeps.last_hand and position.last_hand is True,
    }
    return [law for law, applies in bars.items() if applies]


def _all_is_known(position: Position) -> bool:
    """Of what a sweep depends on under these rules."""
    sweeps, needed = position.rules.sweeps, [position.whole_table]
    if sweeps.stop_at is not None:
        needed.append(position.sweeps_stopped)
    if not sweeps.last_hand:
        needed.append(position.last_hand)
    return None not in needed


def _misnamed(position: Position, move: Move) -> Ruling | None:
    if position.hand is not None and move.play not in position.hand:
        return no(Reason.NOT_IN_HAND, Law.TURN, card=move.play)
    if move.build and not position.rules.builds:
        return no(Reason.NO_BUILDS_IN_GAME, Law.NO_BUILDS, game=position.rules.game)
    lying = Counter(position.everything)
    for card in move.named:
        if card not in lying:
            return no(Reason.NOT_ON_TABLE, Law.TURN, card=card)
        if not lying[card]:
            code = Reason.NO_TWIN if position.rules.pack.has_twins else Reason.NAMED_TWICE
            return no(code, Law.CAPTURE, card=card)
        lying[card] -= 1
    return None
