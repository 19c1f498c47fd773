"""Changing the players and stopping, as a page does it."""

import re

from tests.scoring.helpers import book_of


def preview_change(client, match, way, /, **fields):
    sent = {"was": book_of(match).seating_id, **fields}
    return client.post(f"/m/{match.key}/change/{way}/", sent, follow=True), sent


def confirm_change(client, match, way, page, sent, totals=()):
    """With the totals that the page offers, or else those given, in the page's order."""
    offered = re.findall(r'name="(total-[\w-]+)" value="(-?\d+)"', page.text)
    agreed = dict(offered) | dict(zip((name for name, _ in offered), totals, strict=False))
    go_ahead = re.search(r'name="go_ahead" value="(\d+)"', page.text)[1]
    path = f"/m/{match.key}/change/{way}/"
    return client.post(path, sent | agreed | {"go_ahead": go_ahead}, follow=True)


def change(client, match, way, /, totals=(), **fields):
    page, sent = preview_change(client, match, way, **fields)
    return confirm_change(client, match, way, page, sent, totals)


def stop(client, match, how, seen=None):
    seen = book_of(match).revision if seen is None else seen
    return client.post(f"/m/{match.key}/stop/{how}/", {"seen": seen}, follow=True)


def typed_fields(match, *points, number=None):
    """For the players of the next deal, or of deal `number`."""
    book = book_of(match)
    stint = book.at(number) if number else book
    fields = {f"typed-{id_}": one for id_, one in zip(stint.side_ids, points, strict=True)}
    return {"way": "typed", "stint": stint.stint, "seen": book.revision, **fields}


def enter(client, match, *points):
    book = book_of(match)
    fields = typed_fields(match, *points) | {"token": f"deal-{book.revision}"}
    return client.post(f"/m/{match.key}/deals/{book.next_number}/save/", fields, follow=True)


def correct(client, match, number, *points):
    book = book_of(match)
    fields = typed_fields(match, *points, number=number)
    fields |= {"token": f"correction-{book.revision}", "replaces": book.entries[number - 1].pk}
    return client.post(f"/m/{match.key}/deals/{number}/save/", fields, follow=True)
