"""A deal or a pile as a phone sends it. `static/js/slips/` has the phone's half of its life."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, kw_only=True)
class Slip:
    id: str
    """Names this very content, so that a repeat is known."""
    token: str
    """Stays the same while the slip is mended or withdrawn."""
    version: int | None = None
    """Rises each time. None from a page without scripts, which can do neither."""
    phone: str = ""
    number: int = 0
    stint: int = 0
    """Says which players it was entered for."""
    played_before: bool = False
    """The table has said that it was played before the players changed."""
    seen: int | None = None
    """The revision of the match that the pad was showing."""
    replaces: int | None = None
    """The entry that it corrects."""
    over: str = ""
    """Names the handed-in piles that the player has seen, and means to replace."""
    sweeps_stopped: bool = False
    """The pad did not ask for sweeps."""
    at: datetime | None = None
