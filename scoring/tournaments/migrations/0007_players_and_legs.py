from django.db import migrations, models


def row_id() -> "models.BigAutoField[int, int]":
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_plain_names"), ("matches", "0007_people_and_results")]

    operations = [
        migrations.AddField("tournament", "link_replaced", models.BooleanField(default=False)),
        migrations.AddField("tournament", "draw_revision", models.PositiveIntegerField(default=0)),
        migrations.AddField("tournament", "draw_dropped", models.BooleanField(default=False)),
        migrations.AddField("round", "swapped", models.BooleanField(default=False)),
        migrations.RenameField("entrant", "players", "names"),
        migrations.AddField(
            "entrant",
            "pair",
            models.ForeignKey("tournaments.entrant", models.CASCADE, null=True, related_name="+"),
        ),
        migrations.RemoveConstraint("entrant", "one_entrant"),
        migrations.AddConstraint(
            "entrant",
            models.UniqueConstraint(
                condition=models.Q(("pair", None)),
                fields=("tournament", "number"),
                name="one_entrant",
            ),
        ),
        migrations.RenameField("penalty", "given_by", "idempotency_key"),
        migrations.AddField(
            "penalty",
            "single",
            models.ForeignKey("tournaments.entrant", models.SET_NULL, null=True, related_name="+"),
        ),
        migrations.CreateModel(
            "Player",
            [
                ("id", row_id()),
                ("name", models.CharField(max_length=60)),
                ("position", models.PositiveSmallIntegerField()),
                ("until", models.PositiveSmallIntegerField(null=True)),
                (
                    "entrant",
                    models.ForeignKey(
                        "tournaments.entrant", models.CASCADE, related_name="players"
                    ),
                ),
                ("person", models.ForeignKey("people.person", models.PROTECT, related_name="+")),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            "Leg",
            [
                ("id", row_id()),
                ("index", models.PositiveSmallIntegerField(default=0)),
                ("absent", models.JSONField(default=list)),
                ("decides_table", models.BooleanField(default=False)),
                ("same_phone", models.BooleanField(default=False)),
                ("call", models.CharField(blank=True, max_length=16)),
                ("call_note", models.CharField(blank=True, max_length=200)),
                (
                    "match",
                    models.OneToOneField("matches.match", models.CASCADE, related_name="leg"),
                ),
                (
                    "table",
                    models.ForeignKey(
                        "tournaments.table", models.CASCADE, related_name="legs", db_index=False
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "index"), name="one_leg_an_index")
                ]
            },
        ),
        migrations.CreateModel(
            "LogMention",
            [
                ("id", row_id()),
                ("name", models.CharField(max_length=60)),
                ("as_spelled", models.BooleanField(default=False)),
                (
                    "line",
                    models.ForeignKey(
                        "tournaments.logline", models.CASCADE, related_name="mentions"
                    ),
                ),
                ("person", models.ForeignKey("people.person", models.PROTECT, related_name="+")),
            ],
            options={"abstract": False},
        ),
    ]
