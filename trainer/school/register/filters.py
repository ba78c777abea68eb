"""Which people the register lists, and in what order."""

from typing import Any

from django import forms
from django.contrib.auth import get_user_model
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from ..models import Certificate
from .people import Staff, holders_of
from .progress import passed_among
from .topics import classes_managed_by, expiring, to_renew

NO_CERTIFICATE = "none"
STATUSES: dict[str, StrOrPromise] = {
    Certificate.Status.VALID: pgettext_lazy("a certificate", "Valid"),
    Certificate.Status.SUSPENDED: pgettext_lazy("a certificate", "Suspended"),
    Certificate.Status.EXPIRED: pgettext_lazy("a certificate", "Expired"),
    Certificate.Status.REVOKED: pgettext_lazy("a certificate", "Revoked"),
    NO_CERTIFICATE: gettext_lazy("No certificate"),
}
DAYS_TO_EXPIRY = (30, 60, 90)
_ANY = pgettext_lazy("a filter", "Any")


def _choice(label: StrOrPromise, choices: dict[str, StrOrPromise]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices={"": _ANY} | choices)


def expires_within(days: int) -> str:
    return _("Expires within %(days)s days") % {"days": days}


def no_running_class(viewer: Any) -> str:
    """An instructor is not told of the classes of other teams."""
    if viewer.reads_every_record:
        return _("In no running class")
    return _("In no running class of yours")


class Filters(forms.Form):
    q = forms.CharField(
        label=gettext_lazy("Name or ID"), required=False, max_length=150, widget=forms.SearchInput
    )
    certificate = _choice(gettext_lazy("Certificate"), STATUSES)
    expires = _choice(gettext_lazy("Date of expiry"), {})
    briefing = _choice(
        gettext_lazy("Briefings"),
        {"owed": gettext_lazy("Owes a briefing"), "none": gettext_lazy("Owes no briefing")},
    )
    recertification = _choice(
        gettext_lazy("Recertification"),
        {
            "under_way": gettext_lazy("Recertifying"),
            "overdue": pgettext_lazy("a recertification", "Overdue"),
            "passed": gettext_lazy("Waiting for the certificate"),
            "none": gettext_lazy("Not recertifying"),
        },
    )
    place = _choice(pgettext_lazy("in the register", "Class"), {})
    sort = forms.ChoiceField(
        label=gettext_lazy("Sort by"),
        required=False,
        choices={
            "": gettext_lazy("Name"),
            "expiry": gettext_lazy("Earliest expiry first"),
            "-expiry": gettext_lazy("Latest expiry first"),
        },
    )
    deactivated = forms.BooleanField(label=gettext_lazy("Deactivated accounts"), required=False)
    yours = forms.BooleanField(label=gettext_lazy("Only those on my home"), required=False)

    def __init__(self, staff: Staff, data: QueryDict | dict[str, str]) -> None:
        super().__init__(data)
        self.staff = staff
        self._offer("expires", {str(days): expires_within(days) for days in DAYS_TO_EXPIRY})
        classes = {str(pk): name for pk, name in staff.class_names.items()}
        self._offer("place", {"none": no_running_class(staff.viewer)} | classes)
        if not staff.viewer.can_teach:
            del self.fields["yours"]

    def _offer(self, name: str, choices: dict[str, str]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", _ANY), *choices.items()]

    @property
    def chosen(self) -> dict[str, str]:
        """What is set, as it goes in an address."""
        given = self.cleaned_data if self.is_valid() else {}
        return {name: "on" if value is True else value for name, value in given.items() if value}

    @property
    def in_words(self) -> list[StrOrPromise]:
        """What is set, apart from the search, whose box is always in sight."""
        words = []
        for name, value in self.chosen.items():
            field: Any = self.fields[name]
            if name != "q":
                words.append(field.label if value == "on" else dict(field.choices)[value])
        return words

    @property
    def people(self) -> QuerySet[Any]:
        """Nobody if a filter cannot be read, since an action may follow on all who match."""
        if not self.is_valid():
            return get_user_model().objects.none()
        chosen = self.chosen
        people = self.staff.people(are_active="deactivated" not in chosen)
        if "q" in chosen:
            people &= get_user_model().objects.matching(chosen["q"])
        people = people.filter(*(self._condition(*each) for each in chosen.items()))
        if order := chosen.get("sort"):
            return self.staff.by_expiry(people, is_reversed=order == "-expiry")
        return people.order_by("sort_key", "pk")

    def _condition(self, name: str, value: str) -> Q:
        staff, again = self.staff, self.staff.recertifications
        match name, value:
            case "certificate", status:
                is_none = status == NO_CERTIFICATE
                return staff.with_status(None if is_none else Certificate.Status(status))
            case "expires", days:
                return staff.expiring_within(int(days))
            case "briefing", "owed":
                return holders_of(staff.briefings_owed)
            case "briefing", "none":
                return ~holders_of(staff.briefings_owed)
            case "recertification", "under_way":
                return holders_of(again)
            case "recertification", "overdue":
                return holders_of(again.filter(due__lt=staff.today))
            case "recertification", "passed":
                return Q(pk__in=[each.enrolment.user_id for each in passed_among(again)])
            case "recertification", "none":
                return ~holders_of(again)
            case "place", "none":
                return ~Q(pk__in=staff.running.values("user"))
            case "place", class_id:
                members = staff.enrolments.filter(school_class=int(class_id), left_at=None)
                return Q(pk__in=members.values("user"))
            case "yours", _:
                classes = classes_managed_by(staff.viewer)
                managed = Q(enrolment__school_class__in=classes)
                serving = to_renew(staff.running.filter(school_class__in=classes))
                ending = holders_of(expiring().filter(managed)) | holders_of(serving)
                return ending | holders_of(again.filter(managed))
        return Q()
