from django import forms
from django.utils.translation import gettext_lazy as _

from tables.blackjack.errors import MalformedError
from tables.blackjack.formats.shoe_record import ShoeRecord, parse_hex
from tables.lib.file_readers import read_record
from tables.wording.problems import explain, explain_in_file


class HashField(forms.CharField):
    widget = forms.TextInput(
        attrs={"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
    )

    def to_python(self, value: object) -> str | None:
        typed = super().to_python(value)
        try:
            return parse_hex(typed) if typed else None
        except MalformedError as error:
            raise forms.ValidationError(explain(error)) from error


class NotedHashForm(forms.Form):
    noted_hash = HashField(label=_("The hash that you noted before betting"))


class VerifyForm(forms.Form):
    record = forms.FileField(
        label=_("Shoe record"),
        help_text=_("The file that you downloaded from a retired shoe’s page. It is not kept."),
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )
    noted_hash = HashField(
        label=_("The hash that you noted before betting (optional)"),
        help_text=_("Without it, the record can only be checked against itself."),
        required=False,
    )

    def clean_record(self) -> ShoeRecord:
        try:
            return read_record(self.cleaned_data["record"])
        except MalformedError as error:
            raise forms.ValidationError(explain_in_file(error)) from error
