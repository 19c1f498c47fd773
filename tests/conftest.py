import gc
import os
import shutil

import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests.once import made_once
from tests.pocket.host import build

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """What is imported by now stays, so the garbage collector need not go through it each time."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active."""
    translation.deactivate()


@pytest.fixture(scope="session")
def edition(tmp_path_factory):
    """The pocket edition's folder, as the command writes it."""
    if not shutil.which("npm"):
        pytest.skip("Building the pocket edition needs npm.")
    return made_once(tmp_path_factory, "built", lambda folder: build(folder / "pocket")) / "pocket"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a skip means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report
