from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            "Bookmark",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phone", models.CharField(max_length=22)),
                ("key", models.CharField(db_index=True, max_length=22)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("phone", "key"), name="one_bookmark_a_key")
                ]
            },
        ),
    ]
