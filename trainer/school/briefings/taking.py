"""Acknowledging a briefing, and answering its questions. Each step is safe to send twice."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from trainer.dealing.notation import write_piles
from trainer.drills.answers import Reply
from trainer.drills.briefing.questions import questions_on
from trainer.drills.skill import Question

from ..models import Briefing, BriefingAttempt, BriefingQuestion
from .duties import changing_briefings, settle
from .outstanding import open_to, outstanding
from .shown import skill_of

PASS_PERCENT = 90
# A small change has few questions, and some have to come again.
TRIES_FOR_FRESH_ONES = 3
# With fewer questions, the same ones come again, and their answers have just been shown.
FEWEST_TO_RETRY_AT_ONCE = 4
PAUSE = timedelta(minutes=10)


def needed_of(total: int) -> int:
    return -(-total * PASS_PERCENT // 100)


def can_be_taken(briefing: Briefing) -> bool:
    return open_to(briefing.user_id).filter(briefing=briefing).exists()


def paused_until(briefing: Briefing) -> datetime | None:
    """A short one that was failed waits, so that a pass is recalled and not just copied."""
    last = briefing.attempts.last()
    if not (last and last.finished_at) or last.is_passed or last.total >= FEWEST_TO_RETRY_AT_ONCE:
        return None
    until = last.finished_at + PAUSE
    return until if until > timezone.now() else None


def open_question(briefing: Briefing) -> BriefingQuestion | None:
    return _questions_of(briefing).filter(answered_at=None).first()


def _questions_of(briefing: Briefing) -> QuerySet[BriefingQuestion]:
    return BriefingQuestion.objects.filter(attempt__briefing=briefing)


def start(briefing: Briefing, number: int) -> None:
    """Acknowledges it, and begins that attempt if it is the next and none is under way."""

    def is_due() -> bool:
        finished = briefing.attempts.exclude(finished_at=None).count()
        is_next = finished == briefing.attempts.count() == number - 1
        return is_next and can_be_taken(briefing) and not paused_until(briefing)

    if not is_due():
        return
    drawn = _fresh_questions(briefing, number)
    with changing_briefings(briefing.after.rule_set_id):
        if not is_due():
            return
        now, total = timezone.now(), len(drawn)
        Briefing.objects.filter(pk=briefing.pk, acknowledged_at=None).update(acknowledged_at=now)
        attempt = briefing.attempts.create(number=number, total=total, needed=needed_of(total))
        name = skill_of(briefing).name
        BriefingQuestion.objects.bulk_create(
            BriefingQuestion(
                attempt=attempt, number=place, skill=name, kind=q.kind, given=q.given, key=q.key
            )
            for place, q in enumerate(drawn, 1)
        )
        _count(attempt, now)


def _fresh_questions(briefing: Briefing, number: int) -> list[Question]:
    met = list(_questions_of(briefing).values_list("given", flat=True))
    papers = []
    for again in range(TRIES_FOR_FRESH_ONES):
        seed = f"{briefing.pk}:{number}:{again}"
        paper = questions_on(briefing.before.house, briefing.after.house, seed)
        repeats = sum(question.given in met for question in paper)
        papers.append((repeats, paper))
        if not repeats:
            break
    return min(papers, key=lambda each: each[0])[1]


def answer(question: BriefingQuestion, reply: Reply) -> None:
    """Only the open question takes one, and only while its briefing is asked for."""
    briefing, is_right = question.attempt.briefing, reply.value == question.key
    asked = Question(question.kind, question.given, question.key)
    skill, house = skill_of(briefing), briefing.after.house
    mistake = None if is_right else skill.diagnose(house, asked, reply.value)
    with changing_briefings(briefing.after.rule_set_id):
        if question != open_question(briefing) or not can_be_taken(briefing):
            return
        question.answer, question.chips = reply.value, write_piles(reply.chips)
        question.is_right, question.mistake = is_right, mistake.code if mistake else ""
        question.answered_at = timezone.now()
        question.save()
        _count(question.attempt, question.answered_at)


def _count(attempt: BriefingAttempt, now: datetime) -> None:
    attempt.right = attempt.questions.filter(is_right=True).count()
    if not attempt.questions.filter(answered_at=None).exists():
        attempt.finished_at = now
    attempt.save(update_fields=["right", "finished_at"])
    if attempt.is_passed:
        Briefing.objects.filter(pk=attempt.briefing_id).update(passed_at=now)
        _let_it_serve_elsewhere(attempt.briefing)


def _let_it_serve_elsewhere(briefing: Briefing) -> None:
    """Another class of theirs may have come to these rules by other steps."""
    others = outstanding().filter(
        enrolment__user=briefing.user_id, briefing__after__rule_set=briefing.after.rule_set_id
    )
    for duty in others.exclude(enrolment__in=briefing.duties.values("enrolment")):
        school_class = duty.enrolment.school_class
        day = min(duty.due_on, timezone.localdate())
        settle(school_class, school_class.members.filter(pk=duty.enrolment_id), day)
