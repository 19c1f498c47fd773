import atexit
import os
import shutil
import tempfile

from tests.postgres import database_for

for name in [name for name in os.environ if name.startswith("KASINO_") and "TEST" not in name]:
    del os.environ[name]  # a developer's own settings must not reach the tests
os.environ["KASINO_DATA_DIR"] = tempfile.mkdtemp(prefix="kasino-tests-")
os.environ["DATABASE_URL"] = database_for(os.environ["KASINO_DATA_DIR"])
atexit.register(shutil.rmtree, os.environ["KASINO_DATA_DIR"], ignore_errors=True)

from scoring.settings import *  # noqa: E402, F403

if not os.environ["DATABASE_URL"]:
    # With several processes, pytest-django keeps a database in memory only for Django's own engine.
    DATABASES["default"]["TEST"] = {"NAME": ":memory:"}  # noqa: F405
