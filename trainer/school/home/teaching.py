"""What an instructor's running classes need of them."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .. import slips
from ..briefings.duties import scheduled_for
from ..carried import certificates_in
from ..models import BY_PERSON, Enrolment, SchoolClass, in_the_team
from ..need import Need
from ..overview.census import counts_of
from ..records.candidates import candidates_of, have_passed_the_test, waiting_for_a_test

MOST_NAMED = 3


def needs_of(user: Any) -> list[Need]:
    if not user.can_teach:
        return []
    running = SchoolClass.objects.filter(in_the_team(user.pk), is_archived=False)
    classes = running.select_related("rule_set", "rule_version")
    members = candidates_of(user)
    return [
        *(need for each in classes for need in _of_a_class(each)),
        *_table_tests(members),
        *_first_certificates(members.filter(school_class__in=running)),
    ]


def _of_a_class(school_class: SchoolClass) -> Iterator[Need]:
    def need(title: str, button: str, route: str, query: str = "", **more: Any) -> Need:
        path = reverse(f"school:{route}", args=[school_class.pk]) + query
        return Need(title, school_class.name, button, path, **more)

    if school_class.has_newer_rules and not _is_newest_scheduled(school_class):
        yield need(_("The house has newer rules"), _("See the newer rules"), "class_settings")
    if not school_class.rule_version.is_readable:
        return
    counts = counts_of(school_class)
    if not counts["all"]:
        yield need(_("This class has no trainees yet"), _("Add trainees"), "people")
    if count := counts["sitting"]:
        title = ngettext(
            "%(count)s trainee is sitting an exam", "%(count)s trainees are sitting an exam", count
        )
        yield need(title % {"count": count}, _("See who"), "class", "?show=sitting", is_urgent=True)
    if count := school_class.members.filter(user__in=slips.locked_out()).count():
        title = ngettext(
            "%(count)s trainee cannot sign in", "%(count)s trainees cannot sign in", count
        )
        yield need(title % {"count": count}, _("See who"), "people", is_urgent=True)
    if count := counts["behind"]:
        title = ngettext("%(count)s trainee is behind", "%(count)s trainees are behind", count)
        yield need(title % {"count": count}, _("See who"), "class", "?show=behind")


def _is_newest_scheduled(school_class: SchoolClass) -> bool:
    coming = scheduled_for(school_class)
    return coming is not None and coming.after_id == school_class.rule_set.newest_id


def _table_tests(members: QuerySet[Enrolment]) -> Iterator[Need]:
    """Among all whom they may assess, as on the page that it leads to."""
    if count := len(waiting_for_a_test(members)):
        title = ngettext(
            "%(count)s trainee is waiting for a table test",
            "%(count)s trainees are waiting for a table test",
            count,
        )
        yield Need(title % {"count": count}, "", _("See who"), reverse("school:assessing"))


def _first_certificates(members: QuerySet[Enrolment]) -> Iterator[Need]:
    """A renewal has a reminder of its own."""
    hopeful = have_passed_the_test(members).filter(certificates=None)
    certified = [pk for pk, held in certificates_in(hopeful).items() if held]
    passed = hopeful.exclude(pk__in=certified).select_related("user", "school_class")
    others = passed.count() - MOST_NAMED
    for place, member in enumerate(passed.order_by(BY_PERSON)[:MOST_NAMED], 1):
        detail = member.school_class.name
        if place == MOST_NAMED and others:
            more = ngettext("%(count)s more after them", "%(count)s more after them", others)
            detail += f" · {more % {'count': others}}"
        yield Need(
            _("%(name)s has passed the table test, and has no certificate")
            % {"name": member.user.name},
            detail,
            _("Certificates"),
            reverse("school:certificates", args=[member.pk]),
        )
