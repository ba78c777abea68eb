from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tables.houserules.models import RuleSet
from trainer.school.shared_forms import SharedForm
from trainer.school.teaching.copying import earlier_classes_field

from ..models import SchoolClass


class NameForm(forms.Form):
    """`others` are the instructor's other running classes."""

    name = forms.CharField(
        label=_("Class name"), max_length=SchoolClass._meta.get_field("name").max_length
    )

    def __init__(self, others: Any, data: QueryDict | None, **initial: Any) -> None:
        super().__init__(data, initial=initial)
        self.others = others

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if self.others.filter(name=name).exists():
            raise forms.ValidationError(_("You already have a class with that name."))
        return name


class RenameForm(NameForm, SharedForm):
    def __init__(self, others: Any, data: QueryDict | None, school_class: SchoolClass) -> None:
        super().__init__(others, data, name=school_class.name)
        self.row_id = school_class.pk


class NewClassForm(NameForm):
    rule_set = forms.ModelChoiceField(
        RuleSet.objects.none(),
        label=_("House rules"),
        help_text=_("The class keeps today’s version of them until you adopt a newer one."),
        empty_label=None,
    )
    on_a_copy = forms.BooleanField(
        label=_("Make my own copy of these rules"),
        help_text=_("You can edit a copy. Only your classes practise on it."),
        required=False,
    )

    def __init__(self, instructor: Any, others: Any, data: QueryDict | None) -> None:
        super().__init__(others, data)
        field = self.fields["rule_set"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = RuleSet.objects.offered_to(instructor).readable().select_related("newest")
        if SchoolClass.objects.filter(instructor=instructor).exists():
            self.fields["earlier"] = earlier_classes_field(
                instructor.pk,
                label=_("Start with the material of"),
                help_text=_("The new class gets a copy of its targets, questions and exercises."),
                empty_label=_("No earlier class"),
                required=False,
            )
