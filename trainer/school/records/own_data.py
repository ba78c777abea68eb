"""One user's profile, training and wallet, as JSON made piece by piece.

Every field is named, so that none that is added later gets out unnoticed.
"""

import json
from collections.abc import Iterator
from datetime import date, datetime
from itertools import islice
from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from tables.blackjack.money import format_amount
from tables.wallets.models import Entry
from trainer.course.material import kinds_for_exams
from trainer.models import Attempt, Shift, ShiftRound
from trainer.models.practice import WITHDRAWN

from ..exams.secrecy import secret_numbers
from ..models import (
    Allowance,
    Briefing,
    BriefingAttempt,
    BriefingQuestion,
    Certificate,
    ClassroomHours,
    Enrolment,
    Recertification,
    Reminder,
    SignOff,
    Sitting,
    SittingQuestion,
)

FORMAT = 1
ROWS_IN_A_QUERY = 500
ROWS_IN_A_PIECE = 50

Row = dict[str, Any]

_PROFILE = "username display_name full_name reading email language role date_joined last_login"
_ANSWERED = "skill kind given key answer chips is_right mistake asked_at answered_at"
_IN_DRILLS = "is_proper is_spoken misheard_at"
_TELLING = ("given", "key", "is_right", "mistake")
_RULES = {"rules": F("rule_version__rule_set__name"), "rules_version": F("rule_version__number")}


def json_of(user_id: int) -> Iterator[str]:
    profile = get_user_model().objects.values(*_PROFILE.split()).get(pk=user_id)
    yield f'{{"format": {FORMAT}, "made_at": {_json(timezone.now())},\n"profile": {_json(profile)}'
    for name, rows in _sections(user_id).items():
        yield f',\n"{name}": ['
        separator = "\n"
        while piece := list(islice(rows, ROWS_IN_A_PIECE)):
            yield separator + ",\n".join(map(_json, piece))
            separator = ",\n"
        yield "]"
    yield "}\n"


def _sections(user_id: int) -> dict[str, Iterator[Row]]:
    own = Q(enrolment__user_id=user_id)
    return {
        "enrolments": _rows(
            Enrolment.objects.filter(user_id=user_id),
            "joined_at left_at",
            class_name=F("school_class__name"),
        ),
        "attempts": _attempts(user_id),
        "shifts": _shifts(user_id),
        "sittings": _sittings(user_id),
        "allowances": _rows(
            Allowance.objects.filter(own),
            "enrolment sitting minutes reason given_at",
            exam_title=F("exam__title"),
        ),
        "sign_offs": _rows(
            SignOff.objects.filter(own),
            "enrolment assessor tested_on checklist is_passed remarks saved_at",
            **_RULES,
        ),
        "classroom_hours": _rows(
            ClassroomHours.objects.filter(own), "enrolment held_on minutes topic"
        ),
        "certificates": _certificates(user_id),
        "company_accounts": _company_accounts(user_id),
        "briefings": _briefings(user_id),
        "recertifications": _rows(
            Recertification.objects.filter(own),
            "enrolment due started_at finished_at certificate cancelled_at",
            exam_title=F("exam__title"),
        ),
        "reminders": _rows(
            Reminder.objects.filter(user_id=user_id, is_in_digest=False).exclude(sent_at=None),
            "topic sent_at",
        ),
        "wallet_statement": _statement(user_id),
    }


def _attempts(user_id: int) -> Iterator[Row]:
    own = Attempt.objects.filter(user_id=user_id)
    still_open = own.filter(answered_at=None).exclude(stream__startswith=WITHDRAWN)
    waiting = list(still_open.values_list("skill", "given"))
    for_exams = kinds_for_exams()
    for row in _rows(own.exclude(answered_at=None), f"{_ANSWERED} {_IN_DRILLS}", **_RULES):
        # A missed question is asked again, so an old key may be that of an open question.
        if (row["skill"], row["given"]) in waiting:
            del row["key"]
        yield _sealed(row) if row["kind"] in for_exams else row


def _shifts(user_id: int) -> Iterator[Row]:
    shown = Q(sitting__isnull=True) | Q(sitting__finished_at__isnull=False)
    shifts = Shift.objects.filter(shown, user_id=user_id)
    for row in _rows(shifts, "mode options started_at ended_at summary", **_RULES):
        # A plan holds the cards that are yet to come.
        fields = ["number", "inputs", *(["plan"] if row["ended_at"] else [])]
        rounds = ShiftRound.objects.filter(shift_id=row["id"]).order_by("number")
        yield row | {"rounds": list(rounds.values(*fields))}


def _sittings(user_id: int) -> Iterator[Row]:
    finished = Sitting.objects.filter(enrolment__user_id=user_id).exclude(finished_at=None)
    fields = "enrolment shift title number terms started_at finished_at percent is_passed result"
    fields += " extra_minutes is_extra_attempt outages sign_outs recertification"
    for row in _rows(finished, fields, **_RULES):
        questions = SittingQuestion.objects.filter(sitting_id=row["id"])
        secret = secret_numbers(finished.get(pk=row["id"]))
        asked = questions.values(
            "number", *_ANSWERED.split(), "milliseconds_down", "milliseconds_stalled"
        )
        yield row | {"questions": [_sealed(q) if q["number"] in secret else q for q in asked]}


def _sealed(answered: Row) -> Row:
    """An answer to a question for exams only, without what would tell the question or its key."""
    return {name: value for name, value in answered.items() if name not in _TELLING}


def _certificates(user_id: int) -> Iterator[Row]:
    held = Certificate.objects.filter(enrolment__user_id=user_id)
    fields = "enrolment token statement issued_at expires_on revoked_at revoked_because"
    for row in _rows(held, fields):
        certificate = held.get(pk=row["id"])
        is_suspended = certificate.status is Certificate.Status.SUSPENDED
        since = certificate.suspended_since if is_suspended else None
        yield row | {"status": certificate.status, "suspended_since": since}


def _company_accounts(user_id: int) -> Iterator[Row]:
    links = apps.get_model("accounts", "CompanyLink").objects.filter(user_id=user_id)
    return _rows(links, "issuer subject name linked_at")


def _briefings(user_id: int) -> Iterator[Row]:
    own = Briefing.objects.filter(user_id=user_id).exclude(duties=None)
    rules = {
        "rules": F("after__rule_set__name"),
        "from_rules": F("before__rule_set__name"),
        "from_version": F("before__number"),
        "to_version": F("after__number"),
    }
    for row in _rows(own, "acknowledged_at passed_at took_effect_at", **rules):
        attempts = BriefingAttempt.objects.filter(briefing_id=row["id"])
        fields = "number total needed right started_at finished_at"
        yield row | {"attempts": [_with_answers(each) for each in _rows(attempts, fields)]}


def _with_answers(attempt: Row) -> Row:
    """Without the questions that are still to come."""
    answered = BriefingQuestion.objects.filter(attempt_id=attempt["id"]).exclude(answered_at=None)
    fields = "number kind given key answer chips is_right mistake answered_at"
    return attempt | {"questions": list(answered.values(*fields.split()))}


def _statement(user_id: int) -> Iterator[Row]:
    names = ("made_at", "kind", "round_number", "detail", "note")
    of_transfer = {name: F(f"transfer__{name}") for name in names}
    entries = Entry.objects.filter(wallet__user_id=user_id)
    for row in _rows(entries, "amount balance_after", **of_transfer):
        yield row | {name: format_amount(row[name]) for name in ("amount", "balance_after")}


def _rows(queryset: QuerySet[Any], fields: str, **named: F) -> Iterator[Row]:
    """Paged by id, so that no cursor stays open while a slow reader waits."""
    rows, last = queryset.order_by("id").values("id", *fields.split(), **named), 0
    while page := list(rows.filter(id__gt=last)[:ROWS_IN_A_QUERY]):
        yield from page
        last = page[-1]["id"]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=_date_text)


def _date_text(value: date) -> str:
    return (timezone.localtime(value) if isinstance(value, datetime) else value).isoformat()
