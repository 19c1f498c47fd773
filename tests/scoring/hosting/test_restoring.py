"""What a restored database learns from a later one. test_restore.py runs the command."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client

from scoring.clubs.services import guests, members, setup
from scoring.hosting.restoring import erased_names, replaced_links
from scoring.hosting.restoring.witnessed import read_witnessed
from scoring.matches import services as matches
from scoring.matches.models import Match
from scoring.tournaments.services import deleting, entrants
from scoring.tournaments.services import setup as tournaments
from scoring.web.models import Bookmark, Linked, Role
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import change_names, stored_anywhere

pytestmark = [pytest.mark.sqlite, pytest.mark.usefixtures("db")]


@contextmanager
def left_behind(witness):
    """What is done inside is undone, and `witness` is all that remembers it."""
    with transaction.atomic():
        yield
        witness.extend([replaced_links.read(), read_witnessed()])
        transaction.set_rollback(True)


def learn_from(witness):
    replaced_links.replace_again(replaced_links.read(), witness[0])
    erased_names.erase_again(witness[1])


@contextmanager
def then_restored():
    """Goes back to a backup that was made on entering."""
    with left_behind(witness := []):
        yield
    learn_from(witness)


def all_links():
    models = [model for model in apps.get_models() if issubclass(model, Linked)]
    rows = [row for model in models for row in model.objects.all()]
    return {row.path_for(role) for row in rows for role in row.KEY_FIELDS if row.key_for(role)}


def names(match):
    return [name for (name,) in Match.objects.get(pk=match.pk).sides]


@pytest.fixture
def club():
    return Circle()


def test_every_kind_of_replaced_link_stays_replaced(club):
    match, hall = club.play(1, 2), club.tournament(1, 2)
    hall.next_round()
    tournaments.set_helper_key(hall.tournament, "", wanted=True)
    before = all_links()
    with then_restored():
        matches.replace_key(match)
        hall.post("rounds/1/tables/1/replace/")
        club.post("settings/public-link/", seen=club.club.public_key)
        club.post("settings/secret-link/", member_link="on", organisers_links="on")
        after, bookmarks = all_links(), set(Bookmark.objects.values_list("phone", "key"))
    assert (all_links(), len(before - after)) == (after, 7)
    assert set(Bookmark.objects.values_list("phone", "key")) == bookmarks
    assert club.club.link_replaced
    assert {Client().get(path).status_code for path in before - after} == {404}


def test_a_helpers_link_that_was_made_later_works(club):
    hall = club.tournament(1, 2)
    with then_restored():
        tournaments.set_helper_key(hall.tournament, "", wanted=True)
        made = hall.tournament.helper_key
    assert hall.tournament.helper_key == made


def test_a_helpers_link_that_was_switched_off_stays_off_though_a_copy_has_it(club):
    hall = club.tournament(1, 2)
    with left_behind(copy := []):
        tournaments.set_helper_key(hall.tournament, "", wanted=True)
        with left_behind(present := []):
            tournaments.set_helper_key(hall.tournament, hall.tournament.helper_key, wanted=False)
    learn_from([replaced_links.latest(present[0], copy[0]), None])
    assert hall.tournament.helper_key is None
    learn_from(copy)  # as a second restore would
    assert hall.tournament.helper_key is None


def test_an_older_database_does_not_undo_the_replacements_of_a_newer_backup(club):
    match = club.play(1, 2)
    with left_behind(once := []):
        matches.replace_key(match)
        setup.replace_shared_key(club.club, Role.READER, club.club.public_key)
        with left_behind(twice := []):
            matches.replace_key(Match.objects.get())
            newest = all_links()
        club.score(match, 98, 1)  # the older one has been in use since
    learn_from(twice)
    learn_from(once)
    assert all_links() == newest


def test_a_later_row_with_the_same_id_is_another_thing():
    with left_behind(witness := []):
        other = Circle()
        other.erase(1)
        other.post("settings/secret-link/")
    club = Circle()
    links = all_links()
    learn_from(witness)
    assert (club.pk, all_links(), club.club.roster()[0].name) == (other.pk, links, "Aino")


def test_a_later_member_with_the_same_number_is_another_person(club):
    with left_behind(witness := []):
        club.post("members/", members="Mary")
        club.erase(6)
    club.post("members/", members="Liisa")
    learn_from(witness)
    assert club.club.roster()[5].name == "Liisa"


def test_a_later_member_is_another_person_also_after_another_upgrade(club):
    with left_behind(witness := []):
        club.post("members/", members="Mary")
        club.erase(6)
    witness[1].uuids_made_at -= timedelta(days=1)
    club.post("members/", members="Liisa")
    learn_from(witness)
    assert club.club.roster()[5].name == "Liisa"


def test_a_text_loses_a_name_that_the_club_got_after_the_backup(club):
    hall = club.tournament(1, 2, note="Ring Virtanen on 040 123", place="Mary", name="Spring Cup")
    with then_restored():
        club.post("members/", members="Mary")
        club.post("members/1/rename/", name="Aino Virtanen")
        club.erase(1), club.erase(6)
        type(hall.tournament).objects.update(name="Summer Cup")
    assert stored_anywhere(r"\b(Mary|Virtanen)\b") == []
    assert (hall.tournament.note, hall.tournament.place, hall.tournament.name) == (
        "Ring Former member 1 on 040 123",
        "Former member 6",
        "Spring Cup",
    )


def test_a_name_does_not_return_with_a_match_that_was_deleted(club):
    change_names(club.client, club.play(2, 3), "same", name0="Mary")
    as_a_guest = club.play(1, guests="Mary")
    club.post("members/", members="Mary")
    own = club.play(6, 4)
    with then_restored():
        guests.claim(club.club, 6, "Mary")
        matches.delete_match(own), matches.delete_match(as_a_guest)
        club.erase(6, "erase")
    assert stored_anywhere(r"\bMary\b") == []


def test_an_erased_name_goes_from_every_row_under_the_spelling_that_it_had_then(club):
    match, hall = club.play(1, 2), club.tournament(1, 2, note="Ask Aino", name="Aino Cup")
    hall.post("entrants/2/penalty/", points=1, reason="Shouted at Aino")
    with then_restored():
        club.post("members/1/rename/", name="Liisa")
        club.erase(1)
    assert stored_anywhere(r"\bAino\b") == []
    assert (names(match), hall.tournament.name) == (
        ["Former member 1", "Eero"],
        "Former member 1 Cup",
    )
    assert club.survives_export()


def test_words_that_the_club_kept_are_kept_and_the_others_go():
    club = Circle(["Aino", "Eero", "Ona"])
    hall = club.tournament(1, 2, 3, note="Eero: Ainolle kortit, Ainola", place="Ainola")
    hall.post("entrants/3/penalty/", points=1, reason="Ainola talked")
    with then_restored():
        questions = club.get("members/1/erase/").context["form"].questions
        kept = [q for q in questions if q.words == "Ainola" and "talked" not in q.after]
        club.post("members/1/erase/", **{q.id: "keep" if q in kept else "erase" for q in questions})
        club.erase(2)
    export = hall.export()
    assert export["note"] == "Former member 2: Former member 1 kortit, Ainola"
    assert export["place"] == "Ainola"
    assert export["penalties"][0]["reason"] == "Former member 1 talked"


@pytest.mark.parametrize(("answer", "stays"), [("erase", False), ("keep", True)])
def test_a_namesake_fares_as_the_club_chose(club, answer, stays):
    club.play(1, guests="Mary")
    change_names(club.client, club.play(2, 3), "same", name0="Mary")
    club.post("members/", members="Mary")
    with then_restored():
        club.erase(6, answer)
    assert bool(stored_anywhere(r"\bMary\b")) == stays
    assert club.club.roster()[1].name == "Eero"


def test_a_namesake_in_a_tournament_that_was_deleted_is_spared(club):
    hall = club.tournament(2, 3)
    entrants.enter(hall.tournament, [("Aino Aho",)])
    with then_restored():
        deleting.delete(hall.tournament)
        assert stored_anywhere("Aino Aho") == []
        club.erase(1)
    assert "Player" in stored_anywhere("Aino Aho")


@pytest.mark.parametrize("order", [("Mary", "Mary Lee"), ("Mary Lee", "Mary")])
def test_two_people_of_like_names_each_get_their_own_stand_in(club, order):
    played = {name: club.play(2, guests=name) for name in order}
    matches_of = dict(sorted(played.items()))
    hall = club.tournament(1, 2, note="Mary Lee pays", place="At Mary")
    with then_restored():
        for number, name in enumerate(matches_of, 6):
            club.post("members/", members=name)
            guests.claim(club.club, number, name)
        club.erase(7), club.erase(6)
    assert stored_anywhere(r"\b(Mary|Lee)\b") == []
    assert [names(match)[1] for match in matches_of.values()] == [
        "Former member 6",
        "Former member 7",
    ]
    assert hall.tournament.note == "Former member 7 pays"


def test_a_guest_who_joined_later_is_erased(club):
    match = club.play(1, guests="Mary")
    hall = club.tournament(1, 2, note="Mary has the key")
    with then_restored():
        club.post("members/", members="Maria")
        guests.claim(club.club, 6, "Mary")
        club.erase(6)
    assert stored_anywhere(r"\bMary\b") == []
    assert (names(match), hall.tournament.note) == (
        ["Aino", "Former member 6"],
        "Former member 6 has the key",
    )


def test_a_guest_who_only_changed_seats_with_the_member_is_spared(club):
    match = club.play(1, guests="Mary")
    with then_restored():
        with matches.locked(match) as book:
            seating = book.seating_id
        matches.correct_players(match, seating, ["Mary", "Aino"], [1, 0], 0)
        club.erase(1)
    assert names(match) == ["Former member 1", "Mary"]


@pytest.mark.parametrize(("erased", "spared"), [(1, "Eero"), (2, "Aino")])
def test_a_merge_that_was_undone_spares_the_other_member(club, erased, spared):
    members.merge(club.club, 1, into=2)
    with then_restored():
        members.separate(club.club, 1)
        club.erase(erased)
        roster = club.club.roster()
    assert (club.club.roster(), roster[2 - erased].name) == (roster, spared)


def test_a_match_that_was_in_no_club_yet_loses_the_name(club):
    match = club.play(1, 2)
    with left_behind(witness := []):
        club.erase(1)
    club.club.matches.all().delete()
    club.club.delete()
    learn_from(witness)
    assert names(match) == ["Former member 1", "Eero"]


def test_an_erasure_that_the_backup_has_is_not_made_twice(club):
    club.erase(1)
    lines = club.club.log.count()
    with then_restored():
        pass
    assert club.club.log.count() == lines
