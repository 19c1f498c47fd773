import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import scoring.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matches", "0005_player_ids"),
        ("tournaments", "0005_club_events"),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=scoring.keys.new_key, max_length=22, unique=True)),
                (
                    "public_key",
                    models.CharField(default=scoring.keys.new_key, max_length=22, unique=True),
                ),
                (
                    "started_by",
                    models.CharField(default=scoring.keys.new_key, max_length=32, unique=True),
                ),
                ("name", models.CharField(max_length=60)),
                ("house_rules", models.JSONField(default=list)),
                ("season_starts", models.PositiveSmallIntegerField(default=1)),
                ("tonight", models.JSONField(default=dict)),
                ("gathered_at", models.DateTimeField(null=True)),
                ("revision", models.PositiveIntegerField(default=1)),
                ("rewritten", models.PositiveIntegerField(default=0)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("hidden", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="ClubTournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entered", models.JSONField(default=dict)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournaments",
                        to="clubs.club",
                    ),
                ),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="in_club",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ClubMatch",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="in_club",
                        serialize=False,
                        to="matches.match",
                    ),
                ),
                ("players", models.JSONField()),
                ("names", models.JSONField()),
                ("result", models.JSONField(null=True)),
                ("evening", models.PositiveIntegerField(null=True)),
                ("aside", models.JSONField(default=list)),
                ("ended", models.DateTimeField(null=True)),
                ("finished", models.BooleanField(default=False)),
                ("outcome", models.JSONField(default=dict)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="clubs.club",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["club", "revision"], name="clubs_clubm_club_id_8f04c4_idx"
                    ),
                    models.Index(
                        fields=["club", "finished"], name="clubs_clubm_club_id_e2c4c3_idx"
                    ),
                    models.Index(fields=["club", "evening"], name="clubs_clubm_club_id_e8e64a_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Keeper",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phone", models.CharField(max_length=22)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keepers",
                        to="clubs.club",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("phone", "club"), name="one_keeper")
                ],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=60)),
                ("retired", models.BooleanField(default=False)),
                ("merged_into", models.PositiveIntegerField(null=True)),
                ("aliases", models.JSONField(default=list)),
                ("erased", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="clubs.club",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "number"), name="one_member")
                ],
            },
        ),
    ]
