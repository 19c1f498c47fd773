"""The privacy page's figures are the site's."""

from datetime import timedelta

import pytest

from scoring.hosting import thinning
from scoring.your_links.models import CODE_MINUTES
from tests.scoring.helpers import text_of


def test_it_says_how_long_a_code_works(client):
    assert f"works for {CODE_MINUTES} minutes" in text_of(client.get("/privacy/"))


@pytest.mark.sqlite
def test_it_says_how_long_backups_last(client):
    assert "for about a year" in text_of(client.get("/privacy/"))
    assert timedelta(days=365) == thinning.MONTHLY
