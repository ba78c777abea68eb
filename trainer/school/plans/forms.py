"""The forms that save a plan, rename it and save it anew."""

from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..access import classes_taught_by
from ..assignments.forms import NearDayField
from ..models import Plan, SchoolClass
from ..shared_forms import SharedForm
from .content import Content
from .offers import plans_kept_by


class NamingForm(SharedForm):
    merges = True

    name = forms.CharField(label=_("Plan name"), max_length=Plan._meta.get_field("name").max_length)
    is_shared = forms.BooleanField(
        label=_("Let every instructor use it"),
        help_text=_(
            "Otherwise it is for the class’s team and for admins. Questions for exams only are "
            "never given to anyone else."
        ),
        required=False,
    )

    def __init__(self, user: Any, plan: Plan, data: QueryDict | None) -> None:
        super().__init__(data, initial={"name": plan.name, "is_shared": plan.is_shared})
        self.row_id, self.others = plan.pk, plans_kept_by(user).exclude(pk=plan.pk)

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean(self) -> None:
        if self.others.filter(name=self.cleaned_data.get("name")).exists():
            told = gettext("You have a plan with that name. Choose another, or save that one anew.")
            self.add_error("name", told)


class NewPlanForm(NamingForm):
    start = NearDayField(
        label=_("Start date"), help_text=_("The plan counts its days from this date.")
    )
    field_order = ["name", "start"]

    def __init__(self, user: Any, source: SchoolClass, data: QueryDict | None) -> None:
        super().__init__(user, Plan(), data)
        self.initial["start"] = source.starts_on or timezone.localdate(source.created_at)
        self.source = source
        self.saved_already: Plan | None = None

    def clean(self) -> None:
        """A form that is sent twice saves one plan."""
        chosen = self.cleaned_data
        if not self.errors:
            now = Content.of_class(self.source, chosen["start"]).to_json()
            alike = self.source.plans.filter(name=chosen["name"], is_shared=chosen["is_shared"])
            self.saved_already = next((each for each in alike if each.content == now), None)
        if not self.saved_already:
            super().clean()


class AnewForm(forms.Form):
    source = forms.ModelChoiceField(
        SchoolClass.objects.none(),
        label=_("Class to save it from"),
        help_text=_("The plan then belongs to this class’s team."),
        empty_label=None,
    )
    start = NearDayField(
        label=_("Start date"),
        help_text=_("Leave it empty to count the days from the class’s own start date."),
        required=False,
    )

    def __init__(self, user: Any, source_id: int, data: QueryDict | None) -> None:
        super().__init__(data, initial={"source": source_id})
        field = self.fields["source"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = classes_taught_by(user)

    def clean(self) -> None:
        if not self.errors and not self.counted_from:
            self.add_error("start", gettext("That class has no start date, so give one here."))

    @property
    def counted_from(self) -> date:
        start: date = self.cleaned_data["start"] or self.cleaned_data["source"].starts_on
        return start
