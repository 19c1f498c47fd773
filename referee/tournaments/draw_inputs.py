"""What the next draw depends on."""

from dataclasses import replace

from referee.tournaments.records import Tournament


def draw_inputs(tournament: Tournament) -> object:
    """Equal for two states of a tournament if a draw that was made for one still suits the other.

    Names, fixed tables, the clock and the length of a knockout's matches play no part.
    """
    settings = replace(
        tournament.settings, minutes=None, hide_withdrawn=False, best_of=1, final_only=False
    )
    entrants = [(e.id, e.withdrawn, e.struck_out, e.group) for e in tournament.entrants]
    penalties = [(penalty.entrant, penalty.points) for penalty in tournament.penalties]
    return (
        settings,
        entrants,
        tournament.sitting_out,
        tournament.rounds,
        penalties,
        tournament.play_offs,
    )
