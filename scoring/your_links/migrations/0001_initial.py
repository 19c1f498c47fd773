import django.utils.timezone
from django.db import migrations, models

import scoring.your_links.models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Handover",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phone", models.CharField(max_length=22, unique=True)),
                (
                    "code",
                    models.CharField(
                        default=scoring.your_links.models.new_code, max_length=12, unique=True
                    ),
                ),
                ("keys", models.JSONField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("taken_by", models.CharField(blank=True, max_length=22)),
            ],
        ),
    ]
