"""Material that 0.1.0 stored under a rule set reaches the trainees whom it reached then."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.processes import MANAGE, ON_SQLITE, run
from tests.releases import HOME, unpack

VERSIONS = {"en": {"text": "Tips?", "right": "Box", "wrong": ["Pocket"], "why": "Pooled."}}
ROUNDS = [{"cards": "TS 9H 9D 9C", "spots": [{"bet": "25", "actions": ["stand"]}]}]
OF_THE_CLASS = "rule_set_id, instructor_id, created_at FROM school_schoolclass"
LOOK = """
from casino.accounts.models import User
from trainer.school.models import SchoolClass
from trainer.course.trainee import Trainee
school_class = SchoolClass.objects.get()
outsider = User.objects.filter(enrolments=None).first()
for user_id in (school_class.members.first().user_id, outsider.pk):
    trainee = Trainee(user_id, school_class.rule_set)
    skill = trainee.course.skill("house-questions")
    print([k.name for k in skill.kinds], tuple(trainee.goal(skill)), trainee.exercises.get())
"""


@pytest.mark.slow
def test_it_becomes_the_houses_and_keeps_its_place_in_reviews(tmp_path):
    folder = unpack(HOME / "0.1.0", tmp_path)
    with closing(sqlite3.connect(folder / "cutcard.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO trainer_housequestion (id, versions, rule_set_id, saved_by_id, saved_at) "
            f"SELECT 7, ?, {OF_THE_CLASS}",
            [json.dumps(VERSIONS)],
        )
        database.execute(
            "INSERT INTO trainer_exercise (title, rounds, rule_set_id, saved_by_id, saved_at) "
            f"SELECT 'One', ?, {OF_THE_CLASS}",
            [json.dumps(ROUNDS)],
        )
        database.execute(
            "INSERT INTO trainer_target (skill, percent, milliseconds, rule_set_id) "
            "SELECT 'house-questions', 75, 9000, rule_set_id FROM school_schoolclass"
        )
    assert run([*MANAGE, "migrate"], folder, ON_SQLITE).returncode == 0
    seen = run([*MANAGE, "shell", "-v", "0", "-c", LOOK], folder, ON_SQLITE)
    assert seen.stdout.splitlines() == ["['question-7'] (75, 9000, 30) One"] * 2, seen.stderr
