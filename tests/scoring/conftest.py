import pytest


@pytest.fixture(autouse=True)
def _database(db):
    """Nearly every page reads it."""
