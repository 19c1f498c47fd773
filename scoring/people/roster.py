"""A club's members, as a match or a tournament needs to know them."""

from collections.abc import Iterable

from scoring.people import services
from scoring.people.who import Who


class Roster:
    def __init__(self, members: Iterable[Who]) -> None:
        """One who is merged comes with the person that they count for. Empty without a club."""
        self.by_name = {member.name.casefold(): member.person for member in members}

    def called(self, name: str) -> int | None:
        return self.by_name.get(name.casefold())

    def has(self, person: int) -> bool:
        if not self.by_name:
            return False
        return not services.counted_as([person]).isdisjoint(self.by_name.values())

    def other_than(self, person: int, name: str) -> int | None:
        """The member who goes by a name, unless it is that person."""
        member = self.called(name)
        return member if member and member not in services.counted_as([person]) else None

    def respelled_into(self, person: int, name: str) -> int | None:
        """The member that a guest turns out to be, once their name is spelled as the member's."""
        return None if self.has(person) else self.called(name)
