"""What other apps may follow. Each is sent under the match's lock, within its transaction."""

from django.dispatch import Signal

rescored = Signal()
"""With the `book`, after a change to the record of a match that is no tournament's."""
decided = Signal()
"""With the `book`, after a tournament has changed its match's result, or renamed a side."""
rematched = Signal()
"""With the `match`, and the `rematch` that follows it."""
