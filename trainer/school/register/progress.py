"""How far recertifications have got, under the rules that their classes have now."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from tables.houserules.models import RuleVersion
from trainer.course.keys import Keys

from ..exams.finishing import finish_overdue
from ..models import Enrolment, Recertification, SignOff, Sitting
from ..overview.readiness import BestSitting, State, best_results, passed_or_not

WITH_ITS_CLASS = ("exam", "enrolment__left_under", "enrolment__school_class__rule_version")


class Progress(NamedTuple):
    """The best new sitting, and the latest table test if it is a new one."""

    recertification: Recertification
    sitting: BestSitting | None
    test: SignOff | None
    is_test_outdated: bool

    @property
    def is_exam_passed(self) -> bool:
        return bool(self.sitting and self.sitting.is_passed)

    @property
    def is_test_passed(self) -> bool:
        return bool(self.test and self.test.is_passed and not self.is_test_outdated)

    @property
    def is_passed(self) -> bool:
        return self.is_exam_passed and self.is_test_passed

    @property
    def exam_state(self) -> State:
        return self.sitting.state if self.sitting else State(_("Not sat"), "")

    @property
    def test_state(self) -> State:
        if self.test is None:
            return State(_("Not yet held"), "")
        if self.test.is_passed and self.is_test_outdated:
            return State(_("Under other rules, so it no longer counts"), "late")
        return passed_or_not(self.test.is_passed)


def progress_of(unfinished: Iterable[Recertification]) -> list[Progress]:
    """Select them `WITH_ITS_CLASS`, and it takes a few queries for each version of the rules."""
    by_version: dict[RuleVersion, list[Recertification]] = defaultdict(list)
    for each in unfinished:
        by_version[each.enrolment.rule_version].append(each)
    return [found for version, some in by_version.items() for found in _under(version, some)]


def _under(version: RuleVersion, unfinished: list[Recertification]) -> Iterable[Progress]:
    keys, ids = Keys(version), [each.enrolment_id for each in unfinished]
    results = best_results(keys, Enrolment.objects.filter(pk__in=ids))
    tests = SignOff.objects.filter(enrolment__in=ids).defer("checklist", "remarks")
    latest = {test.enrolment_id: test for test in tests.order_by(*SignOff.AS_HELD)}
    for each in unfinished:
        test = latest.get(each.enrolment_id)
        if test and not each.counts_test(test.tested_on, test.saved_at):
            test = None
        is_outdated = bool(test and keys.changed(test.rule_version_id or version.pk))
        yield Progress(each, results[each.enrolment_id].get(each.exam_id), test, is_outdated)


def progress_now(unfinished: QuerySet[Recertification]) -> list[Progress]:
    """With any sitting marked whose time has run out."""
    finish_overdue(Sitting.objects.filter(recertification__in=unfinished))
    return progress_of(unfinished.select_related(*WITH_ITS_CLASS).order_by("pk"))


def passed_among(unfinished: QuerySet[Recertification]) -> list[Recertification]:
    """Those that wait only for their certificate."""
    tested = SignOff.objects.filter(
        enrolment=OuterRef("enrolment"), is_passed=True, saved_at__gte=OuterRef("started_at")
    )
    found = progress_now(unfinished.filter(Exists(tested)))
    return [each.recertification for each in found if each.is_passed]
