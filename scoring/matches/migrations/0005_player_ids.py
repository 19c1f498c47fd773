from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0004_own_piles"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="player_ids",
            field=models.JSONField(default=list),
        ),
    ]
