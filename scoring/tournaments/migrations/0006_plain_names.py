from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_club_events")]

    operations = [migrations.RenameField("tournament", "started_by", "idempotency_key")]
