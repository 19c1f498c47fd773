"""What other apps may follow. Each is sent under the match's lock, within its transaction."""

from django.dispatch import Signal

result_changed = Signal()
"""With the `book`, after its result, or the people or deals behind the result, have changed."""
results_confirmed = Signal()
"""With the `match_ids` whose results a tournament has confirmed, in place of `result_changed`."""

rematched = Signal()
"""With the `match`, and the `rematch` that follows it."""
deleting = Signal()
"""With the `match_ids` that are about to be deleted."""
