import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0003_deal_times")]

    operations = [
        migrations.RemoveConstraint("Share", "one_share"),
        migrations.RenameModel("Share", "OwnPile"),
        migrations.AlterField(
            "OwnPile",
            "match",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="own_piles",
                to="matches.match",
            ),
        ),
        migrations.AddConstraint(
            "OwnPile", models.UniqueConstraint(fields=("match", "side_id"), name="one_own_pile")
        ),
        migrations.RenameField("Receipt", "share", "own_pile"),
    ]
