"""What the register says of some people, with no query for each of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from tables.houserules.kinship import kin_by_rule_set
from tables.wording.names import house_name

from ..briefings.rechecks import rechecks_to_do
from ..models import BriefingDuty, Certificate, Enrolment, SignOff
from ..models.records import failing_since
from ..overview.readiness import State, passed_or_not
from .filters import NO_CERTIFICATE, STATUSES
from .people import Staff
from .progress import Progress, progress_now
from .topics import DAYS_BEFORE_EXPIRY


@dataclass
class Row:
    """`enrolments` has the latest first. `owed` has one duty for each briefing, earliest first.

    `is_test_passed` is of their latest table test. `rechecks` are the skills that a change of rules
    has assigned to them, and that they have yet to meet.
    """

    person: Any
    today: date
    enrolments: list[Enrolment] = field(default_factory=list)
    certificate: Certificate | None = None
    briefed_to: int | None = None
    briefed_on: str | None = None
    is_briefed_on_other_rules: bool = False
    owed: list[BriefingDuty] = field(default_factory=list)
    progress: Progress | None = None
    is_test_passed: bool | None = None
    rechecks: set[str] = field(default_factory=set)

    @property
    def running(self) -> list[Enrolment]:
        return [each for each in self.enrolments if each.ended_at is None]

    @property
    def enrolment_id(self) -> int:
        """The one whose record their name leads to."""
        return (self.running or self.enrolments)[0].pk

    @property
    def status(self) -> str:
        return self.certificate.status if self.certificate else NO_CERTIFICATE

    @property
    def status_text(self) -> str:
        return str(STATUSES[self.status])

    @property
    def expires_on(self) -> date | None:
        held = self.certificate
        return held.expires_on if held and not held.revoked_at else None

    @property
    def days_left(self) -> int | None:
        """Only when they are few."""
        days = (self.expires_on - self.today).days if self.expires_on else -1
        return days if 0 <= days <= DAYS_BEFORE_EXPIRY else None

    @property
    def test_state(self) -> State | None:
        return None if self.is_test_passed is None else passed_or_not(self.is_test_passed)

    @property
    def version(self) -> int | None:
        held = self.own_certificate
        return held.statement.get("rule_version") if held else None

    @property
    def own_certificate(self) -> Certificate | None:
        """Of one from a class that the viewer does not read, they learn the state and last day."""
        held = self.certificate
        return held if held and any(e.pk == held.enrolment_id for e in self.enrolments) else None


def rows_of(staff: Staff, people: Iterable[Any]) -> list[Row]:
    rows = {person.pk: Row(person, staff.today) for person in people}
    ids = list(rows)
    joined = staff.enrolments.filter(user__in=ids).select_related("school_class")
    enrolments = {each.pk: each for each in joined.order_by("-joined_at", "-pk")}
    for enrolment in enrolments.values():
        rows[enrolment.user_id].enrolments.append(enrolment)
    # By these ids, a database looks at their records alone, and not at those of the whole class.
    theirs = {"enrolment__in": list(enrolments)}
    failing = failing_since(ids)
    certificates = staff.certificates.filter(enrolment__user__in=ids)
    for held in staff.in_order(certificates.select_related("enrolment__school_class")).reverse():
        held.suspended_since = failing.get(held.enrolment.user_id)
        rows[held.enrolment.user_id].certificate = held
    owed = staff.briefings_owed.filter(**theirs).select_related("briefing__after")
    for duty in owed.defer("briefing__after__document").order_by("due_on", "pk"):
        row = rows[duty.briefing.user_id]
        if all(each.briefing_id != duty.briefing_id for each in row.owed):
            row.owed.append(duty)
    passed = BriefingDuty.objects.filter(**theirs, dropped_at=None).exclude(
        briefing__passed_at=None
    )
    kin = kin_by_rule_set()
    for user_id, rule_set_id, name, number, at in passed.order_by(
        "briefing__passed_at"
    ).values_list(
        "briefing__user",
        "briefing__after__rule_set",
        "briefing__after__rule_set__name",
        "briefing__after__number",
        "briefing__passed_at",
    ):
        row = rows[user_id]
        if (
            at
            and row.certificate
            and row.certificate.enrolment.school_class.rule_set_id in kin[rule_set_id]
        ):
            _note_briefing(row, rule_set_id, house_name(name), number, at)
    for progress in progress_now(staff.recertifications.filter(**theirs)):
        rows[progress.recertification.enrolment.user_id].progress = progress
    tests = SignOff.objects.filter(**theirs).order_by(*SignOff.AS_HELD)
    for enrolment_id, is_passed in tests.values_list("enrolment", "is_passed"):
        rows[enrolments[enrolment_id].user_id].is_test_passed = is_passed
    for standing in rechecks_to_do([each for row in rows.values() for each in row.running]):
        rows[standing.user_id].rechecks.add(standing.assignment.skill)
    return [row for row in rows.values() if row.enrolments]


def _note_briefing(row: Row, rule_set_id: int, name: str, number: int, at: datetime) -> None:
    """It counts if it goes beyond the certificate, and not past a briefing that is still owed."""
    assert row.certificate
    is_on_its_rules = row.certificate.enrolment.school_class.rule_set_id == rule_set_id
    if not is_on_its_rules and at < row.certificate.issued_at:
        return
    certified_on = row.certificate.statement.get("rule_version", 0) if is_on_its_rules else 0
    so_far = row.briefed_to if row.briefed_to and row.briefed_on == name else certified_on
    owed = (each.briefing.after for each in row.owed)
    has_gap = any(each.rule_set_id == rule_set_id and each.number < number for each in owed)
    if not has_gap and number > so_far:
        row.briefed_to, row.briefed_on = number, name
        row.is_briefed_on_other_rules = not (is_on_its_rules and row.own_certificate)
