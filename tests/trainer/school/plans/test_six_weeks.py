"""The plan that comes with Cutcard, under any house's rules."""

from collections import defaultdict

import pytest
from django.http import QueryDict
from django.urls import reverse

from tests.pages import words
from tests.trainer.houses import HOUSES, random_house
from tests.trainer.school.coursework import day
from tests.trainer.school.teaching.writing import Screen
from trainer.drills.course import Course, all_skills
from trainer.school.assignments.shift_counts import EASIEST_FIRST
from trainer.school.exams.forms import ExamForm
from trainer.school.exams.paper import unfit_sections
from trainer.school.models import Exam, SchoolClass
from trainer.school.plans import six_weeks
from trainer.school.plans.fitting import Fitting
from trainer.seat.options import Options
from trainer.shifts.shares import Share
from trainer.shifts.start_form import StartForm


def sent(values):
    query = QueryDict(mutable=True)
    for name, value in values.items():
        if value is not None:
            query.setlist(name, list(map(str, value if isinstance(value, list) else [value])))
    return query


def check_under(house):
    content, course = Fitting(six_weeks.content(), house).fitted({}), Course(house)
    assert {task.due // 7 for task in content.tasks} == set(range(6))
    taught, modes = defaultdict(list), []
    for target, opens, due in content.tasks:
        assert 0 <= due - opens < 5
        if name := target.get("skill"):
            assert target["level"] in course.levels(course.skill(name))
            taught[name].append((due, target["level"]))
            continue
        modes.append(target["mode"])
        chosen = target["options"] | {"mode": target["mode"], "share": Share.of(target["options"])}
        seat = StartForm(house, target["mode"], Options(), sent(chosen))
        assert seat.is_valid() and seat.options.under(house.rules) == seat.options
    assert modes == sorted(modes, key=EASIEST_FIRST.index) and set(modes) == set(EASIEST_FIRST)
    assert taught.keys() == {skill.name for skill in course.skills if not skill.is_elective}
    for steps in taught.values():
        assert [level for _due, level in steps] == sorted(level for _due, level in steps)
    assert [exam.day for exam in content.exams] == [18, 39]
    for title, terms, attempts, held in content.exams:
        assert not unfit_sections(course, terms)
        for each in terms.sections:
            assert any(due < held and level >= each.level for due, level in taught[each.skill])
        exam = Exam(title=title, terms=terms.to_json(), attempts_allowed=attempts)
        form = ExamForm(course, exam, sent(ExamForm(course, exam, None).initial))
        assert form.is_valid() and form.terms == terms
        asking = sum(each.count * each.taught.target_milliseconds for each in terms.sections)
        assert asking * 2 < terms.minutes * 60_000 * 0.6


@pytest.mark.sample(2)
@pytest.mark.parametrize("name", HOUSES)
def test_it_fits_the_presets_and_the_odd_houses(name):
    check_under(HOUSES[name])


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(20))
def test_it_fits_random_houses(seed):
    check_under(random_house(seed))


def test_it_starts_one_class_and_says_what_it_left_out(instructor, sign_in, make_rule_set):
    make_rule_set(spots=3)
    client = sign_in(instructor)
    preview = words(client.get(reverse("school:six_weeks")))
    screen = Screen(client, reverse("school:new_class") + "?earlier=plan-six-weeks")
    assert list(screen.save({"name": "Spring"}).context["form"].errors) == ["starts_on"]
    for _tap in range(2):
        told = words(client.get(screen.save({"starts_on": day(3)}).url))
        for page in (told, preview):
            assert "Skills left out" in page and str(all_skills()["side-bets"].title) in page
            assert "table’s spots: 3." in page
    started = SchoolClass.objects.get()
    first, *_rest, last = started.assignments.all()
    assert (first.opens_on, first.due, last.due) == (day(3), day(4), day(41))
    exams = list(started.exams.values_list("title", "planned_on", "is_open"))
    assert exams == [
        ("Mid-course exam / 中間試験", day(21), False),
        ("Final exam / 修了試験", day(42), False),
    ]
