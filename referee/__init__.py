"""The rules of Karuselė and Kasino: plain Python, with no I/O and no clock.

The names below are the public interface. The modules behind them are internal.
"""

from referee.faults import Fault, Refused
from referee.formats.records import read_record, write_record
from referee.formats.scores import write_score
from referee.score.match_scores import score_match

__all__ = ["Fault", "Refused", "read_record", "score_match", "write_record", "write_score"]
