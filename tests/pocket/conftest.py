from contextlib import ExitStack
from itertools import count

import pytest

from tests.phone.new import LASTING_BROWSERS, lasting_phone
from tests.pocket.host import Host


@pytest.fixture
def host(edition, tmp_path):
    return Host(tmp_path / "www", edition)


@pytest.fixture
def new_phone(host, tmp_path):
    """It has installed the app, and the host is then out of reach."""
    numbers = count()

    def make(browser="chromium"):
        folder = tmp_path / f"phone-{next(numbers)}"
        phone = running.enter_context(lasting_phone(browser, folder, host.url))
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
