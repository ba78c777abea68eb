"""An instructor keeps what a trainee did before leaving, and sees nothing that came after."""

import re
from datetime import date, timedelta
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.urls import reverse

from tables.houserules.versions import save_version
from tests.fixtures import house_with
from tests.pages import body_of
from tests.trainer.replies import near_misses
from tests.trainer.school.overview.classes import enrol, sign_off
from tests.trainer.school.records.leaving import leave
from tests.trainer.school.teaching.writing import Author
from trainer.course.practice.asking import open_attempt, submit
from trainer.course.practice.attempt_words import Asked
from trainer.course.practice.modes import Mistakes, Practice
from trainer.course.progress.mastery import masteries_of
from trainer.course.trainee import Trainee
from trainer.drills.answers import Reply
from trainer.models import Attempt
from trainer.school.models import SchoolClass
from trainer.school.overview.heat import as_enrolled
from trainer.school.overview.hours import drill_milliseconds
from trainer.seat.dealing import Mode
from trainer.seat.options import Options
from trainer.shifts import service

PAYOUT, TOTAL, HOUSE = "blackjack-payout", "hand-total", "house-questions"


def answer(mode, count, random, misses=0.0, seconds=(1, 2, 3)):
    for _ in range(count):
        attempt = open_attempt(mode, random, is_timed=random.random() > 0.1)
        attempt.asked_at -= timedelta(seconds=random.choice(seconds))
        attempt.save(update_fields=["asked_at"])
        is_missed = random.random() < misses
        form = Asked.of(attempt).posed.form
        submit(
            mode, attempt, Reply(near_misses(form, attempt.key)[0] if is_missed else attempt.key)
        )


def drill(enrolment, name, level=None, kind=None):
    trainee = Trainee(enrolment.user_id, enrolment.school_class.rule_set)
    skill = trainee.course.skill(name)
    chosen = None if kind is None else trainee.course.kinds(skill)[kind]
    return Practice(trainee, skill, trainee.course.levels(skill)[level] if level else None, chosen)


def archive(teacher, enrolment):
    settings = reverse("school:class_settings", args=[enrolment.school_class_id])
    teacher.post(settings, {"action": "archive"}, follow=True)


@pytest.mark.sample(1)
@pytest.mark.parametrize("end", [leave, archive])
def test_no_page_or_export_moves_with_later_practice(teacher, enrolment, school_class, end):
    random = Random(1)
    enrol(school_class, "stays"), sign_off(enrolment)
    answer(drill(enrolment, PAYOUT, level=-1), 30, random)
    answer(drill(enrolment, TOTAL), 4, random, misses=1)
    for skill in (PAYOUT, TOTAL):
        school_class.assignments.create(skill=skill, level=1, percent=90, due=date(2020, 1, 1))
    end(teacher, enrolment)

    def seen():
        pages = {}
        for owner, names in [
            (enrolment, "record trainee missed certificates"),
            (school_class, "class people assignments export_summary_csv export_answers_csv"),
        ]:
            for name in names.split():
                page = teacher.get(reverse(f"school:{name}", args=[owner.pk]))
                text = body_of(page).decode() if page.streaming else page.text
                pages[name] = re.sub(r"\b[A-Za-z0-9]{64}\b", "", text)
        return pages

    before = seen()
    assert "Mastered" in before["record"] and "Mastered" in before["trainee"]
    answer(drill(enrolment, PAYOUT, level=-1), 8, random, misses=1, seconds=[50])
    answer(drill(enrolment, TOTAL, level=-1), 30, random)
    answer(Mistakes(drill(enrolment, TOTAL).trainee), 2, random)
    shift = service.start(
        enrolment.user_id, school_class.rule_version, Mode.PRACTICE, Options(1, 1)
    )
    service.end(shift)
    assert seen() == before
    assert teacher.get(reverse("trainer:debrief", args=[shift.pk])).status_code == 404
    if end is archive:
        assert "Mastered" in before["export_summary_csv"]
        archive(teacher, enrolment)
        assert seen() == before
        teacher.post(
            reverse("school:class_settings", args=[school_class.pk]), {"action": "restore"}
        )
        assert seen()["export_summary_csv"].count("Mastered") == 1
        assert seen()["export_summary_csv"] != before["export_summary_csv"]


@pytest.mark.sample(1)
@pytest.mark.parametrize("has_times", [True, False])
def test_what_came_before_is_worked_out_as_it_was_counted(
    teacher, enrolment, school_class, instructor, sign_in, admin, has_times
):
    """Release 0.1.0 stored no time with an answer."""
    random, seconds = Random(2), (1, 2, 5, 500) if has_times else (1, 2, 5)
    answer(drill(enrolment, PAYOUT, level=-1), 30, random)
    rules = school_class.rule_set
    for owner in (school_class, rules):
        Author(sign_in(admin), owner).write(f"Who signs for {owner}?")
    answer(drill(enrolment, HOUSE), 6, random)
    school_class.rule_version = save_version(rules, house_with(blackjack_pays="6:5"), instructor)
    school_class.save()
    answer(drill(enrolment, PAYOUT), 3, random)
    answer(drill(enrolment, TOTAL), 25, random, 0.05, seconds)
    answer(drill(enrolment, TOTAL, kind=0), 4, random, misses=1)
    answer(Mistakes(drill(enrolment, TOTAL).trainee), 3, random)

    def standing():
        trainee = as_enrolled(enrolment)
        marks = {name: row.recent for name, row in trainee.standings.items()}
        return masteries_of(trainee), marks, drill_milliseconds(enrolment)

    before = standing()
    assert {"recheck", "learning"} <= {mastery.stage for mastery in before[0]}
    leave(teacher, enrolment)
    if not has_times:
        Attempt.objects.update(milliseconds=None)
    for name in (PAYOUT, TOTAL, HOUSE, "table-results"):
        answer(drill(enrolment, name), 2, random)
    assert standing() == before


def test_a_class_that_was_archived_before_the_upgrade_stops_there(teacher, enrolment, school_class):
    random = Random(3)
    answer(drill(enrolment, PAYOUT, level=-1), 30, random)
    SchoolClass.objects.update(is_archived=True)
    import_module("trainer.school.migrations.0015_stop_archived_classes").stop_archived(apps, None)
    answer(drill(enrolment, PAYOUT, level=-1), 8, random, misses=1)

    export = teacher.get(reverse("school:export_summary_csv", args=[school_class.pk]))
    assert "Mastered" in body_of(export).decode()
    assert "Mastered" in teacher.get(reverse("school:record", args=[enrolment.pk])).text
