"""Gives each club a members' link, each result from paper its day, and open tables numbers."""

from datetime import UTC, time
from typing import Any

from django.db import migrations

from scoring.keys import new_key


def give_keys(apps: Any, schema_editor: Any) -> None:
    clubs = apps.get_model("clubs", "Club")._base_manager.using(schema_editor.connection.alias)
    for pk in list(clubs.values_list("pk", flat=True)):
        clubs.filter(pk=pk).update(member_key=new_key())


def date_paper_results(apps: Any, schema_editor: Any) -> None:
    """Their day was stored as noon UTC, which is the next day in a club east of Australia."""
    matches = apps.get_model("matches", "Match")._base_manager.using(schema_editor.connection.alias)
    from_paper = matches.filter(result__source="paper", in_tournament=False, in_club__finished=True)
    for pk, setup, ended in list(from_paper.values_list("pk", "setup", "in_club__ended")):
        if "date" not in setup and ended.astimezone(UTC).time() == time(12):
            day = ended.astimezone(UTC).date()
            matches.filter(pk=pk).update(setup=setup | {"date": day.isoformat()})


def number_open_tables(apps: Any, schema_editor: Any) -> None:
    """For a club whose evening is under way during the upgrade."""
    database = schema_editor.connection.alias
    clubs = apps.get_model("clubs", "Club")._base_manager.using(database)
    rows = apps.get_model("clubs", "ClubMatch")._base_manager.using(database)
    for club, tonight in list(clubs.values_list("pk", "tonight")):
        unfinished = rows.filter(club=club, evening=tonight.get("number", 0), finished=False)
        for table, pk in enumerate(list(unfinished.order_by("pk").values_list("pk", flat=True)), 1):
            rows.filter(pk=pk).update(table=table)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0006_evenings_and_seasons"), ("matches", "0010_stints")]

    operations = [
        migrations.RunPython(give_keys, migrations.RunPython.noop),
        migrations.RunPython(date_paper_results, migrations.RunPython.noop),
        migrations.RunPython(number_open_tables, migrations.RunPython.noop),
    ]
