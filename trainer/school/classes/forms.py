from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tables.houserules.models import RuleSet
from trainer.school.shared_forms import SharedForm
from trainer.school.teaching.copying import classes_to_copy_from

from ..assignments.forms import NearDayField
from ..models import SchoolClass
from ..plans import six_weeks
from ..plans.offers import SHIPPED, Offer, key_of, plans_open_to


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
    earlier = forms.ChoiceField(
        label=_("Start with"),
        help_text=_(
            "A plan brings assignments, exams and material. An earlier class brings only a copy "
            "of its material."
        ),
        required=False,
    )
    starts_on = NearDayField(
        label=_("Start date"),
        help_text=_("A plan counts its days from it. Without a plan you may leave it empty."),
        required=False,
    )

    def __init__(
        self, instructor: Any, others: Any, data: QueryDict | None, link: QueryDict
    ) -> None:
        """`link` is the page's query, in which a plan's page makes the first choices."""
        super().__init__(others, data, **{name: link.get(name) for name in ("earlier", "rule_set")})
        rules, earlier = self.fields["rule_set"], self.fields["earlier"]
        assert isinstance(rules, forms.ModelChoiceField) and isinstance(earlier, forms.ChoiceField)
        rules.queryset = RuleSet.objects.offered_to(instructor).readable().select_related("newest")
        self.instructor = instructor
        self._plans = {key_of(each): each for each in plans_open_to(instructor).defer("content")}
        self._classes = {str(each.pk): each for each in classes_to_copy_from(instructor.pk)}
        groups = [
            (_("A plan"), [*self._plans.items(), (SHIPPED, six_weeks.NAME)]),
            (_("The material of"), list(self._classes.items())),
        ]
        earlier.choices = [("", _("An empty class")), *(each for each in groups if each[1])]
        earlier.error_messages["invalid_choice"] = _("That is no longer on offer. Choose again.")
        self.offer: Offer | None = None

    def clean(self) -> None:
        key = self.cleaned_data.get("earlier", "")
        if key == SHIPPED:
            self.offer = Offer.shipped()
        elif key in self._plans:
            if plan := plans_open_to(self.instructor).filter(pk=self._plans[key].pk).first():
                self.offer = Offer.to(self.instructor, plan)
            else:
                self.add_error("earlier", self.fields["earlier"].error_messages["invalid_choice"])
        if self.offer and not (self.cleaned_data.get("starts_on") or "starts_on" in self.errors):
            self.add_error("starts_on", _("Give the day on which the plan is to begin."))

    @property
    def earlier_class(self) -> SchoolClass | None:
        return self._classes.get(self.cleaned_data["earlier"])
