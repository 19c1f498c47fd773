from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def note_present_versions(apps: Any, schema_editor: object) -> None:
    versions = apps.get_model("pocket", "FollowedVersion").objects
    for deal in apps.get_model("disputes", "FollowedDeal").objects.all():
        versions.create(match_id=deal.match_id, version=deal.version)


class Migration(migrations.Migration):
    initial = True

    dependencies = [("disputes", "0003_undone_and_mends"), ("matches", "0011_earlier_wins")]

    operations = [
        migrations.CreateModel(
            name="FollowedVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.CharField(max_length=22)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("match", "version"), name="one_version")
                ]
            },
        ),
        migrations.RunPython(note_present_versions),
    ]
