"""What to tap, and the script that finds it in a page."""

from pathlib import Path

THUMB = Path(__file__).with_name("thumb.js").read_text("utf-8")
AIM = THUMB + "return aim(arguments[0]);"


def target(selector, name="", exact=False):
    return {"selector": selector, "name": name, "exact": exact}


def check_aim(wanted, answer):
    """The script answers with a sentence when there is nothing to tap."""
    described = f"{wanted['selector']} {wanted['name']}".strip()
    assert not isinstance(answer, str), f"Cannot tap {described}: {answer}."
