"""Made-up practice, stored in bulk: a trainee who works through the course and improves."""

from collections import defaultdict
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from trainer.course.recording import SCORED_FOR_A_KIND
from trainer.course.review import reschedule
from trainer.drills.marks import SCORED_ANSWERS, Mark
from trainer.models import Attempt, DayTally, KindStanding, SkillStanding

ANSWERS_A_DAY = 160
ANSWERS_A_SITTING = 20
SHARE_NEVER_REDONE = 1 / 3


def _answers(trainee, count, random):
    """(time, skill, kind, mark), oldest first and ending now."""
    course, now = trainee.course, timezone.now()
    skills = course.skills
    for number in range(count):
        share = number / count
        if number % ANSWERS_A_SITTING == 0:
            # A new skill every third sitting, and otherwise one that has been met.
            met = skills[: number // (3 * ANSWERS_A_SITTING) + 1]
            skill = random.choice([met[-1], random.choice(met)])
            kinds = course.kinds(skill, random.choice(course.levels(skill)))
        kind = random.choice(kinds)
        spent = trainee.goal(skill).milliseconds * random.uniform(0.7, 1.3) * (1.4 - 0.6 * share)
        mark = Mark(
            random.random() < 0.8 + 0.17 * share,
            round(spent),
            kind.level,
            version=trainee.version.pk,
        )
        yield now - timedelta((count - 1 - number) // ANSWERS_A_DAY), skill, kind, mark


def _totals(marks):
    times = [mark.milliseconds for mark in marks if mark.is_right]
    return {
        "answered": len(marks),
        "right": len(times),
        "milliseconds": sum(mark.milliseconds for mark in marks),
        "timed": len(times),
        "timed_milliseconds": sum(times),
    }


def _attempts(trainee, answers, random):
    questions = {}
    for when, skill, kind, mark in answers:
        if (skill, kind) not in questions:
            questions[skill, kind] = trainee.course.ask(skill, kind, random)
        question = questions[skill, kind]
        yield Attempt(
            **trainee.own,
            rule_version=trainee.version,
            stream=f"practice {skill.name} {kind.level}",
            skill=skill.name,
            kind=kind.name,
            given=question.given,
            key=question.key,
            asked_at=when - timedelta(milliseconds=mark.milliseconds),
            answer=question.key if mark.is_right else "0",
            is_right=mark.is_right,
            answered_at=when,
            awaits_redo=not mark.is_right and random.random() < SHARE_NEVER_REDONE,
        )


def _skill_standing(trainee, skill, marks):
    levels = sorted({mark.level for mark in marks})
    at_each = ([mark for mark in marks if mark.level == level] for level in levels)
    recent = [mark for at_level in at_each for mark in at_level[-SCORED_ANSWERS:]]
    return SkillStanding(
        **trainee.own,
        skill=skill.name,
        levels={trainee.version.pk: levels[-1]},
        recent=recent,
        **_totals(marks),
    )


def _kind_standing(trainee, skill, kind, dated):
    marks = [mark for _, mark in dated]
    standing = KindStanding(
        **trainee.own, skill=skill.name, kind=kind.name, due=dated[0][0], **_totals(marks)
    )
    standing.recent = marks[-SCORED_FOR_A_KIND:]
    for day, mark in dated:
        reschedule(standing, mark, trainee.goal(skill), day)
    return standing


@transaction.atomic
def store_history(trainee, count):
    """That many attempts, with the totals that match them."""
    random = Random(0)
    answers = list(_answers(trainee, count, random))
    by_skill, by_kind, by_day = defaultdict(list), defaultdict(list), defaultdict(list)
    for when, skill, kind, mark in answers:
        day = timezone.localdate(when)
        by_skill[skill].append(mark)
        by_kind[skill, kind].append((day, mark))
        by_day[day, skill].append(mark)
    Attempt.objects.bulk_create(_attempts(trainee, answers, random))
    SkillStanding.objects.bulk_create(
        _skill_standing(trainee, skill, marks) for skill, marks in by_skill.items()
    )
    KindStanding.objects.bulk_create(
        _kind_standing(trainee, skill, kind, dated) for (skill, kind), dated in by_kind.items()
    )
    DayTally.objects.bulk_create(
        DayTally(**trainee.own, day=day, skill=skill.name, **_totals(marks))
        for (day, skill), marks in by_day.items()
    )
