import shutil
import socket
from contextlib import ExitStack
from functools import cache
from itertools import count

import pytest

from tests.phone.new import LASTING_BROWSERS, lasting_phone
from tests.pocket.host import Host


@pytest.fixture(scope="session")
def port():
    """A browser files what it stores under the host's port, so every test's host has this one."""
    with socket.socket() as holder:  # it never listens, and only keeps others from getting the port
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture
def host(edition, port, tmp_path):
    return Host(tmp_path / "www", edition, port)


@pytest.fixture(scope="session")
def installed(edition, port, tmp_path_factory):
    """Gives the folder of a browser that has installed the app and done nothing else."""

    @cache
    def folder_of(browser):
        folder = tmp_path_factory.mktemp(f"installed-{browser}")
        host = Host(folder / "www", edition, port)
        phone = lasting_phone(browser, folder / "phone", host.url, light=True)
        with phone, host.serving():
            phone.install()
        return folder / "phone"

    return folder_of


@pytest.fixture
def new_phone(host, edition, installed, tmp_path):
    """It has installed the app and shows its home page, and the host is then out of reach.

    Installing is slow, so it starts from a copy of a browser that has done so. It installs for
    itself if `first_visit` asks for that, or if the host has published another edition.
    """
    numbers = count()

    def make(browser="chromium", first_visit=False):
        folder = tmp_path / f"phone-{next(numbers)}"
        is_copy = not first_visit and host.edition == edition
        if is_copy:
            shutil.copytree(installed(browser), folder, symlinks=True)
        phone = running.enter_context(lasting_phone(browser, folder, host.url, light=is_copy))
        if is_copy:
            phone.open()
            assert phone.is_at_home(), phone.texts("body")
        else:
            with host.serving():
                phone.install()
        return phone

    with ExitStack() as running:
        yield make


@pytest.fixture(params=LASTING_BROWSERS)
def phone(request, new_phone):
    return new_phone(request.param)


@pytest.fixture
def chromium(new_phone):
    return new_phone()
