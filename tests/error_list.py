"""Writes docs/errors.md from the codes and their sentences: `python -m tests.error_list`."""

import os
import re
from pathlib import Path

import django

from referee import fault_codes

PAGE = Path(__file__).parents[1] / "docs/errors.md"
OPENING = """# Error codes

Every `code` that the [API](api.md#calls) or a page can give, with its English message. The codes
stay as they are; the messages may change. `python -m tests.error_list` writes this page.
"""


class _Name(int):
    """Counts as two where a plural is chosen, and prints as its name."""

    def __str__(self):
        return f"*{self.name}*"


class _Names(dict):
    def __missing__(self, name):
        value = _Name(2)
        value.name = name
        return value

    def __bool__(self):
        return True


def error_list():
    from scoring.wording.faults import SENTENCES  # needs the settings

    source, page = Path(fault_codes.__file__).read_text("utf-8"), OPENING
    for heading, name in re.findall(r"^    (?:# (.*)|(\w+) = )", source, re.MULTILINE):
        if heading:
            page += f"\n## {heading}\n\n| code | message |\n| --- | --- |\n"
        else:
            code = fault_codes.Code[name]
            page += f"| `{code}` | {SENTENCES[code] % _Names()} |\n"
    return page


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    PAGE.write_text(error_list(), "utf-8")
