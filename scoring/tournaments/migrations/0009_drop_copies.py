from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_fill_players_and_legs")]

    operations = [
        migrations.RemoveConstraint("table", "one_leg"),
        migrations.RemoveField("table", "absent"),
        migrations.RemoveField("table", "call"),
        migrations.RemoveField("table", "call_note"),
        migrations.RemoveField("table", "leg"),
        migrations.RemoveField("table", "match"),
        migrations.RemoveField("table", "result"),
        migrations.RemoveField("table", "same_phone"),
        migrations.AddConstraint(
            "table", models.UniqueConstraint(fields=("round", "slot"), name="one_table_a_slot")
        ),
        migrations.RemoveField("entrant", "names"),
        migrations.RemoveField("entrant", "singles"),
        migrations.DeleteModel("Organiser"),
    ]
