from django.db import migrations, models

import scoring.keys


class Migration(migrations.Migration):
    dependencies = [("clubs", "0007_fill_keys_and_days")]

    operations = [
        migrations.AlterField(
            "club",
            "member_key",
            models.CharField(default=scoring.keys.new_key, max_length=22, unique=True),
        ),
    ]
