import atexit
import os
import shutil
import tempfile

os.environ["KASINO_DATA_DIR"] = tempfile.mkdtemp(prefix="kasino-tests-")
atexit.register(shutil.rmtree, os.environ["KASINO_DATA_DIR"], ignore_errors=True)

from scoring.settings import *  # noqa: E402, F403
