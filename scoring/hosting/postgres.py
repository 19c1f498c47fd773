"""The connections in Django's pool."""

from typing import Any

import psycopg
from django.db import connection


class PooledConnection(psycopg.Connection[Any]):
    """After the database restarts, the pool would try each dead connection, ever more slowly."""

    def execute(self, *arguments: Any, **options: Any) -> Any:
        """Only the pool's health check comes this way. Django uses cursors."""
        try:
            return super().execute(*arguments, **options)
        except psycopg.OperationalError:
            connection.pool.drain()  # type: ignore[attr-defined]
            raise
