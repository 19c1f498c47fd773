import pytest

from referee import read_record, write_record
from referee.formats.reading import parse_json
from tests.records import TEN_NIL, claim, deal, faults, pile, record


def found(data):
    return [(fault.code, fault.path) for fault in faults(data)]


def test_a_written_record_spells_out_every_option():
    written = write_record(read_record(record("karusele", pack="54")))
    assert (written["format"], written["version"]) == ("kasino-referee/match", 1)
    assert written["rules"] == {
        "game": "karusele",
        "pack": "54",
        "target": 60,
        "three_faces": True,
        "raise_builds": False,
        "broom_on_empty": "stays",
        "sweeps": "none",
        "must_capture": False,
    }


def test_ids_claims_and_followed_moves_are_written_as_they_were_read():
    moves = [{"play": "7D", "take": ["2H", "5C"]}, {"play": "KD"}]
    deals = [{**TEN_NIL, "id": "a", "table": ["2H", "5C"], "moves": moves}, claim(0, 4, 1, "AH")]
    assert write_record(read_record(record(deals=deals)))["deals"] == deals


def test_cards_are_written_as_codes():
    written = write_record(read_record(record(deals=[deal(["♦10", " as"], None)])))
    assert written["deals"] == [deal(["10D", "AS"], None)]


def test_faults_in_different_places_are_all_listed():
    data = record(deals=[deal(pile(True, "2", "ZZ"), None), TEN_NIL | {"sweep": [0]}], target=0)
    data["sides"][1] = [" "]
    assert found(data) == [
        ("empty_text", ("sides", 1, 0)),
        ("bad_number", ("rules", "target")),
        ("bad_number", ("deals", 0, "piles", 0, "cards")),
        ("bad_number", ("deals", 0, "piles", 0, "spades")),
        ("bad_card", ("deals", 0, "piles", 0, "point_cards", 0)),
        ("unknown_field", ("deals", 1, "sweep")),
    ]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"rules": {"game": "scopa"}}, "bad_choice"),
        ({"rules": {}}, "required"),
        ({"rules": "kasino"}, "not_an_object"),
        ({"rules": {"game": "kasino", "extra_spades": 1}}, "bad_choice"),
        ({"rules": {"game": "kasino", "target": None}}, "bad_number"),
        ({"sides": [["A"]]}, "bad_sides"),
        ({"sides": [["A", "B"], ["C"]]}, "bad_sides"),
        ({"sides": ["A", "B"]}, "bad_sides"),
        ({"sides": [["A" * 61], ["B"]]}, "text_too_long"),
        ({"sides": [["A\0"], ["B"]]}, "bad_characters"),
        ({"sides": [["\ud800"], ["B"]]}, "bad_characters"),
        ({"sides": [[1], ["B"]]}, "not_text"),
        ({"first_dealer": 2}, "bad_number"),
        ({"max_deals": 0}, "bad_number"),
        ({"deals": [TEN_NIL] * 201}, "too_many_deals"),
        ({"deals": [{}]}, "piles_or_claim"),
        ({"deals": [deal(None)]}, "pile_per_side"),
        ({"deals": [deal(7, None)]}, "not_a_pile"),
        ({"deals": [TEN_NIL | {"sweeps": [2]}]}, "bad_number"),
        ({"deals": [TEN_NIL | {"id": "a"}] * 2}, "repeated_id"),
        ({"format": "kasino-referee/tournament", "entrants": []}, "wrong_format"),
        ({"version": 2, "something": "new"}, "newer_version"),
    ],
)
def test_a_malformed_record_has_one_fault(change, code):
    assert [fault.code for fault in faults(record() | change)] == [code]


def test_an_unknown_value_lists_the_valid_ones():
    (fault,) = faults(record(sweeps="double"))
    assert fault.values["valid"] == ("cancel", "count", "all-have", "none")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_json_in_any_unicode_encoding(encoding):
    assert parse_json('["Žygis"]'.encode(encoding)) == ["Žygis"]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b" ", "empty_document"),
        (b'{"a":', "not_json"),
        ('["Žygis"]'.encode("cp1257"), "not_unicode"),
        (b"[" * 100_000, "nested_too_deep"),
        (b"9" * 5000, "number_too_long"),
        (b'{"a": 1, "a": 2}', "repeated_field"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_json(content, code):
    assert [fault.code for fault in faults(content, parse_json)] == [code]


def test_a_fault_in_one_part_does_not_hide_those_in_another():
    sent = record(deals=[deal(pile(60, 1), None, id=5, sweeps=[3])], sweps="none")
    codes = ["unknown_option", "bad_number", "not_text", "extra_cards"]
    assert [fault.code for fault in faults(sent)] == codes
    sent = record(sides=[["Aino"]]) | {"max_deals": "x", "deals": 7}
    assert [fault.path[0] for fault in faults(sent)] == ["sides", "deals", "max_deals"]


def test_the_list_of_faults_has_an_end():
    found = faults(record(deals=[deal(["x"] * 100, None)] * 50))
    assert (len(found), found[-1].code) == (301, "more_faults")


def test_an_id_is_kept_exactly():
    assert read_record(record(deals=[deal(pile(9, 1), None, id="a  b ")])).deals[0].id == "a  b "


@pytest.mark.parametrize(
    ("name", "code"), [("\u200b", "empty_text"), ("a\u202eb", "bad_characters")]
)
def test_a_name_must_be_readable(name, code):
    assert [fault.code for fault in faults(record(sides=[[name], ["Ona"]]))] == [code]
