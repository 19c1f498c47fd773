"""The Python that goes to the phone: the standard library, the other libraries, and the app."""

import io
import json
import shutil
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatch
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from scoring.common_settings import LANGUAGES, TEMPLATES
from scoring.hosting.pocket.pyodide import HERE, run_under_pyodide

LIBRARIES = ("django", "django_htmx", "asgiref", "sqlparse", "openpyxl", "et_xmlfile", "tzdata")

# Only whole features are left out. A list of the modules seen in use would miss the rare paths.
LEFT_OUT = (
    *("*/__pycache__/*", "*.po", "*.pyi"),
    *("_pyrepl/*", "unittest/*", "xmlrpc/*", "pdb.py", "doctest.py", "pydoc.py", "pickletools.py"),
    *("django/test/*", "django/conf/*_template/*", "django/*/jinja2/*"),
    *(f"django/db/backends/{name}/*" for name in ("mysql", "oracle", "postgresql")),
    *("django/contrib/*/*", "django/conf/locale/*/*", "django_htmx/static/*"),
    *(f"*/{app}/*" for app in ("tournaments", "clubs", "your_links", "sheets", "hosting")),
    "scoring/pocket/worker/*",
)
KEPT = (
    *(f"django/contrib/{app}/*.py" for app in ("messages", "staticfiles")),
    *(f"django/conf/locale/{code}/*.[pm][yo]" for code, _ in LANGUAGES),
    "django_htmx/static/django_htmx/htmx-2.min.js",
)


def is_wanted(name: str) -> bool:
    return any(fnmatch(name, kept) for kept in KEPT) or not any(
        fnmatch(name, left_out) for left_out in LEFT_OUT
    )


def python_packs(scratch: Path, pyodide: Path) -> dict[str, bytes]:
    sources = scratch / "sources"
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as stdlib:
        stdlib.extractall(sources / "stdlib", [n for n in stdlib.namelist() if is_wanted(n)])
    for name in LIBRARIES:
        _copy(_folder_of(name), sources / "libraries", name)
    for name in ("referee", "scoring"):
        _copy(_folder_of(name), sources / "app", name)
    _copy(_templates(), sources / "app", "scoring/templates")
    run_under_pyodide(scratch, HERE / "compile_sources.py")
    return {
        "stdlib": _zipped(sources / "stdlib"),
        "libraries": _packed(sources / "libraries"),
        "app": _packed(sources / "app"),
    }


def licences() -> Iterator[str]:
    for name in LIBRARIES:
        library = distribution(name)
        texts = (file for file in library.files or () if fnmatch(str(file), "*-info/*LICEN[CS]E*"))
        yield "\n\n".join([f"{library.name} {library.version}", *(t.read_text() for t in texts)])


def _folder_of(package: str) -> Path:
    spec = find_spec(package)
    if not (spec and spec.origin):
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent


def _templates() -> Path:
    return next(folder for folder in map(Path, TEMPLATES[0]["DIRS"]) if folder.is_dir())


def _copy(folder: Path, target: Path, under: str) -> None:
    for name, path in _files(folder):
        if is_wanted(f"{under}/{name}"):
            (target / under / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target / under / name)


def _files(folder: Path) -> list[tuple[str, Path]]:
    found = (path for path in folder.rglob("*") if path.is_file())
    return sorted((path.relative_to(folder).as_posix(), path) for path in found)


def _compiled(folder: Path) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in _files(folder) if path.suffix != ".py"}


def _zipped(folder: Path) -> bytes:
    """Not compressed: that is done to the whole, which is smaller and quicker to import from."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in _compiled(folder).items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return content.getvalue()


def _packed(folder: Path) -> bytes:
    """As `unpack` in the worker's engine.js reads it."""
    files = _compiled(folder)
    index = json.dumps([[name, len(data)] for name, data in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])
