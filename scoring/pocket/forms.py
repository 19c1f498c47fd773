from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.keys import KEY_PATTERN
from scoring.pocket.backups.reading import Backup, read_backup
from scoring.pocket.backups.slips import Unscored, read_unscored


class RestoreForm(forms.Form):
    # No `accept`: an iPhone greys out every file whose ending it does not know.
    file = forms.FileField(label=_("Backup file"))
    unscored = forms.CharField(required=False)
    """The page fills it in with what the phone's own storage holds."""

    def clean_file(self) -> Backup:
        return read_backup(self.cleaned_data["file"].read())

    def clean_unscored(self) -> dict[str, Unscored]:
        return read_unscored(self.cleaned_data["unscored"] or "{}")


class OnlineForm(forms.Form):
    """The page fills it in once the site has taken the match."""

    key = forms.RegexField(rf"^{KEY_PATTERN}\Z")
    seen = forms.IntegerField()
