"""Puts a released database where a server will find it, on SQLite or on PostgreSQL."""

import gzip
import sqlite3
from contextlib import closing

from tests.postgres import database_for
from tests.servers import run


def install(compressed_file, data_dir):
    """The schema stays the release's, so that the server has to migrate it."""
    file = data_dir / "kasino.sqlite3"
    file.write_bytes(gzip.decompress(compressed_file.read_bytes()))
    if address := database_for(data_dir):
        with closing(sqlite3.connect(file)) as released:
            _create_schema(released, data_dir)
            _copy_rows(released, address)
        file.unlink()


def _create_schema(released, data_dir):
    latest = released.execute("SELECT app, max(name) FROM django_migrations GROUP BY app")
    for app, migration in latest:
        done = run(data_dir, "migrate", app, migration, manage=True)
        assert done.returncode == 0, done.stderr


def _copy_rows(released, address):
    import psycopg

    with psycopg.connect(address) as postgres, postgres.cursor() as cursor:
        cursor.execute("SET TIME ZONE 'UTC'")
        cursor.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        for table in {name for (name,) in cursor.fetchall()} - {"django_migrations"}:
            rows = released.execute(f"SELECT * FROM {table}")
            columns = [column[0] for column in rows.description]
            quoted = ", ".join(f'"{column}"' for column in columns)
            with cursor.copy(f"COPY {table} ({quoted}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            if "id" in columns:
                sequence = f"pg_get_serial_sequence('{table}', 'id')"
                cursor.execute(f"SELECT setval({sequence}, max(id)) FROM {table}")
