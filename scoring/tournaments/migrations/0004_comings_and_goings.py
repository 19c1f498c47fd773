from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_settings"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="fixed_table",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="sits_out",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="entrant",
            name="struck_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="plan",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="table",
            name="same_phone",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="play_offs",
            field=models.JSONField(default=list),
        ),
    ]
