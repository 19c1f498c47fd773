import pytest
from playwright.sync_api import expect

LIST = "Pikkujoulut\nEglė;Šimkutė;Kaunas\nVäinö;Määttä;Espoo\nPäivi;Pöllänen;Turku"


@pytest.mark.parametrize("scripts", [True, False])
def test_the_organiser_chooses_letters_columns_and_rows(new_phone, server, scripts):
    phone, desk = new_phone(java_script_enabled=scripts), server.new_tournament(0)
    page, coming = phone.page, phone.page.get_by_role("region", name="To be added")
    phone.open(desk + "entrants/")
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": LIST.encode("cp1257")}
    page.get_by_label("Or choose a CSV").set_input_files(file)
    phone.press("Check the list")
    phone.press("Windows-1257")
    phone.sees("Which columns hold the names?")
    phone.sees("Letters read as Windows-1257")

    page.get_by_label("Column B").select_option(label="Surname")
    phone.touch(page.get_by_role("checkbox", name="Pikkujoulut"))
    if scripts:
        phone.sees("First on the list: Eglė Šimkutė")
    assert phone.overflow()[0] == 0
    phone.press("Read it this way")
    phone.sees("May be a heading")
    expect(page.get_by_role("checkbox", name="Eglė")).to_be_checked()
    phone.press("Go on with these ticks")

    names = ["Eglė Šimkutė", "Väinö Määttä", "Päivi Pöllänen"]
    phone.sees("Is this right?")
    expect(page.get_by_role("region", name="Left out")).to_contain_text("Pikkujoulut")
    expect(coming.get_by_role("listitem")).to_have_text(names)
    assert server.export(desk)["entrants"] == []
    phone.press("Add these 3 entrants")
    phone.sees("3 entrants added")
    assert [entrant["players"] for entrant in server.export(desk)["entrants"]] == [
        [name] for name in names
    ]
