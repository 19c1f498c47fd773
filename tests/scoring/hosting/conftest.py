import pytest


@pytest.fixture
def _database():
    """These start servers and commands, each with a database of its own."""
