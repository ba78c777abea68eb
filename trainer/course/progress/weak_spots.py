"""The kinds of question that most need work: on accuracy, then on method, then on speed."""

from typing import NamedTuple

from trainer.drills.marks import Goal, Score, read_marks
from trainer.drills.skill import Kind, Skill

from ..trainee import Trainee

MOST_SHOWN = 5
FEWEST_ANSWERS = 3


class WeakSpot(NamedTuple):
    skill: Skill
    kind: Kind
    score: Score
    goal: Goal

    @property
    def is_missed(self) -> bool:
        return self.score.percent < self.goal.percent

    @property
    def is_improper(self) -> bool:
        return self.score.proper * 100 < self.score.judged * self.goal.percent

    @property
    def is_slow(self) -> bool:
        return self.score.milliseconds is not None and not self.score.is_quick(self.goal)


def _weakness(spot: WeakSpot) -> tuple[int, float]:
    score = spot.score
    if spot.is_missed:
        # As if a few more had been right, so that 5 misses in 10 rank above 2 in 3.
        return 2, (score.answered - score.right) / (score.answered + FEWEST_ANSWERS)
    if spot.is_improper:
        return 1, score.improper / (score.judged + FEWEST_ANSWERS)
    return 0, (score.milliseconds or 0) / spot.goal.milliseconds


def weak_spots(trainee: Trainee) -> list[WeakSpot]:
    course = trainee.course
    rows = trainee.kind_standings.values_list("skill", "kind", "recent")
    stored = {(skill, kind): read_marks(recent) for skill, kind, recent in rows}
    spots = (
        WeakSpot(skill, kind, Score.of(marks), trainee.goal(skill))
        for skill in course.skills
        for kind in course.kinds(skill)
        if len(marks := trainee.keys.counting(skill, stored.get((skill.name, kind.name), ())))
        >= FEWEST_ANSWERS
    )
    weak = (spot for spot in spots if spot.is_missed or spot.is_improper or spot.is_slow)
    return sorted(weak, key=_weakness, reverse=True)[:MOST_SHOWN]
