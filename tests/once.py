"""What is slow to make is made by one of pytest's processes, and read by them all."""

import os
import shutil

from django.core.files import locks


def made_once(tmp_path_factory, name, make):
    """Gives a folder that `make(folder)` has filled during this run. Tests must not change it."""
    root = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:  # each process has its own folder inside the run's
        root = root.parent
    folder, finished = root / name, root / f"{name}.finished"
    with (root / f"{name}.lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not finished.exists():
            shutil.rmtree(folder, ignore_errors=True)  # what a failed try has left
            folder.mkdir()
            make(folder)
            finished.touch()
    return folder
