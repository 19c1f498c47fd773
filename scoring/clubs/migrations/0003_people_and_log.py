import django.utils.timezone
from django.db import migrations, models


def row_id() -> "models.BigAutoField[int, int]":
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_plain_names"), ("tournaments", "0009_drop_copies")]

    operations = [
        migrations.AddField("club", "link_replaced", models.BooleanField(default=False)),
        migrations.AddField("club", "match_removed_at", models.DateTimeField(null=True)),
        migrations.AlterField(
            "club", "hidden", models.BooleanField(db_default=False, default=False)
        ),
        migrations.AddField(
            "member",
            "person",
            models.OneToOneField("people.person", models.PROTECT, null=True, related_name="member"),
        ),
        migrations.AddField(
            "clubmatch",
            "tournament",
            models.ForeignKey("clubs.clubtournament", models.CASCADE, null=True, related_name="+"),
        ),
        migrations.AddField("clubmatch", "highlights", models.JSONField(default=list)),
        migrations.AddField("clubmatch", "counted_at", models.DateTimeField(null=True)),
        migrations.CreateModel(
            "LogLine",
            [
                ("id", row_id()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("kind", models.CharField(max_length=40)),
                ("details", models.JSONField(default=dict)),
                ("club", models.ForeignKey("clubs.club", models.CASCADE, related_name="log")),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            "LogMention",
            [
                ("id", row_id()),
                ("name", models.CharField(max_length=60)),
                ("as_spelled", models.BooleanField(default=False)),
                (
                    "line",
                    models.ForeignKey("clubs.logline", models.CASCADE, related_name="mentions"),
                ),
                ("person", models.ForeignKey("people.person", models.PROTECT, related_name="+")),
            ],
            options={"abstract": False},
        ),
    ]
