from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0004_fill_people")]

    operations = [
        migrations.AlterField(
            "member",
            "person",
            models.OneToOneField("people.person", models.PROTECT, related_name="member"),
        ),
        migrations.RemoveField("member", "name"),
        migrations.RemoveField("member", "merged_into"),
        migrations.RemoveField("member", "erased"),
        migrations.RemoveField("clubmatch", "players"),
        migrations.RemoveField("clubmatch", "names"),
        migrations.RemoveField("clubmatch", "result"),
        migrations.RemoveField("clubmatch", "outcome"),
        migrations.RemoveField("clubtournament", "entered"),
        migrations.RemoveField("club", "rewritten"),
        migrations.DeleteModel("Keeper"),
    ]
