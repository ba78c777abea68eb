"""The controls with which an instructor adopts, schedules or cancels, and what they show."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.houserules.history import Entry
from tables.houserules.models import RuleVersion
from tables.lib.sent import whole_number
from trainer.course.keys import Keys
from trainer.drills.course import Course

from ..fields import DayField
from ..models import SchoolClass, Sitting
from . import adopting
from .duties import calls_for_a_briefing, scheduled_for
from .rechecks import DAYS_FOR_A_RECHECK

ACTIONS = ("adopt", "schedule", "unschedule")
MOST_DAYS_AHEAD = 366


class DayForm(forms.Form):
    day = DayField(label=gettext_lazy("The day when the tables change"))

    def __init__(self, data: QueryDict | None = None, day: date | None = None) -> None:
        super().__init__(data, initial={"day": day})
        self.fields["day"].help_text = _(
            "The class changes its rules as that day begins, in the time zone %(zone)s."
        ) % {"zone": timezone.get_current_timezone_name()}

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        today = timezone.localdate()
        if not today < day <= today + timedelta(MOST_DAYS_AHEAD):
            raise forms.ValidationError(
                _("Choose a day from tomorrow to a year ahead. For today, adopt the rules now.")
            )
        return day


class BadDayError(Exception):
    def __init__(self, version: RuleVersion, form: DayForm) -> None:
        self.version, self.form = version, form


def on_offer(school_class: SchoolClass) -> list[RuleVersion]:
    """The newest version, and the one that is scheduled, if the class has neither yet."""
    scheduled = scheduled_for(school_class)
    newest = [school_class.rule_set.current] if school_class.has_newer_rules else []
    return [*newest, *([scheduled.after] if scheduled else [])]


def decide(request: HttpRequest, school_class: SchoolClass, action: str) -> bool:
    """Only about the version whose changes the instructor was shown. Raises BadDayError.

    A message tells them what was done, or with False, why not.
    """
    sent = whole_number(request.POST.get("version", "")) or 0
    version = school_class.rule_set.versions.filter(pk=sent).first()
    if action != "unschedule" and version not in (
        school_class.rule_version,
        *on_offer(school_class),
    ):
        version = None
    if version is None:
        messages.error(request, _("The rules have changed again. Read the changes, then adopt."))
        return False
    words: dict[str, object] = {"number": version.number}
    try:
        if action == "adopt":
            adopting.adopt(request.user, school_class, version)
            message = _("The class now uses version %(number)s.")
        elif action == "unschedule":
            adopting.cancel(request.user, school_class, version)
            message = _("The adoption of version %(number)s is cancelled.")
        elif version == school_class.rule_version:
            raise adopting.already_under(version)
        elif (form := DayForm(request.POST)).is_valid():
            adopting.schedule(request.user, school_class, version, form.cleaned_data["day"])
            words["day"] = date_format(form.cleaned_data["day"])
            message = _("The class will adopt version %(number)s on %(day)s.")
        else:
            raise BadDayError(version, form)
    except adopting.CannotAdoptError as error:
        messages.error(request, str(error))
        return False
    messages.success(request, message % words)
    return True


def offer_of(school_class: SchoolClass, version: RuleVersion) -> dict[str, Any]:
    """What adopting that newer version would do."""
    kept, scheduled = school_class.rule_version, scheduled_for(school_class)
    skills = Course(version.house).skills if version.is_readable else []
    is_scheduled = scheduled is not None and scheduled.after == version
    running = Sitting.objects.filter(finished_at=None, deadline__gt=timezone.now())
    return {
        "sitting": running.filter(exam__school_class=school_class).count(),
        "newer": Entry(version, kept),
        "to_recheck": Keys(version).changed(kept.pk, skills),
        "recheck_days": DAYS_FOR_A_RECHECK,
        "makes_a_briefing": calls_for_a_briefing(kept, version),
        "scheduled": scheduled,
        "is_scheduled": is_scheduled,
        "day_form": DayForm(day=scheduled.day if scheduled else None),
    }
