from datetime import timedelta

import pytest
from django.utils import timezone

from trainer.course.recording import record
from trainer.course.trainee import Trainee
from trainer.drills.course import all_skills
from trainer.drills.marks import SCORED_ANSWERS, Mark
from trainer.models import SkillStanding


class Past:
    """Gives a learner answers from earlier on, without the pages."""

    def __init__(self, learner):
        self.learner = learner

    @property
    def trainee(self):
        return Trainee(self.learner.user.pk, self.learner.rule_set)

    def answer(self, skill, kind, right=0, wrong=0, seconds=1, days_ago=0):
        """The wrong ones come first. `kind` may be its place among the skill's kinds."""
        trainee, skill = self.trainee, all_skills()[skill]
        course, spent = trainee.course, round(1000 * seconds)
        kind = course.kinds(skill)[kind] if isinstance(kind, int) else course.kind(skill, kind)
        when = timezone.now() - timedelta(days_ago)
        trainee.kind_standings.get_or_create(
            **trainee.own, skill=skill.name, kind=kind.name, defaults={"due": when.date()}
        )
        for is_right in [False] * wrong + [True] * right:
            record(trainee, skill, kind, Mark(is_right, spent, kind.level), spent, when)

    def master(self, skills, milliseconds=100):
        trainee = self.trainee
        for skill in skills:
            top = trainee.course.levels(skill)[-1]
            recent = [Mark(True, milliseconds, top, version=trainee.version.pk)] * SCORED_ANSWERS
            SkillStanding.objects.create(
                **trainee.own,
                skill=skill.name,
                levels={trainee.version.pk: top},
                recent=recent,
                answered=len(recent),
            )


@pytest.fixture
def past(learner):
    return Past(learner)
