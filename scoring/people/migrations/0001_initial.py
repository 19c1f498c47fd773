import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            "Person",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("erased", models.BooleanField(default=False)),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                (
                    "merged_into",
                    models.ForeignKey(
                        "people.person", models.SET_NULL, null=True, related_name="merged"
                    ),
                ),
            ],
        ),
    ]
