"""Every place that holds words which somebody typed, and every copy that is kept of them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import BigIntegerField, F, Model, Q, QuerySet, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from casino.accounts.models import User
from tables.houserules.models import Draft, RuleSet, RuleVersion
from tables.models import Round, Table
from tables.wallets.models import Transfer
from trainer.drills.skills.lessons import LESSON_TITLES
from trainer.models import Attempt, Exercise, HouseQuestion, Lesson
from trainer.models.practice import OF_WRITTEN_SKILLS
from trainer.school.models import (
    Allowance,
    Certificate,
    Checklist,
    ClassroomHours,
    Exam,
    FeedToken,
    JournalEntry,
    Plan,
    SchoolClass,
    SignOff,
    Sitting,
    SittingQuestion,
)

_TYPED_IN_A_PLAN = ("title", "titles", "texts", "versions", "words")
_COPIED_TO_THE_LOG = ("school_class", "not_passed", "exam", "shelf", "title", "versions")


@dataclass(frozen=True)
class Place:
    """`about` leads to the user whom the words are about, if it is one person.

    In a JSON field, the words are the strings under any of `keys`, or with none, all strings.
    """

    title: str
    rows: QuerySet[Any]
    field: str
    about: str = ""
    keys: Collection[str] = ()

    @property
    def with_about(self) -> QuerySet[Any]:
        nobody = Cast(Value(None), BigIntegerField())
        rows: QuerySet[Any] = self.rows.annotate(about_id=F(self.about) if self.about else nobody)
        return rows.order_by()


def unguarded(model: type[Model]) -> QuerySet[Any]:
    """Past the guard of append-only tables. Only words are changed this way, never an amount."""
    return QuerySet(model)


def certificates_resting_on(tests: QuerySet[SignOff]) -> QuerySet[Certificate]:
    numbered = Certificate.objects.alias(test=Cast(KT("statement__sign_off"), BigIntegerField()))
    return numbered.filter(test__in=tests.values("pk"))


def places_of_others(leavers: Collection[User]) -> Iterator[Place]:
    """Without what is linked to an account: a leaver's is cleared anyway, and another's stays."""
    yield from _in_records(leavers)
    yield from _in_teaching()
    yield from _in_the_casino(leavers)
    yield from _in_logs(leavers)


def _in_records(leavers: Collection[User]) -> Iterator[Place]:
    trainee = "enrolment__user"
    theirs = Q(enrolment__user__in=leavers)
    unlinked = SignOff.objects.filter(assessor_account=None)
    certificates = Certificate.objects.exclude(theirs)
    on_unlinked = certificates_resting_on(unlinked).exclude(theirs)
    yield Place(_("Assessor"), unlinked, "assessor", trainee)
    yield Place(_("Remarks"), SignOff.objects.exclude(theirs), "remarks", trainee)
    yield Place(_("Certificate"), on_unlinked, "statement", trainee, ["assessor"])
    yield Place(_("Certificate"), certificates, "statement", trainee, ["reason"])
    yield Place(_("Certificate"), certificates, "statement", keys=["class", "rules", "title"])
    yield Place(_("Reason for revoking"), certificates, "revoked_because", trainee)
    yield Place(_("Extra time or attempt"), Allowance.objects.exclude(theirs), "reason", trainee)
    yield Place(_("Classroom hours"), unguarded(ClassroomHours), "topic")


def _in_teaching() -> Iterator[Place]:
    yield Place(_("Records feed"), unguarded(FeedToken), "name")
    yield Place(_("Class name"), unguarded(SchoolClass), "name")
    checklist = pgettext("of a table test", "Checklist")
    edited = SignOff.objects.filter(enrolment__school_class__checklist__isnull=False)
    yield Place(checklist, unguarded(Checklist), "entries", keys=["words"])
    yield Place(checklist, edited, "checklist", keys=["words"])
    yield Place(_("Exam"), unguarded(Exam), "title")
    yield Place(_("Exam"), unguarded(Sitting), "title")
    yield Place(_("Plan"), unguarded(Plan), "name")
    yield Place(_("Plan"), unguarded(Plan), "content", keys=_TYPED_IN_A_PLAN)
    yield Place(_("Exercise"), unguarded(Exercise), "title")
    yield Place(_("Question"), unguarded(HouseQuestion), "versions")
    for model in (Attempt, SittingQuestion):
        asked = unguarded(model).filter(OF_WRITTEN_SKILLS)
        yield Place(_("Question"), asked, "given", keys=["versions"])
        yield Place(_("Lesson"), asked, "given", keys=[LESSON_TITLES])
    yield Place(_("Lesson"), unguarded(Lesson), "titles")
    yield Place(_("Lesson"), unguarded(Lesson), "texts")
    yield Place(_("Lesson"), unguarded(Lesson), "history", keys=["titles"])
    yield Place(_("Lesson"), unguarded(Sitting), "terms", keys=["titles"])


def _in_the_casino(leavers: Collection[User]) -> Iterator[Place]:
    tables = unguarded(Table).exclude(host__in=leavers)
    rounds = Round.objects.filter(table__in=tables).values("pk")
    adjustments = unguarded(Transfer).filter(
        kind=Transfer.Kind.ADJUSTMENT, entries__wallet__user__in=_all_but(leavers)
    )
    table = pgettext("where a name was typed", "Name of a table")
    yield Place(table, tables, "name")
    yield Place(table, unguarded(Transfer).filter(round_number__in=rounds), "note")
    yield Place(_("Adjustment"), adjustments, "note", "entries__wallet__user")
    yield Place(_("House rules"), unguarded(RuleSet), "name")
    yield Place(_("House rules"), unguarded(RuleVersion), "note")
    yield Place(_("House rules"), unguarded(Draft), "typed", keys=["name", "note"])


def _in_logs(leavers: Collection[User]) -> Iterator[Place]:
    log = pgettext("where a name was typed", "Log")
    entries = unguarded(JournalEntry).exclude(subject__in=leavers)
    yield Place(log, entries, "details", "subject", ["reason"])
    yield Place(log, entries, "details", keys=_COPIED_TO_THE_LOG)
    accounts = Q(content_type=ContentType.objects.get_for_model(User))
    history = unguarded(LogEntry).exclude(accounts).exclude(pk__in=history_of_tables(leavers))
    yield Place(log, history, "object_repr")


def history_of(rows: QuerySet[Any]) -> QuerySet[LogEntry]:
    """What the admin site remembers of them."""
    kind, ids = ContentType.objects.get_for_model(rows.model), rows.values_list("pk", flat=True)
    return LogEntry.objects.filter(content_type=kind, object_id__in=[str(pk) for pk in ids])


def history_of_tables(hosts: Collection[User]) -> QuerySet[LogEntry]:
    return history_of(Table.objects.filter(host__in=hosts))


def _all_but(leavers: Collection[User]) -> QuerySet[User]:
    return User.objects.exclude(pk__in=[leaver.pk for leaver in leavers])
