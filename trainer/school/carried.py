"""What follows a dealer from class to class: their certificates and table tests in that game."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from tables.houserules.kinship import kin_by_rule_set
from tables.houserules.models import RuleVersion

from .access import enrolments_seen_by
from .models import Certificate, Enrolment, SignOff
from .models.records import failing_since


class _Member(NamedTuple):
    pk: int
    rule_set_id: int
    ends: list[Any]


def counting_for(members: QuerySet[Enrolment]) -> Q:
    """Filters certificates or tests down to those that count for any of them."""
    kin, chosen = kin_by_rule_set(), Q(pk__in=())
    for rule_set_id in members.values_list("school_class__rule_set", flat=True).distinct():
        users = members.filter(school_class__rule_set=rule_set_id).values("user")
        chosen |= Q(
            enrolment__user__in=users, enrolment__school_class__rule_set__in=kin[rule_set_id]
        )
    return chosen


def _paired(
    members: QuerySet[Enrolment], rows: QuerySet[Any], made_at: str
) -> Iterator[tuple[int, Any]]:
    """Each row with each enrolment that it counts in. One that has ended gains no other's."""
    found = list(
        rows.filter(enrolment__user__in=members.values("user")).annotate(
            holder_id=F("enrolment__user"), rule_set_id=F("enrolment__school_class__rule_set")
        )
    )
    if not found:
        return
    kin, by_user = kin_by_rule_set(), defaultdict(list)
    for user_id, pk, rule_set_id, *ends in members.values_list(
        "user", "pk", "school_class__rule_set", "left_at", "school_class__archived_at"
    ):
        by_user[user_id].append(_Member(pk, rule_set_id, list(filter(None, ends))))
    for row in found:
        for member in by_user[row.holder_id]:
            is_in_time = all(getattr(row, made_at) <= end for end in member.ends)
            is_carried = is_in_time and row.rule_set_id in kin[member.rule_set_id]
            if is_carried or row.enrolment_id == member.pk:
                yield member.pk, row


def certificates_in(members: QuerySet[Enrolment]) -> dict[int, list[Certificate]]:
    """By enrolment, those that count there, the earliest first."""
    pairs = list(_paired(members, Certificate.objects.order_by("pk"), "issued_at"))
    found: dict[int, list[Certificate]] = defaultdict(list)
    failing = failing_since(members.values_list("user", flat=True)) if pairs else {}
    for owner, held in pairs:
        held.suspended_since = failing.get(held.holder_id)
        found[owner].append(held)
    return found


def carried_into(enrolment: Enrolment, reader: Any) -> list[tuple[Certificate, bool]]:
    """Those of other classes, the latest first, each with whether the reader may open it."""
    held = certificates_in(Enrolment.objects.filter(pk=enrolment.pk))[enrolment.pk]
    seen = enrolments_seen_by(reader).filter(user=enrolment.user_id).values_list("pk", flat=True)
    others = [each for each in held if each.enrolment_id != enrolment.pk and each.has_holder]
    return [(each, each.enrolment_id in seen) for each in reversed(others)]


def versions_named_by(certificates: list[Certificate]) -> dict[int, int]:
    """By certificate, the id of its version. They are as `certificates_in` gives them."""
    named = {
        each.pk: (vars(each)["rule_set_id"], each.statement.get("rule_version"))
        for each in certificates
    }
    versions = RuleVersion.objects.filter(rule_set__in={each[0] for each in named.values()})
    ids = {row[1:]: row[0] for row in versions.values_list("pk", "rule_set", "number")}
    return {pk: ids[name] for pk, name in named.items() if name in ids}


def tested_in(members: QuerySet[Enrolment], rule_set_id: int) -> dict[int, int | None]:
    """By enrolment, the version of their latest table test in this game, if it was a pass.

    One under a copy's rules, or its source's, stands in only for want of one under these.
    """
    tests = SignOff.objects.only("enrolment", "is_passed", "rule_version", "saved_at")
    pairs = _paired(members, tests.order_by(*SignOff.AS_HELD), "saved_at")
    return {
        owner: test.rule_version_id if test.is_passed else None
        for owner, test in sorted(pairs, key=lambda pair: pair[1].rule_set_id == rule_set_id)
    }
