from django.apps.registry import Apps
from django.db import migrations, models


def trust_stored_moves(apps: Apps, _schema_editor: object) -> None:
    for followed in apps.get_model("disputes", "FollowedDeal").objects.all():
        followed.trusted = len(followed.moves)
        followed.save(update_fields=["trusted"])


class Migration(migrations.Migration):
    dependencies = (("disputes", "0001_initial"),)

    operations = (
        migrations.AddField("followeddeal", "trusted", models.SmallIntegerField(default=0)),
        migrations.RunPython(trust_stored_moves, migrations.RunPython.noop),
    )
