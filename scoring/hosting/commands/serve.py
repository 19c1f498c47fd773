"""Migrate the database, then serve the site."""

import argparse
import os
import socket
import sys
from contextlib import nullcontext

import segno
from django.conf import settings
from django.core.management import CommandError

from scoring.hosting import backups
from scoring.hosting.commands.site import DEFAULT_PORT, number_in, open_site, remember_origin
from scoring.hosting.server import workers
from scoring.web.network import local_addresses


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=number_in(range(1, 65536)), default=DEFAULT_PORT, metavar="N"
    )
    parser.add_argument(
        "--lan", action="store_true", help="let phones on the local network connect"
    )


def run(arguments: argparse.Namespace) -> None:
    os.environ.pop("KASINO_DEBUG", None)
    os.environ["KASINO_LAN"] = str(int(arguments.lan))
    with _listen("0.0.0.0" if arguments.lan else "127.0.0.1", arguments.port) as listener:
        open_site()
        from scoring.hosting.server import housekeeping  # models can be imported only now

        host = next(iter(local_addresses() if arguments.lan else ()), "127.0.0.1")
        remember_origin(settings.KASINO_URL or f"http://{host}:{arguments.port}")
        with nullcontext() if settings.POSTGRES else backups.in_use(alone=False):
            announce(arguments.port, arguments.lan)
            with housekeeping.keeping_house():
                workers.serve(listener)


def announce(port: int, lan: bool) -> None:
    print(f"Kasino Referee is at http://127.0.0.1:{port}/")
    if settings.KASINO_URL:
        print(f"Links and QR codes lead to {settings.KASINO_URL}/")
    elif not lan:
        print("Add --lan to let phones on this network connect.")
    elif addresses := [f"http://{host}:{port}/" for host in local_addresses()]:
        print(f"On a phone on the same network, scan this code or open {addresses[0]}")
        segno.make_qr(addresses[0]).terminal(compact=_can_print("▀▄█"))
        if addresses[1:]:
            print("If that does not open, try " + " or ".join(addresses[1:]))
    else:
        print("This machine is on no network, so phones cannot reach it.")
    print("Press Ctrl+C to stop.")


def _can_print(text: str) -> bool:
    """A Windows pipe has no block characters, so there the code is drawn in coloured spaces."""
    return b"?" not in text.encode(sys.stdout.encoding or "ascii", errors="replace")


def _listen(address: str, port: int) -> socket.socket:
    try:
        return workers.listen(address, port)
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise CommandError(
            f"Cannot listen on port {port}: {reason}. Choose another with --port."
        ) from error
