from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_hidden")]

    operations = [migrations.RenameField("Tournament", "plan", "settings")]
