"""A phone's links go to another by code, by file or one at a time, with the rights they had."""

import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.test import Client

from scoring.matches import services
from scoring.your_links import forms
from scoring.your_links.models import Handover
from tests.records import TEN_NIL
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import stored, text_of
from tests.scoring.tournaments.hall import Hall

NO_SUCH_CODE = "That code is mistyped, used or expired"


def phone_with(*paths):
    phone = Client()
    for path in ("/", *paths):
        assert phone.get(path).status_code == 200
    return phone


def saved_file(phone):
    return phone.get("/links/links.txt").content


def links_on(phone):
    """For each thing, the one that allows most."""
    return set(re.findall(r"^http://testserver(/[mtc]/\w+/)", saved_file(phone).decode(), re.M))


def code_from(phone):
    return phone.post("/links/code/", follow=True).context["handover"].code


def use(phone, code):
    return text_of(phone.post(f"/links/use/?code={code}", follow=True))


def bring_file(phone, content):
    file = SimpleUploadedFile("links.txt", content)
    return text_of(phone.post("/links/bring/file/", {"file": file}, follow=True))


WAYS = {
    "code": lambda old: (code_from(old), use),
    "file": lambda old: (saved_file(old), bring_file),
}


@pytest.mark.parametrize("way", WAYS)
def test_each_link_arrives_with_the_rights_that_it_had(way):
    kept, joined, watched = Circle(), Circle(), Circle()
    organised, helped, followed = Hall(), Hall().helper(), Hall()
    paths = {
        *(kept.path, f"/c/{joined.club.member_key}/", watched.public),
        *(organised.path, helped.path, followed.public),
        *(f"/m/{stored().key}/", f"/m/{stored().watch_key}/"),
    }
    old, new = phone_with(*paths), phone_with()
    carried, bring = WAYS[way](old)
    assert "Now on this phone: 3 clubs, 3 tournaments and 2 matches." in bring(new, carried)
    assert links_on(new) == links_on(old) == paths

    def on_the_home_page(phone):
        return set(re.findall(r'href="(/[mtc]/\w+/)"', phone.get("/").text))

    assert on_the_home_page(new) == on_the_home_page(old) >= {kept.path, helped.path}


@pytest.mark.parametrize("way", WAYS)
def test_a_link_that_is_replaced_meanwhile_stays_dead_and_does_not_lead_to_the_new_one(way):
    match, other, hall = stored(), stored(), Hall()
    old, new = phone_with(f"/m/{match.key}/", f"/m/{other.key}/", hall.path), phone_with()
    carried, bring = WAYS[way](old)
    old.post(f"/m/{match.key}/share/replace/")
    old.post(f"{hall.path}links/replace/")
    replacements = {f"/m/{type(match).objects.get(pk=match.pk).key}/", f"/t/{hall.tournament.key}/"}
    assert replacements <= links_on(old)
    said = bring(new, carried)
    assert links_on(new) == {f"/m/{match.watch_key}/", f"/m/{other.key}/"}
    assert "2 links no longer work" in said


def test_the_old_phone_is_not_told_that_a_code_with_only_dead_links_has_arrived():
    hall = Hall()
    old = phone_with(hall.path)
    code = code_from(old)
    hall.post("links/replace/")
    assert "leads to nothing here" in use(phone_with(), code)
    assert old.get(f"/links/code/pulse/?code={code}").status_code == 204


def test_the_page_lists_a_tournament_that_the_home_page_does_not():
    hall = Hall()
    assert f'href="{hall.public}"' in phone_with(hall.public).get("/links/").text


def test_a_name_in_the_file_is_not_taken_for_a_link():
    other, own = Circle(), Circle()
    type(own.club).objects.filter(pk=own.pk).update(name=f"x {other.path.upper()}")
    new = phone_with()
    bring_file(new, saved_file(phone_with(own.public)))
    assert links_on(new) == {own.public}


def test_a_code_works_for_one_phone_and_only_once_its_button_is_pressed():
    old, first, second = phone_with(f"/m/{stored().key}/"), phone_with(), phone_with()
    code = code_from(old)
    assert "1 match" in text_of(second.get(f"/links/use/?code={code}"))
    assert old.get(f"/links/code/pulse/?code={code}").status_code == 204
    assert "this phone's own code" in use(old, code)
    for _ in range(2):  # the first reply may be lost
        assert "Now on this phone: 1 match" in use(first, code)
    assert NO_SUCH_CODE in use(second, code)
    assert not links_on(second)
    assert "The other phone has your links" in old.get(f"/links/code/pulse/?code={code}").text


@pytest.mark.parametrize(("minutes", "works"), [(9, True), (10, False)])
def test_a_code_expires(minutes, works):
    old, new = phone_with(f"/m/{stored().key}/"), phone_with()
    code = code_from(old)
    Handover.objects.update(made_at=F("made_at") - timedelta(minutes=minutes))
    assert ("The code has expired" in old.get("/links/code/").text) is not works
    assert (NO_SUCH_CODE in use(new, code)) is not works
    assert bool(links_on(new)) is works


def test_a_new_code_ends_the_one_before():
    old = phone_with(f"/m/{stored().key}/")
    first, _ = code_from(old), code_from(old)
    assert NO_SUCH_CODE in use(phone_with(), first)


def test_a_code_or_a_link_may_be_typed_as_people_type():
    match = stored()
    code = code_from(phone_with(f"/m/{match.key}/"))
    to_the_code, to_the_match = f"/links/use/?code={code}", f"/m/{match.key}/"
    typed = {
        f" {code[:4].upper()} {code[4:8]}-{code[8:]} ": to_the_code,
        f"http://192.168.1.7:8000{to_the_code}": to_the_code,
        f"Come and score: https://old.example{to_the_match}deals/2/enter/.": to_the_match,
        f"{match.key[:11].upper()} {match.key[11:]}": to_the_match,
    }
    for text, address in typed.items():
        assert phone_with().post("/links/bring/", {"text": text}).url == address
    refused = {
        "hello": "neither a code",
        "z" * 12: NO_SUCH_CODE,
        f"/m/{'z' * 22}/": "leads to nothing here",
    }
    for text, cause in refused.items():
        assert cause in text_of(phone_with().post("/links/bring/", {"text": text}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1257"])
def test_the_file_may_have_been_saved_again(encoding):
    match = stored(sides=[["Eglė"], ["Väinö"]])
    text = saved_file(phone_with(f"/m/{match.key}/")).decode("utf-8-sig")
    assert "Eglė – Väinö" in text
    again = text.upper().replace("\n", "\r\n").encode(encoding)
    assert "Now on this phone: 1 match" in bring_file(phone_with(), again)


def test_a_wrong_file_is_named(monkeypatch):
    assert "has no links in it" in bring_file(phone_with(), bytes(range(256)))
    monkeypatch.setattr(forms, "MOST_LINKS", 1)
    two = f"/m/{'a' * 22}/ /m/{'b' * 22}/".encode()
    assert "more than 1 links" in bring_file(phone_with(), two)


def test_only_an_empty_home_page_offers_to_bring_links():
    assert "Bring your links" in phone_with().get("/").text
    assert "Bring your links" not in phone_with(f"/m/{stored().key}/").get("/").text
    assert phone_with().get("/links/").url == "/links/bring/"


def test_a_match_leads_to_the_earlier_ones_of_its_run_with_no_more_rights():
    first = stored(deals=[TEN_NIL] * 2)
    second = services.start_rematch(first)
    assert "earlier matches" not in phone_with().get(f"/m/{first.key}/more/").text
    assert "earlier matches" in phone_with().get(f"/m/{second.key}/more/").text
    to_a_stranger = phone_with().get(f"/m/{second.key}/earlier/").text
    assert f"/m/{first.watch_key}/" in to_a_stranger
    assert first.key not in to_a_stranger
    assert first.key in phone_with(f"/m/{first.key}/").get(f"/m/{second.key}/earlier/").text
    assert "earlier matches" not in phone_with().get(f"/m/{second.watch_key}/more/").text
    assert phone_with().get(f"/m/{second.watch_key}/earlier/").status_code == 403


def test_the_sheet_has_every_link_and_a_qr_code_for_the_latest_match_of_a_run():
    first, club = stored(deals=[TEN_NIL] * 2), Circle()
    paths = [club.path, f"/m/{services.start_rematch(first).key}/", f"/m/{first.key}/"]
    sheet = phone_with(*paths).get("/links/sheet/")
    assert [
        link.address.removeprefix("http://testserver") for link in sheet.context["cards"]
    ] == paths[:2]
    assert all(path in sheet.text for path in paths)


def test_an_icon_opens_the_club_or_desk_that_it_was_added_from():
    club, hall = Circle(), Hall()
    members = f"/c/{club.club.member_key}/"
    for path in (club.path, members, club.public, hall.path, hall.helper().path, hall.public):
        for page in ("", "more/"):
            address = re.search(r'rel="manifest" href="(.+?)"', Client().get(path + page).text)[1]
            manifest = Client().get(address).json()
            assert (manifest["start_url"], manifest["scope"]) == (f"{path}?icon", "/")
        assert Client().get(manifest["start_url"]).status_code == 200
    hall.post("links/replace/")
    dead = hall.client.get(f"{hall.path}?icon", follow=True)
    assert "The link behind this icon no longer works" in dead.text
    assert hall.tournament.key in dead.text
