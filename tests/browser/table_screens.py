"""The screens of the people at a table, for the tests that visit them all. See screens.py."""

from random import Random

from referee import read_record
from referee.formats.deals import write_deal
from referee.simulation import simulate_deal
from tests.records import CARDS_TIED, TEN_NIL, THREE_SEVEN, claim, deal, pile, record

LONG_NAMES = [["Aleksanteri", "Žygimantas"], ["Marja-Liisa", "Konstantinas"]]
FOUR = [[name] for pair in LONG_NAMES for name in pair]


def starting(phone, server):
    phone.open()
    yield "first visit"
    phone.tap("[value=kasino]", "[value=pairs]")
    phone.open_house_rules()
    yield "start, unfolded"
    phone.send_start_form()
    phone.wait_for(".errorlist")
    yield "start, refused"
    phone.open()
    phone.tap("[value=kasino]", ".start__many summary", "[value=three-pairs]")
    yield "start, three pairs"
    phone.choose_game("cassino")
    phone.tap("[name=line_up][value='2']")
    yield "start, another game"
    phone.open_match(server.new_match(record(deals=[TEN_NIL] * 2, sides=LONG_NAMES, ties="drop")))
    phone.open()
    yield "home after a match"
    phone.open_match(server.new_match(record(deals=[{"points": [1, 2, 3, 4]}], sides=FOUR)))
    phone.open()
    yield "home, to carry on"
    phone.tap(".top .popover summary[aria-label]")
    yield "the home page's menu"
    for path in ("/matches/", "/import/", "/privacy/", "/nowhere", "/offline/"):
        phone.open(path)
        yield path


def reading(phone, server):
    four = deal(pile(13, 4, "AS"), pile(13, 4, "10D"), pile(13, 3, "2S"), None, sweeps=[0, 3])
    links = server.new_match(record(deals=[four, claim(1, 4, 1), four], sides=FOUR))
    phone.open_match(links)
    yield "scoreboard of four"
    phone.correct_deal(1)
    yield "a correction"
    phone.tap_tokens("AS")
    yield "who has this card"
    phone.open_match(links)
    phone.open_menu()
    yield "a match's menu"
    phone.open_match(server.new_match(record(deals=[{"points": [2, 17, 3, 9]}], sides=FOUR)))
    phone.reload()
    yield "finish of four"
    deals = [TEN_NIL, THREE_SEVEN, THREE_SEVEN | {"sweeps": [1, 1]}, CARDS_TIED]
    links = server.new_match(record(deals=deals, sides=LONG_NAMES))
    for path in ("", "deals/", "deals/3/", "players/", "rules/", "print/", "delete/", "deals/4/"):
        phone.open_match(links, path)
        yield f"finished match /{path}"
    phone.remove_open_deal()
    phone.wait_for(".finish")
    yield "a finish with a message"
    phone.open_match(server.new_match(record("karusele", [TEN_NIL] * 5, sides=LONG_NAMES)))
    phone.reload()
    yield "scoreboard of pairs"
    phone.open_match(links, "history/")
    yield "history"


def entering(phone, server):
    links = server.new_match(record("karusele", sides=LONG_NAMES))
    phone.open_match(links, "deals/1/enter/")
    yield "a blank pad"
    phone.save()
    yield "nothing is tapped"
    phone.go_on()
    phone.tap_tokens("J20 AH 10D cards")
    yield "two pairs"
    phone.tap(".top .popover summary")
    yield "other ways"
    phone.tap(".popover [data-do=count][value=spades]")
    phone.key_in(0, 8)
    yield "counting between two"
    phone.go_on()
    server.api("PUT", f"matches/{links['key']}/deals/1", TEN_NIL)
    phone.save()
    phone.wait_for(".breakdown")
    yield "two versions"

    links = server.new_match(record(sides=FOUR, last_capture_point=True))
    phone.open_match(links, "deals/1/enter/")
    phone.tap_tokens("AS 10D")
    phone.add_sweep(0)
    phone.go_on()
    phone.tap_tokens("AH cards last")
    yield "the second of four piles"
    phone.go_on()
    phone.whole_pile()
    phone.list_cards("5H 2S")
    yield "a whole pile"
    phone.go_on()
    yield "the rest"
    phone.go_on()
    yield "who has the most"
    phone.tap("[data-do=tie]")
    phone.tap_side(0)
    phone.tap_side(3)
    yield "who tied"
    phone.from_pad_menu("[data-do=count][value=spades]")
    phone.key_in(0, 4)
    phone.key_in(1, 5)
    yield "counting among four"
    phone.go_on()
    yield "the whole deal"
    phone.open_match(links, "deals/1/claim/")
    phone.enter_pile(12, 3, "10D")
    phone.wait_for(".status__verdict")
    yield "a claim"


def playing_their_own_game(phone, server):
    phone.open("/rules/agree/?game=karusele&worth.J20=12&sweeps=count")
    yield "own points in Karuselė"
    phone.open("/rules/agree/?game=kasino&worth.aces=2&builds=true")
    yield "own points in Kasino"
    tied = deal(pile(13, 4, "AS"), pile(13, 4, "10D"), pile(13, 3, "2S"), None)
    deals = [tied | {"adjust": [0, -1, 0, 2]}]
    links = server.new_match(record(deals=deals, sides=FOUR, worth={"10D": 3}, target=40))
    for path in ("deals/1/", "deals/1/adjust/", "dealer/", "date/", "change/", "change/join/"):
        phone.open_match(links, path)
        yield f"own game /{path}"
    phone.open_match(links, "change/regroup/")
    phone.tap("[name=way]")
    yield "who plays with whom"
    phone.tap(".dock .button--main")
    phone.wait_for("[name=go_ahead]")
    yield "what two pairs would mean"
    phone.open_match(links, "change/substitute/")
    phone.tap(".dock .button--main")
    phone.wait_for(".errorlist")
    yield "a substitute, refused"
    phone.open_match(links)
    phone.change_players("leave", leaving="Žygimantas")
    phone.open_pad()
    phone.from_pad_menu("[data-do=adjust]")
    phone.step_by(2, -2)
    yield "a penalty on the pad"
    phone.go_on()
    for tokens in ("AS 10D cards", "2S spades"):
        phone.tap_tokens(tokens)
        phone.go_on()
    yield "a pad with a penalty"
    phone.save()
    phone.wait_for(".change-line")
    phone.change_players("substitute", leaving="Konstantinas", newcomer="Anna-Kaarina")
    yield "a sheet with changes of players"
    for path in ("stop/", "print/", "history/", "deals/", "more/"):
        phone.open_match(links, path)
        yield f"changed players /{path}"
    phone.open_match(links)
    phone.stop_early("put-away")
    phone.wait_for("[formaction$='/resume/']")
    yield "put away"
    phone.tap("[formaction$='/resume/']")
    phone.wait_for("a.dealer")
    phone.stop_early("here")
    phone.wait_for(".finish")
    yield "stopped early"

    links = server.new_match(record(deals=[{"points": [5, 5]}], sides=LONG_NAMES))
    phone.open_match(links, "stop/")
    yield "level leaders"
    phone.open_match(links, "deals/2/enter/")
    phone.tap_tokens("AS cards")
    other = phone.new_tab()
    phone.open_match(links)
    phone.change_players("substitute", leaving="Konstantinas", newcomer="Anna-Kaarina")
    phone.switch_to(other)
    phone.save()
    phone.wait_for("#conflict")
    yield "who played this deal"


def without_scripts(phone, server):
    links = server.new_match(record(sides=FOUR[:3]))
    phone.open_match(links, "deals/1/enter/?plain=on")
    phone.tap("[name=pile0-points][value=AS]", "[name=most-cards]", "[name=most-spades]")
    yield "the plain pad"
    phone.tap(".button--main")
    phone.wait_for(".breakdown")
    yield "its points"
    for way in ("whole", "typed"):
        phone.open_match(links, f"deals/1/enter/?plain=on&way={way}")
        yield f"the plain pad: {way}"


def pencil(phone, server):
    typed = {"points": [-4, 9], "carry": {"cards": 1}, "at": "2026-12-24T18:20:00Z"}
    rules = {"last_capture_point": True, "sweeps_stop_at": 10}
    begun = record(
        deals=[typed, TEN_NIL | {"last_capture": 0}], sides=LONG_NAMES, target=50, **rules
    )
    links = server.new_match(begun | {"start_totals": [-5, 3]})
    for path in ("print/", "totals/"):
        phone.open_match(links, path)
        yield f"begun on paper /{path}"
    phone.type("[name=start1]", 0)
    phone.tap(".button--main")
    phone.wait_for("[name=go_ahead]")
    yield "what a change would do"
    phone.tap("[name=go_ahead]")
    phone.wait_for_spare_pad()
    yield "sweeps that were never asked for"
    phone.open_match(links, "deals/3/enter/")
    phone.tap_tokens("AS cards last")
    phone.add_sweep(1)
    yield "with the last capture"
    phone.type_points(4, 3)
    phone.wait_for(".status__warning")
    yield "typed points"
    phone.go_offline()
    phone.save()
    phone.open_pad()
    phone.tap_tokens("AS")
    phone.leave_pad()
    phone.wait_for(".totals--unsaved")
    yield "deals that wait"
    server.api("PUT", f"matches/{links['key']}/deals/3", {"points": [1, 1]})
    phone.go_online()
    phone.wait_for("#enter")
    phone.wait_for("[data-state=conflict]")
    yield "a deal in conflict"


def large_tables(phone, server):
    six = record(sides=[*FOUR, ["Ona"], ["Sven"]], packs=2, last_capture_point=True)
    played = simulate_deal(read_record(six).rules, 6, 6, 1, Random(1))
    links = server.new_match(six | {"deals": [write_deal(played)]})
    for path in ("", "print/", "players/", "deals/2/together/"):
        phone.open_match(links, path)
        yield f"six sides /{path}"
    phone.open_match(links, "deals/2/enter/")
    phone.tap_tokens("AS cards")
    phone.go_on()
    yield "a pad for six"
    phone.type_points(1, 2)
    yield "typing for six"
    phone.open_match(server.new_match(record(sides=LONG_NAMES, packs=2)), "deals/1/enter/")
    phone.tap_tokens("AS 10D cards")
    yield "twins"
    phone.whole_pile()
    phone.list_cards("5H 5H KD")
    yield "a whole pile of two packs"


def sharing(phone, server):
    links = server.new_match(record(sides=FOUR[:3]))
    phone.open_match(links, "share/")
    phone.tap("main summary")
    yield "other phones"
    phone.open_match(links, "deals/1/together/")
    yield "nobody has handed in"
    for side in (0, 1):
        phone.open_own_pile(side)
        phone.enter_pile(18, 4, "AS")
        yield f"own pile {side}"
        phone.save()
        phone.wait_for("#own-2")
    yield "piles that disagree"
    phone.open_own_pile(1)
    phone.tap_tokens("AS")
    phone.save()
    phone.open_own_pile(2)
    phone.sees_tokens("AH AD AC 2S 10D")
    yield "what the others leave"
    phone.open_match(links)
    yield "scoreboard while piles come in"
    phone.tap("#enter")
    phone.wait_for("#save")
    yield "ready to save"


TABLE_TOURS = [
    starting,
    reading,
    entering,
    playing_their_own_game,
    without_scripts,
    pencil,
    large_tables,
    sharing,
]
