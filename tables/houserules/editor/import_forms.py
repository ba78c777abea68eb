"""Choosing a rules file, and reading it again in another encoding."""

import base64
import binascii
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.blackjack.formats.rules_file import MOST_KILOBYTES
from tables.lib.file_text import FileText
from tables.wording.encodings import encoding_choices, read_as, words_to_check

from ..models import RuleSet


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("Rules file"),
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".toml,.txt"}),
    )
    rule_set = forms.ModelChoiceField(
        RuleSet.objects.offered(),
        label=_("Rule set to open it in"),
        empty_label=_("New rule set"),
        required=False,
    )

    def name_and_content(self) -> tuple[str, bytes]:
        upload = self.cleaned_data["file"]
        return upload.name, upload.read(MOST_KILOBYTES * 1024 + 1)


class RereadForm(forms.Form):
    """It carries the file, which therefore need not be kept or chosen again."""

    name = forms.CharField(widget=forms.HiddenInput, max_length=255)
    content = forms.CharField(widget=forms.HiddenInput)
    rule_set = ImportForm.base_fields["rule_set"]
    encoding = forms.ChoiceField(label=_("Encoding"), choices=encoding_choices, required=False)
    to_check = ""

    @classmethod
    def holding(
        cls, name: str, content: bytes, rule_set: RuleSet | None, read: FileText
    ) -> "RereadForm":
        encoding = read.encoding
        initial = {"name": name, "rule_set": rule_set, "encoding": encoding}
        initial["content"] = base64.b64encode(content).decode()
        form = cls(initial=initial, auto_id="reread_%s")
        field: Any = form.fields["encoding"]
        field.choices = encoding_choices(encoding)
        field.help_text = read_as(encoding) if encoding else ""
        form.to_check = words_to_check(read)
        return form

    def clean_content(self) -> bytes:
        try:
            return base64.b64decode(self.cleaned_data["content"].encode())
        except binascii.Error as error:
            raise forms.ValidationError(forms.Field.default_error_messages["required"]) from error

    def name_and_content(self) -> tuple[str, bytes]:
        return self.cleaned_data["name"], self.cleaned_data["content"]
