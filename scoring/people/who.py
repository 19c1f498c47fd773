from typing import NamedTuple


class Who(NamedTuple):
    """A person's id, with the name that they go by in one match or tournament."""

    person: int
    name: str
