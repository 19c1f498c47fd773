import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from scoring.wording.short_names import short_name
from tests.scoring.helpers import stored, text_of

ALIKE = ["Marjatta", "Marjaana", "Johanna", "Johannes"]
WORDS = [*ALIKE, "Marja", "Jo", "J.", "Anna", "anna", "Anna-Maria", "Thomas", "Christopher", "Ma…"]
names = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)


def shortened(everyone, room):
    return [short_name(name, everyone, room) for name in everyone]


@pytest.mark.parametrize(
    ("everyone", "room", "expected"),
    [
        (ALIKE, 8, ALIKE),
        (ALIKE, 7, ["Marjat…", "Marjaa…", "Johanna", "Joha…es"]),
        (ALIKE, 5, ["Ma…ta", "Ma…na", "Jo…na", "Jo…es"]),
        (["Aino Virtanen", "Eero Virtanen"], 8, ["Aino", "Eero"]),
        (["Aino Virtanen", "Aino Laine"], 8, ["Aino V.", "Aino L."]),
        (["Aino Virtanen", "Aino Vainio"], 8, ["Aino Vi…", "Aino Va…"]),
        (["Aleksandra", "Aleksandras"], 3, ["Aleksandra", "Aleksandras"]),
    ],
)
def test_names_are_cut_where_they_still_differ(everyone, room, expected):
    assert shortened(everyone, room) == expected


@given(st.lists(names, min_size=2, max_size=6, unique_by=str.casefold), st.integers(3, 14))
@example(["Thomas Anderson", "Christopher Thomas", "Christopher Lee"], 8)
def test_different_names_never_get_the_same_short_form(everyone, room):
    short = shortened(everyone, room)
    assert len({name.casefold() for name in short}) == len(everyone)
    assert all(len(cut) <= room or cut == name for cut, name in zip(short, everyone, strict=True))


def test_the_sheet_tells_long_names_apart(client):
    sides = [[f"{name} Virtanen"] for name in ALIKE]
    match = stored(sides=sides, deals=[{"points": [1, 2, 3, 4]}])
    assert "Marjatta Marjaana Johanna Johannes" in text_of(client.get(f"/m/{match.key}/"))
