import pytest

from scoring.people.free_text import NameFinder


def found(text, names, others=()):
    finder = NameFinder(names, others)
    return [(text[start:end], certain) for start, end, certain in finder.sightings(text)]


@pytest.mark.parametrize(
    ("text", "names", "others", "sightings"),
    [
        ("Late: AINO.", ["Aino"], ["Eero"], [("AINO", True)]),
        ("zygimantas won", ["Žygimantas"], [], [("zygimantas", True)]),
        ("Aino  Aho left", ["Aino Aho"], [], [("Aino  Aho", True)]),
        ("Aino left", ["Aino Aho"], [], [("Aino", False)]),
        ("Ainon kortit", ["Aino"], [], [("Ainon", False)]),
        ("Bauda Jonui", ["Jonas"], [], [("Jonui", False)]),
        ("Antille", ["Antti"], [], [("Antille", False)]),
        ("Aino hit Aino Aho", ["Aino"], ["Aino Aho"], [("Aino", False)]),
        ("Jonas", ["Jonas (2)"], ["Jonas"], [("Jonas", False)]),
        ("Round 2", ["#2"], [], [("2", False)]),
        ("Eero was late", ["Aino"], ["Eero"], []),
        ("Shouted at Aino", ["Aino Aho"], ["Aino"], [("Aino", False)]),
        ("Onos kortos, onnea", ["Ona"], [], [("Onos", False)]),
    ],
)
def test_a_name_is_found_as_people_write_it_and_is_certain_only_if_nobody_shares_it(
    text, names, others, sightings
):
    assert found(text, names, others) == sightings
