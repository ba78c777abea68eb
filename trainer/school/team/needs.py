"""Classes that are left, or would be, with nobody to teach them."""

from collections.abc import Collection
from typing import Any

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..models import SchoolClass, in_the_team
from ..need import Need


def needs_of(user: Any) -> list[Need]:
    if not user.can_teach:
        return []
    return (_stranded() if user.is_staff else []) + _without_a_lead(user)


def _path(school_class: SchoolClass) -> str:
    return reverse("school:team", args=[school_class.pk])


def _stranded() -> list[Need]:
    stranded = SchoolClass.objects.exclude(pk__in=SchoolClass.objects.with_a_teacher())
    needs = [
        Need(
            _("Nobody can teach “%(name)s”") % {"name": each},
            _("Its instructors have left or have another role. Only admins can run it now."),
            _("Hand it over"),
            _path(each),
            is_urgent=True,
        )
        for each in stranded.filter(is_archived=False)
    ]
    if archived := list(stranded.filter(is_archived=True)):
        title = ngettext(
            "%(count)s archived class has no instructor",
            "%(count)s archived classes have no instructor",
            len(archived),
        )
        detail = _("No instructor can read their records. The latest is “%(name)s”.")
        words = title % {"count": len(archived)}, detail % {"name": archived[0]}
        needs.append(Need(*words, _("Hand it over"), _path(archived[0])))
    return needs


def _without_a_lead(user: Any) -> list[Need]:
    helped = SchoolClass.objects.filter(co_instructors=user, is_archived=False)
    return [
        Need(
            _("“%(name)s” needs a new lead instructor") % {"name": each},
            _("%(name)s can no longer teach.") % {"name": each.instructor.name},
            _("Hand it over"),
            _path(each),
        )
        for each in helped.select_related("instructor")
        if not (each.instructor.is_active and each.instructor.can_teach)
    ]


def stranded_without(leavers: Collection[Any]) -> list[SchoolClass]:
    """The classes of theirs in which nobody else can teach."""
    theirs = (SchoolClass.objects.filter(in_the_team(each.pk)) for each in leavers)
    found = dict.fromkeys(each for classes in theirs for each in classes)
    return [each for each in found if {*each.teachers} <= {*leavers}]


def warning_about(leavers: Collection[Any]) -> str:
    """HTML for an admin, with a link to each class's team. Empty if no class depends on them."""
    if not (classes := stranded_without(leavers)):
        return ""
    links = format_html_join(" · ", '<a href="{}">{}</a>', ((_path(c), c.name) for c in classes))
    return format_html("{} {}", _("Nobody else can teach these classes. Hand them over:"), links)
