import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def imports(folder):
    found = set()
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                found.update(f"{node.module}.{alias.name}" for alias in node.names)
    assert found
    return found


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("referee", "scoring django os pathlib socket time datetime"),
        ("scoring/matches", "scoring.tournaments scoring.disputes"),
        ("scoring/disputes", "scoring.tournaments"),
        ("scoring/wording", "scoring.matches scoring.tournaments scoring.disputes"),
    ],
)
def test_imports_run_one_way(folder, forbidden):
    prefixes = tuple(f"{name}." for name in forbidden.split())
    assert not [name for name in imports(folder) if f"{name}.".startswith(prefixes)]
