"""The screens of a club that brings its past results. See screens.py."""

NAMES = ["Aleksanteri Korhonen", "Marja-Liisa Hämäläinen", "Žygimantas", "Konstantinas"]
SHEET = """Kerhon tulokset
Pvm;Pari 1;Pari 2;Tulos
3/2/2024;{0} & {1};{2} & {3};17-9
;{0} & {2};{1} & {3};16-16
4/2/2024;Aleksanteri K. & Päivi;Yrjö & Konstantinass;11-16
;{0} & Päivi;Yrjö & Päivi;16-3
""".format(*NAMES)


def bring(phone, club, text):
    phone.page.goto(club + "import/")
    file = {"name": "results.csv", "mimeType": "text/csv", "buffer": text.encode()}
    phone.page.set_input_files("[name=file]", file)
    send(phone, ".button--main")


def send(phone, selector):
    with phone.page.expect_navigation():
        phone.page.locator(selector).first.click()


def unfold(phone):
    phone.page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")


def moving_in(phone, server):
    page = phone.page
    members = [{"id": number, "name": name} for number, name in enumerate(NAMES, 1)]
    made = server.api("POST", "clubs", {"name": "Koivukylän kasinistit", "members": members})
    club = f"{server.url}/c/{made[1]['key']}/"
    page.goto(club + "import/")
    yield "choosing a file of results"
    bring(phone, club, SHEET)
    yield "day or month"
    send(phone, "[name=columns]")
    yield "the columns of results"
    send(phone, "[name=confirm]")
    send(phone, ".answer")
    yield "a row with no winner"
    page.check("[type=radio][value='1']")
    send(phone, ".button--main")
    yield "a row that is no result"
    send(phone, ".button--main")
    yield "the game of the results"
    send(phone, ".button--main")
    yield "near spellings"
    for question in page.locator("fieldset.asked").all():
        question.locator("input").first.check()
    send(phone, ".button--main")
    yield "what will be added"
    unfold(phone)
    yield "what will be added, unfolded"
    send(phone, "[name=answer-names]")
    yield "who the new names are"
    send(phone, ".button--main")
    send(phone, "[name=add]")
    page.goto(club + "import/")
    page.wait_for_selector(".imports")
    yield "imports that can be undone"
    bring(phone, club, "Winner;Loser\nPäivi;Yrjö")
    yield "results with no date"
    bring(phone, club, "Date;Winner;Loser\n2.3.;Päivi;Yrjö")
    yield "dates with no year"
    bring(phone, club, "Pvm;Pari 1;Pari 2;Tulos\n3.2.2024;{} & {};{} & {};17-9".format(*NAMES))
    page.wait_for_selector("a.button--main")
    yield "nothing new to add"
