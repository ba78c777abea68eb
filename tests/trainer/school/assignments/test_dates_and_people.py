"""Assignments that open on a date or are for chosen people, and a class's start date."""

from datetime import datetime, timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from casino.accounts.models import User
from tests.pages import words
from tests.trainer.school.coursework import HARD, SHIFTS, TOTALS, answer, assign, day, deal
from tests.trainer.school.teaching.writing import Screen
from trainer.school.assignments.setting import assign_to, judge_those_that_opened, save_assignment
from trainer.school.assignments.standing import behind_in, standings_of, still_to_open
from trainer.school.classes.archiving import archive
from trainer.school.models import Assignment, Completion, Enrolment, Exam

SKILL = {"skill": TOTALS, "level": 1, "percent": 90}


@pytest.fixture
def teacher(school_class, sign_in):
    return sign_in(school_class.instructor)


@pytest.fixture
def classmate(school_class, bob):
    return Enrolment.objects.create(school_class=school_class, user=bob)


def screen(teacher, name, school_class, *ids):
    return Screen(teacher, reverse(f"school:{name}", args=[school_class.pk, *ids]))


def test_nothing_is_met_before_it_opens_and_earlier_practice_counts_then(
    enrolment, school_class, wait
):
    answer(enrolment, TOTALS)
    later = save_assignment(Assignment(school_class=school_class), SKILL, day(9), day(2))
    answer(enrolment, TOTALS)
    judge_those_that_opened()
    assert standings_of(enrolment.user_id, [school_class]) == []
    assert still_to_open(enrolment.user_id, [school_class]) == [later]
    assert not Completion.objects.exists()
    wait(days=5)
    for _process in range(2):
        judge_those_that_opened()
    assert Completion.objects.get().user == enrolment.user
    answer(enrolment, TOTALS, right=0, wrong=10)
    assert standings_of(enrolment.user_id, [school_class])[0].is_met


def test_nothing_opens_in_an_archived_class(enrolment, school_class, wait):
    answer(enrolment, TOTALS)
    assign(school_class, 3, **SKILL, opens_on=day(2))
    archive(school_class.instructor, school_class)
    school_class.refresh_from_db()
    wait(days=5)
    judge_those_that_opened()
    assert standings_of(enrolment.user_id, [school_class]) == []
    assert not Completion.objects.exists()


def test_shifts_count_from_the_sites_midnight_on_the_opening_day(enrolment, school_class, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    opens_on = day(2)
    assign(school_class, 9, **SHIFTS, options=HARD, opens_on=opens_on)
    midnight = datetime.fromisoformat(f"{opens_on}T00:00+09:00")
    deal(enrolment, ended_at=midnight - timedelta(seconds=1))
    deal(enrolment, ended_at=midnight)
    with time_machine.travel(midnight, tick=False):
        assert standings_of(enrolment.user_id, [school_class])[0].shifts == 1


def test_one_for_chosen_people_is_nothing_to_the_others(enrolment, classmate, school_class):
    chosen = assign_to(school_class, SKILL, day(-1), [enrolment.user_id])
    assert behind_in(school_class) == {enrolment.user_id: [chosen]}
    answer(classmate, TOTALS)
    assert standings_of(classmate.user_id, [school_class]) == []
    assert not Completion.objects.exists()
    assert assign_to(school_class, SKILL, day(-1), [classmate.user_id]) == chosen
    assert chosen.assignees.count() == 2
    assert Completion.objects.get().user == classmate.user


def test_the_form_takes_an_opening_date_and_people(enrolment, classmate, school_class, teacher):
    form = screen(teacher, "assign_skill", school_class)
    sound = SKILL | {"opens_on": day(2), "whom": "chosen", "people": [enrolment.user_id]}
    for fault, box in [
        ({"opens_on": day(-1)}, "opens_on"),
        ({"opens_on": day(8)}, "due"),
        ({"people": []}, "people"),
        ({"people": [school_class.instructor_id]}, "people"),
    ]:
        assert list(form.save(sound | fault).context["form"].errors) == [box]
    for _tap in range(2):
        assert form.save(sound).status_code == 302
    saved = Assignment.objects.get()
    assert (saved.opens_on, list(saved.assignees.all())) == (day(2), [enrolment.user])

    enrolment.leave()
    screen(teacher, "edit_assignment", school_class, saved.pk).save({"people": [classmate.user_id]})
    assert set(saved.assignees.all()) == {enrolment.user, classmate.user}


def test_putting_an_opening_off_takes_its_completions_back(enrolment, school_class, teacher):
    assignment = assign(school_class, 9, **SKILL)
    answer(enrolment, TOTALS)
    screen(teacher, "edit_assignment", school_class, assignment.pk).save({"due": day(8)})
    assert Completion.objects.exists()
    screen(teacher, "edit_assignment", school_class, assignment.pk).save({"opens_on": day(1)})
    assert not Completion.objects.exists()


def test_the_tab_goes_week_by_week_and_names_nobody(enrolment, school_class, teacher):
    school_class.starts_on = day(-8)
    school_class.save()
    for due in (-9, -2, -1, 5):
        assign(school_class, due, **SKILL)
    assign(school_class, 6, **SKILL, opens_on=day(6))
    page = teacher.get(reverse("school:assignments", args=[school_class.pk]))
    weeks = [(p.week.number, len(p.rows), p.overdue, p.is_now) for p in page.context["parts"]]
    assert weeks == [(0, 1, 1, False), (1, 1, 1, False), (2, 2, 1, True), (3, 1, 0, False)]
    assert page.text.count("Met by 0 of 1") == 4 and enrolment.user.name not in page.text


def test_who_has_met_it_comes_in_pages_with_those_who_have_last(enrolment, school_class, teacher):
    users = User.objects.bulk_create(
        User.objects.unsaved(f"z{n}", display_name=f"Dealer {n}") for n in range(50)
    )
    Enrolment.objects.bulk_create(Enrolment(school_class=school_class, user=each) for each in users)
    url = reverse(
        "school:assignment_people", args=[school_class.pk, assign(school_class, **SKILL).pk]
    )
    answer(enrolment, TOTALS)
    first = words(teacher.get(url))
    assert "Met by 1 of 51" in first and first.count("Not started") == 50
    for query in ({"page": 2}, {"q": "ＡＬＩＣＥ"}):
        assert [each for each, _standing in teacher.get(url, query).context["rows"]] == [enrolment]


@pytest.mark.parametrize("has_trainees", [True, False])
def test_moving_the_start_moves_the_rest_once(school_class, teacher, alice, has_trainees):
    if has_trainees:
        Enrolment.objects.create(school_class=school_class, user=alice)
    school_class.starts_on = timezone.localdate()
    school_class.save()
    for opens in (0, 7):
        assign(school_class, opens + 4, **SKILL, opens_on=day(opens))
    Exam.objects.create(school_class=school_class, terms={}, planned_on=day(11))
    form = screen(teacher, "start_date", school_class)
    assert list(form.save({"day": "0207-01-01"}).context["form"].errors) == ["day"]
    for _tap in range(2):
        assert form.save({"day": day(7)}).status_code == 302
    dates = list(Assignment.objects.values_list("opens_on", "due"))
    assert dates == [(day(0 if has_trainees else 7), day(11)), (day(14), day(18))]
    assert Exam.objects.get().planned_on == day(18)
