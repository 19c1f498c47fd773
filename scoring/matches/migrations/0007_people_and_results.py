from django.db import migrations, models


def row_id() -> "models.BigAutoField[int, int]":
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [("matches", "0006_plain_names"), ("people", "0001_initial")]

    operations = [
        migrations.AddField("match", "link_replaced", models.BooleanField(default=False)),
        migrations.AddField("match", "online_key", models.CharField(blank=True, max_length=22)),
        migrations.AddField("match", "people_changed_at", models.DateTimeField(null=True)),
        migrations.AddField("match", "played_out", models.BooleanField(default=False)),
        migrations.AddField(
            "entry",
            "corrects",
            models.ForeignKey("matches.entry", models.DO_NOTHING, null=True, related_name="+"),
        ),
        migrations.CreateModel(
            "Seat",
            [
                ("id", row_id()),
                ("name", models.CharField(max_length=60)),
                ("number", models.PositiveSmallIntegerField()),
                ("side", models.PositiveSmallIntegerField()),
                (
                    "match",
                    models.ForeignKey(
                        "matches.match", models.CASCADE, related_name="seats", db_index=False
                    ),
                ),
                ("person", models.ForeignKey("people.person", models.PROTECT, related_name="+")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("match", "number"), name="one_seat")
                ]
            },
        ),
        migrations.CreateModel(
            "Result",
            [
                (
                    "match",
                    models.OneToOneField(
                        "matches.match",
                        models.CASCADE,
                        primary_key=True,
                        related_name="result",
                        serialize=False,
                    ),
                ),
                ("totals", models.JSONField()),
                ("winner", models.PositiveSmallIntegerField(null=True)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("deals", "Deals"),
                            ("paper", "Paper"),
                            ("organiser", "Organiser"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("confirmed", "Confirmed"),
                            ("reopened", "Reopened"),
                        ],
                        max_length=16,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "ChangeMention",
            [
                ("id", row_id()),
                ("name", models.CharField(max_length=60)),
                ("as_spelled", models.BooleanField(default=False)),
                (
                    "line",
                    models.ForeignKey("matches.change", models.CASCADE, related_name="mentions"),
                ),
                ("person", models.ForeignKey("people.person", models.PROTECT, related_name="+")),
            ],
            options={"abstract": False},
        ),
    ]
