from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0004_own_piles"),
        ("tournaments", "0004_comings_and_goings"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="table",
            name="one_table_per_slot",
        ),
        migrations.AddField(
            model_name="entrant",
            name="arrived",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="group",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="singles",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="entrant",
            name="waits",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="table",
            name="best_of",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="table",
            name="leg",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="partners",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="cap",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="date",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="helper_key",
            field=models.CharField(max_length=22, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="note",
            field=models.CharField(blank=True, max_length=300),
        ),
        migrations.AddField(
            model_name="tournament",
            name="place",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="tournament",
            name="sign_up_open",
            field=models.BooleanField(default=False),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(fields=("round", "slot", "leg"), name="one_leg"),
        ),
    ]
