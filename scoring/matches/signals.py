"""What other apps may follow. Each is sent under the match's lock, within its transaction."""

from django.dispatch import Signal

result_changed = Signal()
"""With the `book`, after its result, or the people or deals behind the result, have changed."""
rematched = Signal()
"""With the `match`, and the `rematch` that follows it."""
deleting = Signal()
"""With the `match_ids` that are about to be deleted."""
