"""Fields that the instructors' forms share."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tables.houserules.settings.fields import WholeNumberField


class NumberField(WholeNumberField):
    """A whole number within bounds, or None when left empty."""

    def __init__(self, least: int, most: int, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.least, self.most = least, most

    def clean(self, value: Any) -> int | None:
        number = self.to_python(value)
        if number == "":
            return None
        if isinstance(number, str) or not self.least <= number <= self.most:
            message = _("Enter a whole number from %(least)s to %(most)s.")
            raise forms.ValidationError(message % {"least": self.least, "most": self.most})
        return number


def focus_first_fault(form: forms.Form) -> None:
    """On a long form the fault may be out of sight."""
    if name := next((name for name in form.fields if name in form.errors), None):
        form.fields[name].widget.attrs["autofocus"] = True
