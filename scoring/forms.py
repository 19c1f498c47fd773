"""Form parts that several apps use."""

from typing import Any

from django import forms

from referee.faults import Refused
from referee.formats.reading import read
from referee.matches import MAX_NAME_LENGTH
from referee.options import Option, Value
from referee.rules import Game, Rules
from scoring.keys import new_key
from scoring.wording.faults import explain
from scoring.wording.options import OPTION_WORDS


def whole_number(text: str | None) -> int | None:
    """For a parameter that only our own pages fill in, where anything else counts as none."""
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 10 else None


class NameField(forms.CharField):
    """Holds a name to the same rules as the JSON reader does."""

    def __init__(self, **kwargs: Any) -> None:
        attrs = {"maxlength": MAX_NAME_LENGTH, "autocapitalize": "words"}
        super().__init__(widget=forms.TextInput(attrs), **kwargs)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        try:
            return text and read(text, lambda node: node.name(MAX_NAME_LENGTH))
        except Refused as refused:
            raise forms.ValidationError([explain(fault) for fault in refused.faults]) from refused


class TokenField(forms.CharField):
    """Tells one drawing of a form from another; see `keys.fingerprint`."""

    def __init__(self) -> None:
        super().__init__(widget=forms.HiddenInput, initial=new_key, max_length=100, required=False)

    def to_python(self, value: Any) -> str:
        return super().to_python(value) or new_key()


class RulesForm(forms.Form):
    """The house rules of one game, generated from its options."""

    def __init__(self, game: Game, data: Any = None, chosen: dict[str, Value] | None = None):
        super().__init__(data, prefix=game.name, initial=chosen)
        self.game = game
        self.fields.update({option.name: _field_for(option) for option in game.options})

    def chosen(self) -> dict[str, Value]:
        """The options that are not left to their defaults."""
        return {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}

    def rules(self, sides: int) -> Rules:
        return self.game.rules(self.chosen(), sides)


def _field_for(option: Option) -> forms.Field:
    words = OPTION_WORDS[option.name]
    default = None if callable(option.default) else option.default
    field: forms.Field
    if isinstance(option.values, range):
        field = forms.IntegerField(
            label=words.label,
            help_text=words.if_blank,
            min_value=option.values[0],
            max_value=option.values[-1],
            widget=forms.NumberInput({"inputmode": "numeric"}),
        )
    elif isinstance(option.default, bool):
        field = forms.BooleanField(label=words.values[True])
    else:
        choices = [(value, words.values[value]) for value in option.values]
        blank = [("", words.if_blank)] if default is None else []
        field = forms.ChoiceField(
            label=words.label, choices=[*blank, *choices], widget=forms.RadioSelect
        )
    field.required, field.initial = False, "" if default is None else default
    # For the script that lists what differs from the default while the rules are folded away.
    field.widget.attrs["data-usual"] = "on" if default is True else default or ""
    if default is True:
        field.widget.attrs["data-off"] = words.values[False]
    return field
