"""What import-linter cannot see."""

import re
from pathlib import Path

import pytest
from django.urls import get_resolver

from referee.games import GAMES

ROOT = Path(__file__).parents[1]
APPS = ("matches", "disputes", "tournaments", "clubs")


def text_of(paths):
    return "".join(path.read_text("utf-8") for path in paths)


def offered_by(app):
    """Its routes, its tag libraries and its folder of templates."""
    routes = {
        name for name in get_resolver(f"scoring.{app}.urls").reverse_dict if type(name) is str
    }
    libraries = {path.stem for path in (ROOT / "scoring" / app / "templatetags").glob("*.py")}
    return {*routes, *(f"load {name}" for name in libraries), f"{app}/"}


@pytest.mark.parametrize("app", APPS)
def test_templates_depend_one_way(app):
    text = text_of((ROOT / "templates" / app).rglob("*.html"))
    used = {
        *re.findall(r"{% url '([\w-]+)'", text),
        *(
            f"load {name}"
            for names in re.findall(r"{% load (.*?) %}", text)
            for name in names.split()
        ),
        *re.findall(r'{% (?:include|extends) "(\w+/)', text),
    }
    assert used & offered_by("matches")
    for other in set(APPS) - {app, "matches", *["tournaments"] * (app == "clubs")}:
        assert not used & offered_by(other)


def test_the_engine_holds_times_but_reads_no_clock():
    source = text_of((ROOT / "referee").rglob("*.py"))
    assert not re.search(r"\.(now|utcnow|today|astimezone)\b", source)


def test_only_its_own_file_and_its_words_name_a_game():
    named = re.compile(rf"""["'=]({"|".join(GAMES)})["'&]""")
    folders = (ROOT / name for name in ("referee", "scoring", "templates"))
    paths = (
        p
        for folder in folders
        for p in folder.rglob("*")
        if p.suffix in (".py", ".html", ".js", ".css")
    )
    found = {p.relative_to(ROOT).as_posix() for p in paths if named.search(p.read_text("utf-8"))}
    own = {f"referee/games/{game.replace('-', '_')}.py" for game in GAMES}
    assert found == {*own, "scoring/wording/games.py"}
