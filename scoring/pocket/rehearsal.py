"""A match played on a scratch database, so that a phone's first real one finds everything loaded.

It is also the trial of a new version: one that cannot play is not installed.
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from django.urls import reverse

from referee.games import GAMES
from scoring.matches.models import Match
from scoring.pocket import database
from scoring.web.other_database import working_on

Send = Callable[[str, dict[str, object] | None], None]
"""Given an address, and a form to post there or None."""

PILE = {
    "pile0-given": "tokens",
    "pile0-points": "AS",
    "pile0-cards": 30,
    "most-spades": 0,
    "last_capture": 0,
}


def rehearse(send: Send) -> None:
    with TemporaryDirectory() as folder, working_on(Path(folder) / "rehearsal"):
        database.migrate()
        for game in GAMES:
            send(reverse("home"), {"game": game, "line_up": "2", "name1": "A", "name2": "B"})
            key = Match.objects.latest("pk").key
            slip = {"token": game, "version": 1, "kind": "piles", **PILE}
            send(reverse("enter", args=[key, 1]), None)
            send(reverse("preview", args=[key, 1]), slip)
            send(reverse("save", args=[key, 1]), slip)
            for view in ("match", "pulse", "more", "history"):
                send(reverse(view, args=[key]), None)
        for view in ("home", "ask", "rulebook", "mishaps", "lesson"):
            send(reverse(view), None)
