"""Reading a code, or the links in whatever was pasted, typed or chosen."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.keys import KEY_PATTERN
from scoring.your_links.models import CODE_LENGTH

MOST_LINKS = 50_000

# The host does not count, because a laptop's address changes with its network.
_LINK = re.compile(rf"/[mtc]/({KEY_PATTERN})(?![a-z0-9])", re.IGNORECASE)
_CODE = re.compile(rf"(?:.*[?&]code=)?([a-z0-9]{{{CODE_LENGTH}}})")


def squeezed(typed: str) -> str:
    """Without the capitals, spaces and dashes that people and keyboards add."""
    return re.sub(r"[\s-]", "", typed.lower())


def keys_in(text: str) -> set[str]:
    keys = set(_LINK.findall(text.lower()))
    if len(keys) > MOST_LINKS:
        sentence = _("That has more than %(limit)s links.")
        raise forms.ValidationError(sentence % {"limit": MOST_LINKS})
    return keys


def without_links(name: str) -> str:
    """So that no name in a saved file is taken for one of its links."""
    return _LINK.sub("/…", name)


class TypedForm(forms.Form):
    """Gives a `code`, or else `keys`."""

    text = forms.CharField(
        label=gettext_lazy("Link or code"),
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "none",
                "autocorrect": "off",
                "spellcheck": "false",
            }
        ),
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        text = self.cleaned_data["text"]
        if code := _CODE.fullmatch(squeezed(text)):
            return {"code": code[1]}
        if re.fullmatch(KEY_PATTERN, squeezed(text)):  # only the end of a link, from paper
            return {"keys": {squeezed(text)}}
        if keys := keys_in(text) or keys_in(squeezed(text)):
            return {"keys": keys}
        reason = _("That is neither a code of 12 characters nor a whole link. Check it.")
        raise forms.ValidationError({"text": reason})


class FileForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("File of links"))

    def clean_file(self) -> set[str]:
        import chardet  # slow to load, and seldom needed

        content = self.cleaned_data["file"].read()
        text = content.decode(chardet.detect(content)["encoding"] or "ascii", "replace")
        if keys := keys_in(text):
            return keys
        raise forms.ValidationError(
            _("That file has no links in it. Choose the text file that “Your links” saved.")
        )
