"""A throwaway PostgreSQL on loopback.

`python -m tests.postgres COMMAND…` runs a command so that the tests and benchmarks in it use one.
"""

import hashlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

VARIABLE = "KASINO_TEST_POSTGRES"


def free_port():
    """Leaves it in TIME_WAIT: a server may still ask for it, but nobody is given it by chance."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
        with socket.create_connection(address):
            probe.accept()[0].close()
    return address[1]


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return shutil.which(name) or (debian[-1] if debian else None)


def is_installed():
    return sys.platform != "win32" and program("initdb") is not None


class Cluster(NamedTuple):
    address: str
    restart: Callable[[], None]


@contextmanager
def cluster(autovacuum=True):
    user = "postgres" if os.getuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(name, *arguments):
            command = [program(name), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        port = free_port()
        run("initdb", "-U", "kasino", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -k {folder} -c autovacuum={autovacuum}"
        run("pg_ctl", "-o", options, "-l", f"{folder}/log", "-w", "start")
        try:
            restart = partial(run, "pg_ctl", "-l", f"{folder}/log", "-w", "restart")
            yield Cluster(f"postgres://kasino@127.0.0.1:{port}", restart)
        finally:
            run("pg_ctl", "-m", "immediate", "-w", "stop")


def database_for(data_dir):
    """The address of a database that stands in for the folder, or nothing under SQLite."""
    if not (server := os.environ.get(VARIABLE)):
        return ""
    import psycopg

    name = "k" + hashlib.sha256(str(data_dir).encode()).hexdigest()[:16]
    with (
        psycopg.connect(f"{server}/postgres", autocommit=True) as connection,
        suppress(psycopg.errors.DuplicateDatabase, psycopg.errors.UniqueViolation),
    ):
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server}/{name}"


if __name__ == "__main__":
    if not is_installed():
        sys.exit("PostgreSQL is not installed.")
    # A test's rows are never committed. Autovacuum would record every table as empty, and the
    # planner would then scan whole tables inside its loops.
    with cluster(autovacuum="pytest" not in sys.argv) as (address, _):
        status = subprocess.call(sys.argv[1:], env={**os.environ, VARIABLE: address})
    sys.exit(status)
