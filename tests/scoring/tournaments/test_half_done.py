"""An import or a deletion takes many transactions, and nobody may see it half done."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from referee.formats.tournaments import read_export
from scoring.matches.models import Match
from scoring.tournaments.models import Tournament
from scoring.tournaments.services import deleting, importing, tables
from tests.tournaments import played_export

EXPORT = read_export(json.loads(played_export(4, rounds=3, deals=1)))


def after_each_round(monkeypatch, look):
    store = tables.store
    monkeypatch.setattr(tables, "store", lambda laid: (store(laid), look()))


def test_an_import_shows_only_once_it_is_whole(client, monkeypatch):
    seen = []

    def look():
        row = Tournament.stored.get()
        seen.extend(client.get(f"/t/{key}/").status_code for key in (row.key, row.public_key))

    after_each_round(monkeypatch, look)
    importing.restore(EXPORT)
    look()
    assert seen == [404] * 6 + [200] * 2


def test_an_import_that_fails_leaves_nothing(monkeypatch):
    monkeypatch.setattr("scoring.web.locking.TURN_SECONDS", 0)
    after_each_round(monkeypatch, lambda: 1 / (6 - Match.objects.count()))
    with pytest.raises(ZeroDivisionError):
        importing.restore(EXPORT)
    assert (Tournament.stored.count(), Match.objects.count()) == (0, 0)


def test_what_a_crash_left_is_cleared_once_it_has_lain_still():
    whole, crashed, under_way = (importing.restore(EXPORT) for _ in range(3))
    Tournament.stored.exclude(pk=whole.pk).update(hidden=True)
    long_ago = timezone.now() - timedelta(hours=1)
    Tournament.stored.filter(pk__in=[whole.pk, crashed.pk]).update(changed_at=long_ago)
    deleting.HIDDEN.clear_abandoned()
    assert (set(Tournament.stored.all()), Match.objects.count()) == ({whole, under_way}, 12)


def test_a_repeat_finds_the_first_import():
    assert importing.restore(EXPORT, "once") == importing.restore(EXPORT, "once")
    assert Tournament.stored.count() == 1
