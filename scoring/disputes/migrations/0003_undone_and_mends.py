from django.db import migrations, models


class Migration(migrations.Migration):
    """Moves that waited behind the standing ones now count as being mended, so none is lost."""

    dependencies = (("disputes", "0002_trusted_moves"),)

    operations = (
        migrations.AddField("followeddeal", "undone", models.SmallIntegerField(default=0)),
        migrations.AddField("followeddeal", "mends", models.JSONField(default=list)),
        migrations.AddField("followeddeal", "undone_mends", models.JSONField(default=list)),
    )
