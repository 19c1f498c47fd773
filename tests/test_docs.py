import json
import re
from pathlib import Path

from referee import read_record, score_match
from referee.fault_codes import Code
from referee.formats.positions import read_dispute
from referee.games import GAMES
from referee.play.rulings import judge
from tests import error_list

ROOT = Path(__file__).parents[1]


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.S)


def test_the_examples_run():
    record, changed, position = map(json.loads, blocks("json"))
    assert score_match(read_record(changed)).totals == (6, 11, 7)
    assert score_match(read_record(record)).totals == (20, 11)
    assert judge(*read_dispute(position)).legal
    exec(*blocks("python"))


def test_every_house_rule_and_setting_is_described():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "scoring").rglob("*.py"))
    names = {option.name for game in GAMES.values() for option in game.options}
    names |= set(re.findall(r'"(KASINO_\w+)"', source)) - {"KASINO_DEBUG", "KASINO_LAN"}
    docs = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    assert not [name for name in names if f"`{name}`" not in docs]


def test_the_list_of_error_codes_is_true():
    listed = error_list.PAGE.read_text("utf-8")
    assert re.findall(r"^\| `(\w+)`", listed, re.MULTILINE) == list(Code)
    assert listed == error_list.error_list(), "Run python -m tests.error_list"


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), target
        for target, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)", page.read_text("utf-8")):
            text = (page.parent / (target or page.name)).read_text("utf-8").lower()
            headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]
