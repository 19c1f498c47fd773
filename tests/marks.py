"""What a test needs of the machine."""

import shutil
import sys

import pytest

from tests.postgres import is_installed

posix = pytest.mark.skipif(sys.platform == "win32", reason="Needs POSIX signals, limits or modes.")
linux = pytest.mark.skipif(sys.platform != "linux", reason="Needs Linux.")
postgres = pytest.mark.skipif(not is_installed(), reason="Needs PostgreSQL.")


def needs(*programs):
    missing = [name for name in programs if not shutil.which(name)]
    return pytest.mark.skipif(bool(missing), reason=f"Needs {', '.join(missing)}.")
