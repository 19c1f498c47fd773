"""Entering one of the walk's deals, whatever part of it is on the pad already."""


def mark(phone):
    """What tells the deal on the pad from others: the first side's figure, or its point cards."""
    figure = phone.points_on_pad(0)
    return phone.tokens_on_pad(0) if figure is None else figure


def begin(player, deal):
    """Enough to know the deal by, in the way that the player first thought of."""
    phone, way, pile = player.phone, deal.begun_as, deal.piles[0]
    if way == "typed":
        phone.type_points(deal.points[0])
        return player.look()
    phone.just_points(False)
    phone.check_all(way == "check")
    _enter_pile(player, 0, "whole" if way == "whole" else "eye", pile)
    if way == "counts" and way != deal.way:
        phone.count(spades=pile.spades)
    return player.look()


def finish(player, deal, impossible=False):
    """An impossible deal has one of Aino's point cards in the last pile too."""
    phone = player.phone
    if deal.way == "typed":
        phone.type_points(*deal.points)
        return player.look()
    phone.just_points(False)
    phone.check_all(deal.way == "check")
    for side, pile in enumerate(deal.entered):
        _enter_pile(player, side, deal.way_of(side), pile)
    if deal.way == "eye":
        for what, side in zip(("cards", "spades"), deal.most, strict=True):
            if str(side) not in phone.majority_on_pad(what):
                phone.give_majority(what, side)
    if deal.way == "check":
        card = deal.piles[0].point_cards[0]
        is_in_last_pile = card in phone.tokens_on_pad(len(deal.piles) - 1)
        if is_in_last_pile != impossible:
            phone.tap_tokens(card)
    return player.look()


def _enter_pile(player, side, way, pile):
    phone = player.phone
    phone.turn_to(side)
    player.look()
    phone.whole_pile(way == "whole")
    held = phone.cards_on_pad(side)
    wanted = pile.point_cards + (pile.plain_cards if way == "whole" else ())
    missing = " ".join(card for card in wanted if card not in held)
    if way == "whole":
        phone.tap_cards(missing)
    else:
        phone.tap_tokens(missing)
    if way == "counts":
        phone.count(pile.cards, pile.spades)
