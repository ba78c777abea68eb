"""The forms that set a skill or shifts."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from trainer.course.material import course_of_class
from trainer.drills.marks import USUAL_PERCENT
from trainer.school.shared_forms import SharedForm
from trainer.seat.dealing import Mode
from trainer.seat.options import Automatic, Options
from trainer.shifts.shares import Share
from trainer.shifts.start_form import StartForm, offer_players

from ..fields import DayField, NumberField, SecondsField, check_level, offer_skills, seconds_text
from ..models import Assignment
from .shift_counts import HARDER_WHEN_MORE

MOST_SHIFTS = 50
_USUAL_TIME = timedelta(days=7)
_FURTHEST_YEARS = 10
_EVERYONE, _CHOSEN = "everyone", "chosen"


class NearDayField(DayField):
    """Other dates are counted from it, so a slip in its year would carry them all off."""

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and abs(value.year - timezone.localdate().year) > _FURTHEST_YEARS:
            raise forms.ValidationError(gettext("Check the year."))


class AssignmentForm(SharedForm):
    percent = NumberField(1, 100, required=True, label=_("Accuracy target (%)"))
    opens_on = DayField(
        label=_("Opening date"),
        help_text=_("Nothing is asked or met before it. Leave it empty to open it now."),
        required=False,
    )
    due = DayField(label=_("Due date"))
    whom = forms.ChoiceField(
        label=_("Who it is for"),
        choices=[(_EVERYONE, _("Everyone in the class")), (_CHOSEN, _("Chosen people"))],
        widget=forms.RadioSelect,
        initial=_EVERYONE,
        required=False,
    )
    people = forms.TypedMultipleChoiceField(label=_("Chosen people"), coerce=int, required=False)

    def __init__(self, assignment: Assignment, data: QueryDict | None) -> None:
        initial = {"percent": USUAL_PERCENT, "due": timezone.localdate() + _USUAL_TIME}
        self.members = [each.user for each in assignment.school_class.roll]
        present, chosen = {user.pk for user in self.members}, set[int]()
        if assignment.pk:
            chosen = set(assignment.assignees.values_list("pk", flat=True))
            initial = {name: getattr(assignment, name) for name in ("percent", "opens_on", "due")}
            initial |= {"whom": _EVERYONE if assignment.is_for_all else _CHOSEN}
            initial |= {"people": list(chosen & present)}
        # Someone who has left the class has it again if they come back.
        self._absent = chosen - present
        super().__init__(data, initial=initial)
        self.assignment, self.row_id = assignment, assignment.pk
        people = self.fields["people"]
        assert isinstance(people, forms.ChoiceField)
        people.choices = [(user.pk, user.name) for user in self.members]
        people.error_messages["invalid_choice"] = gettext(
            "Someone that you chose has left the class. Check the list, then save again."
        )
        self.fields["due"].help_text = gettext(
            "It is overdue from the next day, in the time zone %(zone)s."
        ) % {"zone": timezone.get_current_timezone_name()}

    def clean(self) -> None:
        for name in ("opens_on", "due"):
            day = self.cleaned_data.get(name)
            if day and day < timezone.localdate() and day != getattr(self.assignment, name):
                self.add_error(name, gettext("That date has passed."))
        opens_on, due = self.cleaned_data.get("opens_on"), self.cleaned_data.get("due")
        if opens_on and due and due < opens_on:
            self.add_error("due", gettext("It would be due before it opens."))
        if "people" not in self.errors and self.user_ids == set():
            self.add_error("people", gettext("Tick at least one person."))

    @property
    def user_ids(self) -> set[int] | None:
        """None for everyone."""
        if self.cleaned_data.get("whom") != _CHOSEN:
            return None
        return {*self.cleaned_data["people"], *self._absent}

    @property
    def ticked(self) -> list[tuple[Any, bool]]:
        """Each member. Django's own list of boxes is slow to draw for a large class."""
        chosen = set(map(str, self["people"].value() or ()))
        return [(user, str(user.pk) in chosen) for user in self.members]

    @property
    def target(self) -> dict[str, Any]:
        """The assignment's fields that say what must be done."""
        raise NotImplementedError


class SkillForm(AssignmentForm):
    skill = forms.ChoiceField(label=_("Skill"))
    level = forms.TypedChoiceField(label=_("Level"), coerce=int, empty_value=None, required=False)
    seconds = SecondsField(
        label=_("Speed target (seconds an answer)"),
        help_text=_("Leave it empty to ask for accuracy alone."),
        required=False,
    )
    field_order = ["skill", "level", "percent", "seconds", "opens_on", "due"]

    def __init__(self, assignment: Assignment, data: QueryDict | None) -> None:
        super().__init__(assignment, data)
        self.course = course_of_class(assignment.school_class)
        offer_skills(self, self.course, gettext("The skill’s top level"))
        self.fields["skill"].initial = assignment.skill
        self.fields["level"].initial = assignment.level
        if assignment.milliseconds:
            self.fields["seconds"].initial = seconds_text(assignment.milliseconds)

    def clean(self) -> None:
        super().clean()
        check_level(self, self.course)
        skill = self.course.skill(self.cleaned_data.get("skill", ""))
        if skill and not self.cleaned_data.get("level"):
            self.cleaned_data["level"] = self.course.levels(skill)[-1]

    @property
    def target(self) -> dict[str, Any]:
        chosen = {name: self.cleaned_data[name] for name in ("skill", "level", "percent")}
        return chosen | {"milliseconds": self.cleaned_data["seconds"]}


class ShiftsForm(AssignmentForm):
    shifts = NumberField(1, MOST_SHIFTS, required=True, label=pgettext_lazy("how many", "Shifts"))
    money_percent = NumberField(
        1,
        100,
        required=True,
        label=_("Pass mark for money (%)"),
        help_text=_("The share of the stakes that must be paid, taken or pushed rightly."),
    )
    mode = forms.ChoiceField(label=_("Mode"), choices=Mode.choices)
    players = StartForm.base_fields["players"]
    rounds = StartForm.base_fields["rounds"]
    incident_percent = StartForm.base_fields["incident_percent"]
    share = forms.TypedChoiceField(
        label=pgettext_lazy("of a shift's work", "The trainee’s part"),
        help_text=_("The automatic dealer does the rest. A shift with less help counts too."),
        choices=Share.choices,
        coerce=Share,
        required=False,
        empty_value=Share.WHOLE,
    )
    routines = StartForm.base_fields["routines"]
    field_order = [
        *("shifts", "mode", "share", *HARDER_WHEN_MORE, "routines"),
        *("percent", "money_percent", "opens_on", "due"),
    ]

    def __init__(self, assignment: Assignment, data: QueryDict | None) -> None:
        super().__init__(assignment, data)
        self.initial = {
            **self.initial,
            **(assignment.options or Options().to_json()),
            "shifts": assignment.shifts or 1,
            "share": Share.of(assignment.options),
            "money_percent": assignment.money_percent or USUAL_PERCENT,
            "mode": assignment.mode or Mode.PRACTICE,
        }
        offer_players(self, assignment.school_class.rule_version.house)

    def clean(self) -> None:
        super().clean()
        chosen = self.cleaned_data
        is_dealt_for = Automatic.DEALING in chosen.get("share", Share.WHOLE).automatic
        if is_dealt_for and chosen.get("incident_percent"):
            message = gettext("There are no incidents when the automatic dealer handles the cards.")
            self.add_error("incident_percent", message)

    @property
    def target(self) -> dict[str, Any]:
        chosen = {
            name: self.cleaned_data[name] for name in ("shifts", "mode", "percent", "money_percent")
        }
        asked = {name: self.cleaned_data[name] for name in (*HARDER_WHEN_MORE, "routines")}
        lists = {"emphases": [], "automatic": list(self.cleaned_data["share"].automatic)}
        return chosen | {"options": Options(**asked).to_json() | lists}
