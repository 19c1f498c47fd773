import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.records import TEN_NIL
from tests.scoring.helpers import stored, text_of
from tests.scoring.tournaments.hall import Hall

both_forms = pytest.mark.parametrize("form", ["/import/", "/tournaments/import/"])
WHERE = ("JSON record: “Download the record”", "JSON export: “Download the whole tournament”")


def send(client, form, name, content):
    return client.post(form, {"file": SimpleUploadedFile(name, content)})


@both_forms
@pytest.mark.parametrize("name", ["sheet.csv", "standings.csv", "results.csv", "tournament.xlsx"])
def test_a_sheet_is_answered_with_where_the_json_is(client, form, name):
    owner = f"/m/{stored(deals=[TEN_NIL]).key}/" if name == "sheet.csv" else Hall().path
    content = client.get(owner + name).content
    page = text_of(send(client, form, name.upper(), content))
    assert "A spreadsheet holds only the scores" in page
    assert "valid JSON" not in page
    renamed = text_of(send(client, form, "renamed.json", content))
    assert all(where in page and where in renamed for where in WHERE)


@both_forms
def test_json_with_a_mistake_gets_only_its_fault(client, form):
    response = send(client, form, "record.json", b"{}")
    assert response.status_code == 400
    assert "Download" not in text_of(response)


def test_a_record_is_imported_whatever_its_name(client):
    content = client.get(f"/m/{stored().key}/record.json").content
    assert send(client, "/import/", "record.csv", content).status_code == 302
