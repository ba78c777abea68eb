"""The export with a row for each answer, in drills and in finished exams."""

from collections.abc import Callable, Iterator
from functools import cache

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tables.houserules.models import RuleVersion, UnreadableRulesError
from tables.lib.exports.sheets import Batch, Sheet, Value
from trainer.course.material import kinds_for_exams, of_other_classes
from trainer.course.practice.attempt_words import Answered
from trainer.dealing.currency import piles_text
from trainer.drills.exhibits.basic import in_words
from trainer.models import Attempt

from ..exams.as_attempts import marked
from ..exams.finishing import finish_overdue
from ..exams.secrecy import secret_numbers
from ..models import Enrolment, SchoolClass, Sitting
from .summary import yes_or_no

BATCH = 200


def attempts_of(enrolment: Enrolment) -> QuerySet[Attempt]:
    """Those answered under the class's rule set, until the class ended for the trainee."""
    answered = Attempt.objects.filter(
        user_id=enrolment.user_id,
        rule_set_id=enrolment.school_class.rule_set_id,
        answered_at__isnull=False,
    ).exclude(of_other_classes(enrolment.school_class_id))
    return answered.filter(answered_at__lte=enrolment.ended_at) if enrolment.ended_at else answered


def sealed_answers_sheet(school_class: SchoolClass) -> Sheet:
    """For a reader who does not teach: a question for exams only has its mark, and no words."""
    return answers_sheet(school_class, is_sealed=True)


def answers_sheet(school_class: SchoolClass, *, is_sealed: bool = False) -> Sheet:
    headings = [
        _("Name"),
        _("Employee ID"),
        _("Exam"),
        _("Answered at"),
        _("Rule version"),
        _("Skill"),
        _("Question"),
        _("Trainee’s answer"),
        _("Right answer"),
        _("Answered correctly"),
        _("Mistake"),
        _("Seconds"),
        _("Trainee’s chips"),
        _("In the proper chips"),
        _("Said aloud"),
    ]
    return Sheet(_("Every answer"), headings, _batches(school_class, is_sealed))


def _batches(school_class: SchoolClass, is_sealed: bool) -> Iterator[Batch]:
    finish_overdue(Sitting.objects.filter(exam__school_class=school_class))
    version: Callable[[int], RuleVersion] = cache(lambda pk: RuleVersion.objects.get(pk=pk))
    kinds = kinds_for_exams() if is_sealed else set()
    for member in school_class.roll:
        who: list[Value] = [member.user.name, member.user.username]
        attempts, last = attempts_of(member).order_by("pk"), 0
        # Each batch is a query of its own, so that no cursor stays open for a slow reader.
        while batch := list(attempts.filter(pk__gt=last)[:BATCH]):
            for each in batch:
                each.rule_version = version(each.rule_version_id)
            yield [[*who, None, *_told(Answered(each), each.kind in kinds)] for each in batch]
            last = batch[-1].pk
        for sitting in member.sittings.filter(finished_at__isnull=False).order_by("pk"):
            sitting.rule_version = version(sitting.rule_version_id)
            title = f"{sitting.title} ({sitting.number})"
            secret = secret_numbers(sitting) if is_sealed else set()
            yield [
                [
                    *who,
                    title,
                    *_told(answered, each.number in secret, each.number in sitting.withdrawn),
                ]
                for each, answered in marked(sitting)
            ]


def _told(answered: Answered, is_secret: bool, is_withdrawn: bool = False) -> list[Value]:
    attempt, version = answered.attempt, answered.attempt.rule_version
    mark = _("Misheard") if attempt.misheard_at else yes_or_no(bool(attempt.is_right))
    if is_withdrawn:
        mark = pgettext("a question in an exam", "Withdrawn")
    how = [
        None if attempt.is_proper is None else yes_or_no(attempt.is_proper),
        yes_or_no(attempt.is_spoken),
    ]
    title = str(attempt.taught.title)
    about: list[Value] = [attempt.answered_at, version.number, title]
    if is_secret:
        sealed = _("This question is for exams only, and is not shown.")
        return [*about, sealed, None, None, mark, None, _seconds(attempt), None, *how]
    try:
        posed, house = answered.asked.posed, version.house
    except UnreadableRulesError:
        unread = _("These rules cannot be read")
        return [*about, unread, None, None, mark, None, _seconds(attempt), None, *how]
    return [
        *about,
        "\n".join([str(posed.prompt), *(in_words(shown, house) for shown in posed.exhibits)]),
        None if attempt.is_open else str(answered.answer),
        str(answered.key),
        mark,
        None if attempt.is_open or not answered.mistake else str(answered.mistake.text),
        _seconds(attempt),
        piles_text(house, answered.chips) or None,
        *how,
    ]


def _seconds(asked: Attempt) -> float | None:
    if asked.milliseconds is not None:
        return round((asked.milliseconds - asked.milliseconds_hearing) / 1000, 1)
    if asked.answered_at and asked.asked_at:
        return round((asked.answered_at - asked.asked_at).total_seconds(), 1)
    return None
