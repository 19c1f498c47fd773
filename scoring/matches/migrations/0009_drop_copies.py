from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0008_fill_people_and_results")]

    operations = [
        migrations.RemoveField("match", "confirmed"),
        migrations.RemoveField("match", "player_ids"),
        migrations.RemoveField("match", "winner"),
        migrations.DeleteModel("Bookmark"),
    ]
