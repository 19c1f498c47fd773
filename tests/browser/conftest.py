import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from scoring.models import Creation
from tests.phone.browsers.chromium import NO_OPTIMISING, PLAIN_HOST, find_chromium, launch
from tests.phone.new import chromium_phone
from tests.servers import serving


@pytest.fixture(scope="package")  # Playwright's event loop must end before Django's ORM is used
def browser():
    if not find_chromium():
        pytest.skip("Browser tests need Chromium on PATH, or its path in CHROMIUM.")
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, flags=[NO_OPTIMISING])


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def new_hour(server):
    """All tests come from one address, and together start more than it may in an hour."""
    with closing(sqlite3.connect(server.log.parent / "kasino.sqlite3", timeout=30)) as database:
        database.execute(f"DELETE FROM {Creation._meta.db_table}")
        database.commit()


@pytest.fixture
def new_phone(browser, server, new_hour):
    contexts, errors = [], []

    def note_policy_breach(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def make(host=PLAIN_HOST, **settings):
        phone = chromium_phone(browser, f"http://{host}:{server.port}", **settings)
        contexts.append(phone.page.context)
        phone.page.on("pageerror", lambda error: errors.append(error.stack))
        phone.page.on("console", note_policy_breach)
        return phone

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def laptop(new_phone):
    return new_phone(viewport={"width": 1280, "height": 800}, is_mobile=False)


@pytest.fixture
def phone(new_phone):
    return new_phone()
