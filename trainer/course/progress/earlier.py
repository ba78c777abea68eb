"""Where a trainee stood at an earlier moment, worked out again from the answers until then."""

from collections.abc import Callable
from datetime import datetime
from functools import cache

from tables.houserules.models import RuleVersion
from trainer.drills.course import all_skills
from trainer.drills.skills.house_questions import class_of
from trainer.models import SkillStanding
from trainer.models.practice import OF_WRITTEN_SKILLS

from ..practice.modes import practice_stream
from ..practice.timing import mark_of, stored_timing
from ..recording import add_mark
from ..trainee import Trainee


def standings_at(
    moment: datetime, trainee: Trainee, under: Callable[[RuleVersion], Trainee]
) -> dict[str, SkillStanding]:
    """For reading only. `under` gives the same trainee under the rules of one of their answers."""
    stored = SkillStanding.objects.filter(**trainee.own)
    standings = {row.skill: row for row in stored.filter(practised_at__lte=moment)}
    lessons = stored.filter(OF_WRITTEN_SKILLS).values_list("skill", flat=True)
    moved_on = {*all_skills(), *lessons} - standings.keys()
    answers = trainee.attempts.filter(skill__in=moved_on, answered_at__lte=moment)
    then = cache(lambda version_id: under(RuleVersion.objects.get(pk=version_id)))
    for attempt in answers.select_related("redoes").order_by("answered_at", "pk").iterator():
        skill, answerer = attempt.taught, then(attempt.rule_version_id)
        if skill.name not in standings:
            standings[skill.name] = SkillStanding(**trainee.own, skill=skill.name)
        standing, timing = standings[skill.name], stored_timing(attempt, trainee.goal(skill))
        # The house's own questions are not among a stock skill's kinds, and have one level.
        level = next((kind.level for kind in skill.kinds if kind.name == attempt.kind), 1)
        standing.milliseconds += timing.milliseconds
        if mark := mark_of(attempt, level, timing):
            mark = mark._replace(version=attempt.rule_version_id, of_class=class_of(attempt.kind))
            standing.answered += 1
            if attempt.stream != practice_stream(skill.name, attempt.kind):
                taught = answerer.course.skill(skill.name) or skill
                add_mark(answerer, taught, standing, mark)
    return standings
