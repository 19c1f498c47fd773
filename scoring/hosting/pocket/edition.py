"""Every file of the pocket edition, by its name in the folder."""

import base64
import gzip
import hashlib
import json
import mimetypes
import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.urls import set_script_prefix

from scoring.common_settings import PACKAGE
from scoring.hosting.pocket import packs
from scoring.hosting.pocket.pyodide import install_pyodide
from scoring.web import pwa
from scoring.web.pocket_files import DOORWAY, WORKER
from scoring.web.static_files import static_names

Files = dict[str, bytes]

_PYODIDE = ("pyodide", "pyodide.asm")
_WORKER_SCRIPTS = PACKAGE / "pocket" / "worker"
_TYPES = mimetypes.MimeTypes()  # without the machine's own, which Windows gets wrong
_TYPES.add_type("application/manifest+json", ".webmanifest")
_PYODIDE_LICENCE = (
    "Pyodide {version}\n\nUnder the Mozilla Public License 2.0, with Python under the PSF License. "
    "Its source and both texts are at https://github.com/pyodide/pyodide."
)


def build_edition() -> Files:
    os.environ["DJANGO_SETTINGS_MODULE"] = "scoring.pocket.settings"
    os.environ["POCKET_ROOT"] = "./"  # so that the files work under any path
    django.setup()
    set_script_prefix("./")
    with TemporaryDirectory() as name:
        pyodide = install_pyodide(Path(name))
        engine = {
            "python": (pyodide / "pyodide.asm.wasm").read_bytes(),
            **packs.python_packs(Path(name), pyodide),
        }
        # Not every host knows that .mjs is a script.
        modules = {f"{part}.js": (pyodide / f"{part}.mjs").read_bytes() for part in _PYODIDE}
        lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
        version = json.loads((pyodide / "package.json").read_bytes())["version"]
    # Compressed here, as a host may not do it. A host would unpack a file that ends in .gz.
    fetched = _pages() | {f"engine/{n}.bin": gzip.compress(b, mtime=0) for n, b in engine.items()}
    own = {path.name: path.read_bytes() for path in sorted(_WORKER_SCRIPTS.glob("*.js"))}
    doorway = own.pop(DOORWAY)
    folders = {f"pyodide-{version}": modules, f"worker-{_version(own)}": own}
    imported = {f"{f}/{n}": data for f, files in folders.items() for n, data in files.items()}
    licences = [_PYODIDE_LICENCE.format(version=version), *packs.licences()]
    fetched["licences.txt"] = f"\n\n{'=' * 72}\n\n".join(licences).encode()
    scripts = imported | {WORKER: _worker(list(folders), fetched, lock["info"])}
    # A browser does not say why it cannot start a worker, so the first page checks these itself.
    hashes = json.dumps({name: _hash(data) for name, data in scripts.items()}).encode()
    return fetched | scripts | {DOORWAY: doorway, "scripts.json": hashes}


def _pages() -> Files:
    names = [*static_names(), "django_htmx/htmx-2.min.js"]
    return {
        "index.html": render_to_string("pocket/install.html").encode(),
        "manifest.webmanifest": json.dumps(pwa.described("./")).encode(),
        **{f"static/{name}": Path(str(finders.find(name))).read_bytes() for name in names},
    }


def _hash(data: bytes) -> str:
    return base64.b64encode(hashlib.sha256(data).digest()).decode()


def _version(files: Mapping[str, bytes]) -> str:
    hashes = sorted((name, _hash(data)) for name, data in files.items())
    return hashlib.sha256(json.dumps(hashes).encode()).hexdigest()[:12]


def _described(name: str, data: bytes) -> dict[str, object]:
    kind = "application/wasm" if name == "engine/python.bin" else _TYPES.guess_type(name)[0]
    return {"hash": _hash(data), "size": len(data), "type": kind, "packed": name.endswith(".bin")}


def _worker(folders: list[str], fetched: Files, lock: object) -> bytes:
    """It changes with any file, which is how a phone learns of an update."""
    pyodide, own = folders
    edition = {
        "files": {name: _described(name, data) for name, data in fetched.items()},
        "apology": render_to_string("pocket/apology.html", {"root": "POCKET_ROOT/"}),
    }
    lines = [
        f'import {{ loadPyodide }} from "./{pyodide}/pyodide.js";',
        f'import createPyodideModule from "./{pyodide}/pyodide.asm.js";',
        f'import {{ serve }} from "./{own}/main.js";',
        f"const lock = {json.dumps({'info': lock, 'packages': {}})};",
        f"const edition = {json.dumps(edition)};",
        "serve({ ...edition, version, pyodide: { loadPyodide, createPyodideModule, lock } });\n",
    ]
    script = "\n".join(lines).encode()
    return f'const version = "{_version({WORKER: script})}";\n'.encode() + script
