"""Each trainee's exams, sign-off and certificate, and whether they make them ready."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from trainer.course.keys import Keys
from trainer.drills.skill import Skill

from ..briefings.outstanding import unbriefed_among
from ..carried import certificates_in, tested_in, versions_named_by
from ..exams.allowances import fresh_starts
from ..exams.outdated import has_other_keys
from ..models import Certificate, Enrolment, Exam, Recertification, SchoolClass, SignOff, Sitting
from ..models.exams import NOTHING_MARKED
from .heat import HeatMap


class State(NamedTuple):
    """`tone` is "good", "bad", or "late" for what has to be done again."""

    text: str
    tone: str


def passed_or_not(is_passed: bool) -> State:
    if is_passed:
        return State(pgettext("a sign-off", "Passed"), "good")
    return State(pgettext("a sign-off", "Not passed"), "bad")


class BestSitting(NamedTuple):
    """A pass under rules that gave the exam other keys is no pass: it needs a recheck."""

    is_passed: bool
    percent: int
    sitting_id: int
    title: str
    needs_recheck: bool = False
    is_outdated: bool = False

    @property
    def state(self) -> State:
        figures = {"percent": self.percent}
        if self.needs_recheck:
            return State(_("Passed under other rules, %(percent)s%%") % figures, "late")
        if self.is_outdated:
            return State(_("Not passed under other rules, %(percent)s%%") % figures, "late")
        if self.is_passed:
            return State(_("Passed, %(percent)s%%") % figures, "good")
        return State(_("Not passed, %(percent)s%%") % figures, "bad")


@dataclass
class Readiness:
    """`results` has each exam's best sitting. The sign-off is the latest.

    During a `recertification`, only its exam is set, and an earlier sign-off is left out.
    """

    exams_set: frozenset[int]
    results: dict[int, BestSitting] = field(default_factory=dict)
    is_signed_off: bool | None = None
    tested_on: date | None = None
    valid_until: date | None = None
    is_revoked: bool | None = None
    has_holder: bool = True
    is_suspended: bool = False
    to_recheck: list[Skill] = field(default_factory=list)
    tested_under: int | None = None
    owes_briefing: bool = False
    recertification: Recertification | None = None

    def note(self, issued: Certificate) -> None:
        """Each that counts here, the earliest first."""
        self.is_revoked, self.has_holder = issued.revoked_at is not None, issued.has_holder
        if issued.has_holder and issued.status is Certificate.Status.VALID:
            self.valid_until = max(issued.expires_on, self.valid_until or issued.expires_on)
        if issued.has_holder and issued.status is Certificate.Status.SUSPENDED:
            self.is_suspended = True

    @property
    def has_passed(self) -> bool:
        passed = {exam for exam, result in self.results.items() if result.is_passed}
        return passed >= self.exams_set

    @property
    def is_ready(self) -> bool:
        """Once a certificate is issued, it decides, unless a recheck or a briefing is owed."""
        if self.to_recheck or self.owes_briefing:
            return False
        if self.is_revoked is None:
            return self.has_passed and bool(self.is_signed_off)
        return self.valid_until is not None

    @property
    def sign_off(self) -> State | None:
        return None if self.is_signed_off is None else passed_or_not(self.is_signed_off)

    @property
    def certificate(self) -> State | None:
        if self.valid_until:
            return State(pgettext("a certificate", "Valid"), "good")
        if self.is_suspended:
            return State(pgettext("a certificate", "Suspended"), "bad")
        if self.is_revoked is None:
            return None
        if self.is_revoked:
            return State(pgettext("a certificate", "Revoked"), "bad")
        if not self.has_holder:
            return State(pgettext("a certificate", "No longer verifies"), "bad")
        return State(pgettext("a certificate", "Expired"), "bad")


def exams_set_for(school_class: SchoolClass) -> QuerySet[Exam]:
    # Whoever was away on the day of an exam has yet to pass it, though it is closed again.
    sat = Sitting.objects.filter(exam=OuterRef("pk"), recertification=None)
    return school_class.exams.filter(Q(is_open=True) | Q(planned_on__isnull=False) | Exists(sat))


def best_results(keys: Keys, enrolments: QuerySet[Enrolment]) -> dict[int, dict[int, BestSitting]]:
    """By enrolment and exam. A sitting under other keys stands in until there is a new one.

    One from before a recertification with its exam is left out.
    """
    found: dict[int, dict[int, BestSitting]] = defaultdict(dict)
    sittings = Sitting.objects.filter(enrolment__in=enrolments, finished_at__isnull=False)
    fields = ("is_passed", "percent", "pk", "title", "rule_version", "terms", "result__failures")
    rows = sittings.order_by("exam").values_list("enrolment", "exam", "started_at", *fields)
    starts = fresh_starts(enrolments)
    for owner, exam, began, is_passed, percent, pk, title, version_id, terms, why in rows:
        start = starts.get((owner, exam))
        if NOTHING_MARKED in (why or ()) or (start and began < start.started_at):
            continue
        result, results = BestSitting(bool(is_passed), percent or 0, pk, title), found[owner]
        if has_other_keys(keys, version_id, terms):
            result = result._replace(is_passed=False, needs_recheck=is_passed, is_outdated=True)
        results[exam] = max(
            result,
            results.get(exam, result),
            key=lambda each: (not each.is_outdated, each.needs_recheck, each),
        )
    return found


def _shown_under(
    school_class: SchoolClass, enrolments: QuerySet[Enrolment], held: dict[int, list[Certificate]]
) -> dict[int, int | None]:
    """By enrolment, the version under which they last showed that they can deal, in any class.

    A graduate who has moved on to this class needs the same rechecks as one who stayed.
    """
    untested = {
        owner: each
        for owner, theirs in held.items()
        for each in theirs
        if each.is_recognition and not each.revoked_at
    }
    named = versions_named_by(list(untested.values()))
    recognised = {owner: named.get(each.pk) for owner, each in untested.items()}
    return recognised | tested_in(enrolments, school_class.rule_set_id)


def readiness_of_one(enrolment: Enrolment) -> Readiness:
    joined, alone = enrolment.school_class, Enrolment.objects.filter(pk=enrolment.pk)
    return readiness_of(joined, alone, HeatMap(joined, enrolment))[enrolment.pk]


def readiness_of(
    school_class: SchoolClass, enrolments: QuerySet[Enrolment], heat: HeatMap
) -> dict[int, Readiness]:
    """By enrolment. `heat` is theirs."""
    exams_set = frozenset(exams_set_for(school_class).values_list("pk", flat=True))
    results, users = best_results(heat.keys, enrolments), dict(enrolments.values_list("pk", "user"))
    found: dict[int, Readiness] = defaultdict(lambda: Readiness(exams_set))
    held = certificates_in(enrolments)
    tested_under = _shown_under(school_class, enrolments, held)
    for each in Recertification.objects.filter(enrolment__in=enrolments).unfinished():
        found[each.enrolment_id] = Readiness(frozenset([each.exam_id]), recertification=each)
    tests = SignOff.objects.filter(enrolment__in=enrolments).order_by(*SignOff.AS_HELD)
    for owner, is_passed, day, saved_at, version_id in tests.values_list(
        "enrolment", "is_passed", "tested_on", "saved_at", "rule_version"
    ):
        again = found[owner].recertification
        if not again or again.counts_test(day, saved_at):
            found[owner].is_signed_off, found[owner].tested_on = is_passed, day
        tested_under[owner] = version_id if is_passed else None
    unbriefed = unbriefed_among(enrolments)
    if versions := set(filter(None, tested_under.values())) - {school_class.rule_version_id}:
        heat.keys.compare_also(versions)
    for owner, user_id in users.items():
        found[owner].owes_briefing = user_id in unbriefed
        found[owner].results = results[owner]
        found[owner].tested_under = tested_under.get(owner)
        found[owner].to_recheck = heat.to_recheck(user_id, tested_under.get(owner))
        for issued in held[owner]:
            found[owner].note(issued)
    return found
