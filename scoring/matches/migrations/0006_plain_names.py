from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0005_player_ids")]

    operations = [
        migrations.RenameField("match", "started_by", "idempotency_key"),
        migrations.RenameField("match", "refereed", "in_tournament"),
    ]
