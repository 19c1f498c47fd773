from collections.abc import Collection

from django.db import connection
from django.utils import timezone

from scoring.web.queries import placeholders, rows


def pulses(keys: Collection[str]) -> dict[str, int]:
    """By both keys of each match. One whose time must be called is left out."""
    among = placeholders(keys)
    found = rows(
        "SELECT pulse, key, watch_key FROM matches_match"
        f" WHERE (key IN ({among}) OR watch_key IN ({among}))"
        " AND (ends_at IS NULL OR played_out OR ends_at > %s)",
        *(*keys, *keys, connection.ops.adapt_datetimefield_value(timezone.now())),
    )
    return {key: pulse for pulse, *both in found for key in both}
