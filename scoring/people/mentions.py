"""Naming people in a log, so that the log itself holds no name.

A caller writes `mention(who)` wherever a name would go in a line's details. `save_line` stores
each as a `Mention` row, and leaves in the text only its place among that line's rows.
`worded_details` puts the names back. With `|` for the mark:

    given to `save_line`    "|17:Aino| & |4:Eero|"    17 and 4 are the persons' ids
    stored                   "|0| & |1|"               and two rows, in that order
    from `worded_details`    "Aino & Eero"

An `=` in the place of the colon makes the row `as_spelled`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import Model

from referee.seating import Sides, sides_of
from scoring.people.who import Who

MARK = "\x1f"
"""Surrounds a mention. It is a control character, which no form or file reader lets through."""

_UNSAVED = re.compile(f"{MARK}([0-9]+)([:=])([^{MARK}]*){MARK}")
_SAVED = re.compile(f"{MARK}([0-9]+){MARK}")
_ESCAPED_MARK = repr(MARK).strip("'")


def mention(who: Who, as_spelled: bool = False) -> str:
    separator = "=" if as_spelled else ":"
    return f"{MARK}{who.person}{separator}{who.name}{MARK}"


def mentions_by_side(people: Sequence[Who], sides: int) -> Sides:
    """`people` are by seat."""
    return sides_of([mention(who) for who in people], sides)


def respelling_details(who: Who, name: str) -> dict[str, str]:
    """For a log line that must go on showing both spellings."""
    return {
        "before": mention(who, as_spelled=True),
        "name": mention(Who(who.person, name), as_spelled=True),
    }


def save_line(line: Any) -> None:
    """`line` is an unsaved row that has `details` and related `mentions`."""
    mentions = _take_mentions_out(line)
    line.save()
    if mentions:
        _mention_model(type(line)).objects.bulk_create(mentions)


def save_lines(lines: Sequence[Any]) -> None:
    """As `save_line`, for many of one model."""
    if not lines:
        return
    model = type(lines[0])
    mentions = [mention for line in lines for mention in _take_mentions_out(line)]
    model.objects.bulk_create(lines)
    _mention_model(model).objects.bulk_create(mentions)


def worded_details(lines: Sequence[Any]) -> list[Any]:
    """The details of each stored line, with the names in them."""
    if not lines:
        return []
    names = defaultdict(list)
    naming = [line.pk for line in lines if _ESCAPED_MARK in str(line.details)]
    if naming:
        mentions = _mention_model(type(lines[0])).objects.filter(line__in=naming)
        for line_id, name in mentions.order_by("pk").values_list("line", "name"):
            names[line_id].append(name)
    return [_worded(line.details, names[line.pk]) for line in lines]


def with_free_text(text: str, change: Callable[[str], str]) -> str:
    """Applies `change` to the parts of a stored text that are not mentions."""
    parts = text.split(MARK)
    parts[::2] = map(change, parts[::2])
    return MARK.join(parts)


def _take_mentions_out(line: Any) -> list[Model]:
    model = _mention_model(type(line))
    mentions: list[Model] = []

    def take_out(found: re.Match[str]) -> str:
        person, separator, name = found.groups()
        as_spelled = separator == "="
        mentions.append(model(line=line, person_id=int(person), name=name, as_spelled=as_spelled))
        return f"{MARK}{len(mentions) - 1}{MARK}"

    line.details = _each_text(line.details, lambda text: _UNSAVED.sub(take_out, text))
    return mentions


def _worded(details: Any, names: Sequence[str]) -> Any:
    def name_of(found: re.Match[str]) -> str:
        return names[int(found[1])]

    return _each_text(details, lambda text: _SAVED.sub(name_of, text)) if names else details


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _each_text(inner, change) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_each_text(inner, change) for inner in value]
    return change(value) if isinstance(value, str) else value


def _mention_model(line_model: type[Model]) -> Any:
    return line_model._meta.get_field("mentions").related_model
