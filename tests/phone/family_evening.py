"""An evening at which a family plays its own game. The site and the pocket edition both host it."""


def score_piles(phone, *piles):
    """On an open pad, pile by pile. The last side gets the rest."""
    for tokens in piles:
        phone.tap_tokens(tokens)
        if len(piles) > 1:
            phone.go_on()
    phone.save()


def play_the_evening(phone):
    phone.open("/?new")
    phone.fill_start_form("kasino", "Aino", "Eero", "Ona", "Jonas")
    phone.open_house_rules()
    phone.type("[name='kasino-worth.10D']", 3)
    phone.type("[name=kasino-target]", 40)
    phone.send_start_form()
    phone.sees("House rules: Ten of diamonds = 3 pts")

    phone.open_pad(1)
    phone.adjust(1, -1)
    phone.sees_in_row(1, "penalty −1")
    score_piles(phone, "10D cards", "AS AH", "spades")
    phone.sees_totals(4, 1, 2, 3)
    phone.sees("incl. −1", within=".deals")

    phone.set_dealer("Aino")
    phone.sees("Aino deals")
    phone.change_players("substitute", leaving="Eero", newcomer="Liisa")
    phone.open_pad(2)
    score_piles(phone, "AS", "10D cards spades", "2S")
    phone.sees_totals(5, 7, 3, 6)

    phone.change_players("leave", leaving="Ona")
    phone.sees_totals(5, 7, 6)
    phone.stop_early("last-deal")
    phone.sees("This is the last deal.")

    phone.correct_deal(1)
    phone.sees_in_row(1, "Eero")
    phone.adjust(1, -1)
    phone.save()
    phone.sees_totals(5, 6, 6)

    phone.open_pad(3)
    phone.tap_tokens("AS")
    phone.go_on()
    phone.tap_tokens("10D cards")
    phone.go_on()
    phone.tap_tokens("spades")
    phone.save()
    phone.sees_winner("Jonas")
    phone.sees("Stopped early")
    phone.sees_totals(12, 10, 6)
    phone.tap(".finish a[href$='/deals/']")
    phone.sees_exactly(".change-line", ["Ona leaves.", "Liisa takes over from Eero."])
