"""The form that chooses a worksheet."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from trainer.drills.course import Course
from trainer.drills.worksheets.worksheet import LONGEST_SEED, RUN, USUAL_COUNT, Worksheet, read_seed

from ..fields import NumberField, check_level, offer_skills


class SheetForm(forms.Form):
    skill = forms.ChoiceField(label=gettext_lazy("Skill"))
    level = forms.TypedChoiceField(
        label=gettext_lazy("Level"), required=False, coerce=int, empty_value=None
    )
    count = NumberField(1, RUN, label=gettext_lazy("Number of questions"))
    seed = forms.CharField(label=gettext_lazy("Seed"), required=False)
    workings = forms.BooleanField(
        label=gettext_lazy("Show the working in the answer key"), required=False
    )

    def __init__(self, course: Course, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.course = course
        self.fields["count"].widget.attrs["placeholder"] = USUAL_COUNT
        self.fields["seed"].widget.attrs |= {"placeholder": _("A new one"), "autocomplete": "off"}
        offer_skills(self, course, _("Mixed, easier first"))

    def clean_seed(self) -> str | None:
        seed = read_seed(self.cleaned_data["seed"])
        if self.cleaned_data["seed"] and seed is None:
            message = _("A seed is a number or a word, of at most %(most)s characters.")
            raise forms.ValidationError(message % {"most": LONGEST_SEED})
        return seed

    def clean(self) -> None:
        check_level(self, self.course)

    def sheet(self, seed: str) -> Worksheet:
        skill = self.course.skill(self.cleaned_data["skill"])
        assert skill is not None
        return Worksheet(self.course, skill, seed, self.cleaned_data["level"])
