import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0005_drop_copies")]

    operations = [
        migrations.AddField("club", "member_key", models.CharField(max_length=22, null=True)),
        migrations.AddField("club", "time_zone", models.CharField(blank=True, max_length=64)),
        migrations.AddField("club", "best_evenings", models.JSONField(default=dict)),
        migrations.AddField("club", "evening_ended_at", models.DateTimeField(null=True)),
        migrations.AddField(
            "clubmatch", "former_tournament", models.PositiveIntegerField(null=True)
        ),
        migrations.AddField("clubmatch", "table", models.PositiveSmallIntegerField(null=True)),
        migrations.CreateModel(
            name="Guest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guests",
                        to="clubs.club",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="people.person",
                    ),
                ),
            ],
        ),
    ]
