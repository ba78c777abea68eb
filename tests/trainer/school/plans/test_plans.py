"""Saving a class as a plan, and starting the next from it."""

import json

import pytest
from django.urls import reverse

from tests.fixtures import class_under
from tests.pages import words
from tests.trainer.school.coursework import HARD, SHIFTS, TOTALS, assign, day
from tests.trainer.school.teaching.writing import Author, Screen
from trainer.course.material import course_of_class
from trainer.drills.course import all_skills
from trainer.models import Exercise, HouseQuestion, Lesson, Picture, Target
from trainer.school.assignments.setting import assign_to
from trainer.school.assignments.standing import has_level
from trainer.school.exams.paper import course_for, unfit_sections
from trainer.school.exams.terms import Audition, Section, Terms
from trainer.school.models import Exam, JournalEntry, Plan, SchoolClass
from trainer.school.plans.needs import exams_to_come, needs_of
from trainer.school.records.own_checklist import checklist_to_json, restore_checklist
from trainer.school.teaching.manual.pictures import clear_unused_pictures
from trainer.school.teaching.shelf import Shelf

CHECKLIST = [{"item": "own-1", "words": {"ja": "手を見せる"}, "is_removed": False}]
SURRENDERED = [{"cards": "TS 9H 6D 9C", "spots": [{"bet": "25", "actions": ["surrender"]}]}]


def versions(text):
    return {"en": {"text": text, "right": "Yes", "wrong": ["No"], "why": "So."}}


def write_lesson(shelf, author, title):
    by = shelf.own | {"saved_by": author}
    lesson = Lesson.objects.create(**by, titles={"en": title}, texts={"en": "Pool them."})
    for text, is_secret in ((f"{title}?", False), (f"Secret {title}?", True)):
        HouseQuestion.objects.create(
            **by, lesson=lesson, versions=versions(text), is_for_exams=is_secret
        )
    return lesson


@pytest.fixture
def teacher(instructor, sign_in):
    return sign_in(instructor)


@pytest.fixture
def course(make_rule_set, instructor, alice, teacher):
    """A class that began ten days ago, with something of each kind."""
    source = class_under(make_rule_set("Generous", surrender="late"), instructor, "Spring")
    source.starts_on = day(-10)
    source.save()
    source.enrolments.create(user=alice)
    author, shelf = Author(teacher, source), Shelf.of_class(source)
    author.write("Secret?", is_for_exams="on")
    Exercise.objects.create(**shelf.own, title="Giving up", rounds=SURRENDERED, saved_by=instructor)
    lesson = write_lesson(shelf, instructor, "Tips")
    lesson.pictures.add(Picture.objects.create(name="a" * 16, width=1, height=1, content=b"x"))
    Target.objects.create(**shelf.own, skill=lesson.skill_name, percent=100)
    restore_checklist(source, CHECKLIST)
    assign(source, -6, skill=lesson.skill_name, level=1, percent=90, opens_on=day(-8))
    assign(source, 2, skill="surrender", level=1, percent=90)
    assign(source, 3, **SHIFTS, options=HARD, opens_on=day(1))
    assign_to(source, {"skill": TOTALS, "level": 1, "percent": 90}, day(4), [alice.pk])
    sections = (Section("surrender", 1, 2), Section(lesson.skill_name, 1, 2))
    terms = Terms(sections, Audition(3, 5, 0), 20, 80, fatal_groups=("payouts",))
    source.exams.create(title="Final", terms=terms.to_json(), planned_on=day(5), is_open=True)
    return source


@pytest.fixture
def plan(course, teacher):
    screen = Screen(teacher, reverse("school:save_plan", args=[course.pk]))
    for _tap in range(2):
        assert screen.save({"name": "新人コース"}).status_code == 302
    return Plan.objects.get()


def start(client, plan, rule_set, **more):
    """The new class, and what its instructor is told."""
    sent = {"name": "Summer", "rule_set": rule_set.pk, "earlier": f"plan-{plan.pk}"}
    page = client.post(
        reverse("school:new_class"), sent | {"starts_on": day(30)} | more, follow=True
    )
    return SchoolClass.objects.filter(name="Summer").first(), words(page)


def sections_of(school_class):
    return [(s.skill, s.count) for s in Terms.from_json(school_class.exams.get().terms).sections]


def test_the_next_intake_gets_the_class_as_it_was_saved(plan, course, teacher):
    course.assignments.all().delete()
    Lesson.objects.all().delete()
    HouseQuestion.objects.all().delete()
    restore_checklist(course, [])
    clear_unused_pictures()
    summer, told = start(teacher, plan, course.rule_set)
    shelf = Shelf.of_class(summer)
    lesson = shelf.lessons.get()
    assert list(summer.assignments.values_list("skill", "opens_on", "due")) == [
        (lesson.skill_name, day(32), day(34)),
        ("surrender", day(40), day(42)),
        ("", day(41), day(43)),
    ]
    assert sections_of(summer) == [("surrender", 2), (lesson.skill_name, 2)]
    assert summer.exams.values_list("planned_on", "is_open").get() == (day(45), False)
    assert (lesson.questions.count(), lesson.pictures.count(), shelf.questions.count()) == (2, 1, 3)
    assert not unfit_sections(course_for(summer), Terms.from_json(summer.exams.get().terms))
    assert has_level(course_of_class(summer), summer.assignments.first())
    assert shelf.targets.get().skill == lesson.skill_name
    assert shelf.exercises.get().rounds == SURRENDERED
    assert checklist_to_json(summer) == CHECKLIST
    assert not summer.enrolments.exists() and "left out" not in told
    assert plan.pictures.count() == 1
    assert JournalEntry.objects.filter(action="plan_saved").count() == 1


def test_it_names_the_skills_that_only_the_new_rules_use(school_class, teacher, make_rule_set):
    source = class_under(make_rule_set("Plain", surrender="none"), school_class.instructor, "Old")
    Screen(teacher, reverse("school:save_plan", args=[source.pk])).save({"name": "Ours"})
    plan, generous = Plan.objects.get(), make_rule_set("Generous", surrender="late")
    note = f"that the plan does not assign: {all_skills()['surrender'].title}."
    address = reverse("school:plan", args=[plan.pk])
    assert "does not assign" not in words(teacher.get(address))
    assert note in words(teacher.get(address, {"rule_set": generous.pk}))
    assert note in start(teacher, plan, generous)[1]


def test_a_plan_of_format_1_starts_a_class(school_class, teacher):
    content = {
        "assignments": [
            {
                "target": {"skill": TOTALS, "level": 9, "percent": 95, "milliseconds": 4000},
                "opens": None,
                "due": -2,
            }
        ],
        "exams": [],
        "material": {
            "targets": [{"skill": TOTALS, "percent": 95, "milliseconds": None}],
            "lessons": [],
            "questions": [{"versions": versions("Tips?"), "is_for_exams": False}],
            "exercises": [],
            "checklist": [],
        },
    }
    plan = Plan.objects.create(name="Old", source=school_class, format=1, content=content)
    assert "2 days before the start" in teacher.get(reverse("school:plan", args=[plan.pk])).text
    summer, told = start(teacher, plan, school_class.rule_set, starts_on=day(0))
    assert summer.assignments.values_list("level", "opens_on", "due").get() == (4, None, day(-2))
    assert "level 4 in place of 9" in told and "1 assignment is overdue already" in told
    assert str(Shelf.of_class(summer).questions.get()) == "Tips?"


def test_a_plan_names_nobody(plan):
    stored = json.dumps(plan.content)
    assert not any(word in stored for word in ("saved_by", "user", "assignees", TOTALS))


def test_other_rules_leave_out_what_they_cannot_do(plan, teacher, make_rule_set):
    rules = make_rule_set("Mean", surrender="none", spots=2)
    preview = words(teacher.get(reverse("school:plan", args=[plan.pk]), {"rule_set": rules.pk}))
    summer, told = start(teacher, plan, rules, on_a_copy="on")
    for page in (preview, told):
        assert "do not use them: Surrender" in page and "cannot deal them: Giving up." in page
    lesson, terms = Shelf.of_class(summer).lessons.get(), summer.exams.get().terms
    assert sections_of(summer) == [(lesson.skill_name, 2)]
    assert (terms["audition"]["players"], terms["fatal_groups"]) == (2, [])
    assert summer.assignments.get(skill="").options["players"] == 2
    assert summer.assignments.count() == 2


def test_a_lesson_of_the_house_is_found_again_or_told_of(course, plan, teacher, make_rule_set):
    lesson = write_lesson(Shelf(course.rule_set), course.instructor, "Dress")
    assign(course, 9, skill=lesson.skill_name, level=1, percent=90)
    Screen(teacher, reverse("school:save_plan_anew", args=[plan.pk])).save()
    summer, _told = start(teacher, plan, course.rule_set, on_a_copy="on")
    assert summer.assignments.last().skill == Shelf(summer.rule_set).lessons.get().skill_name
    _summer, told = start(teacher, plan, make_rule_set("Elsewhere"), name="Autumn")
    assert "no questions to practise: Dress." in told


def test_another_team_gets_a_shared_plan_without_its_secrets(
    plan, course, teacher, other_instructor, sign_in
):
    other, url = sign_in(other_instructor), reverse("school:plan", args=[plan.pk])
    assert other.get(url).status_code == 404
    assert start(other, plan, course.rule_set)[0] is None
    renaming = reverse("school:rename_plan", args=[plan.pk])
    Screen(teacher, renaming).save({"name": "Ours", "is_shared": "on"})
    assert "Ours" in other.get(reverse("school:plans")).text
    for page in ("rename_plan", "save_plan_anew", "delete_plan"):
        assert other.post(reverse(f"school:{page}", args=[plan.pk])).status_code == 404
    summer, told = start(other, plan, course.rule_set)
    assert [str(each) for each in Shelf.of_class(summer).questions] == ["Tips?"]
    for page in (told, words(other.get(url))):
        assert "2 questions for exams only stay" in page and "Tips: 1 in place of 2" in page
    course.co_instructors.add(other_instructor)
    assert other.get(renaming).status_code == 200 and "only stay" not in other.get(url).text


def test_a_second_instructor_copies_only_from_their_own_teams(course, other_instructor, sign_in):
    shared = class_under(course.rule_set, course.instructor, "Shared")
    shared.co_instructors.add(other_instructor)
    url = Shelf.of_class(shared).url("home")
    assert sign_in(other_instructor).post(url, {"source": course.pk}).status_code == 200
    course.co_instructors.add(other_instructor)
    assert sign_in(other_instructor).post(url, {"source": course.pk}).status_code == 302
    assert Shelf.of_class(shared).lessons.get().questions.count() == 2
    assert checklist_to_json(shared) == CHECKLIST and not shared.assignments.exists()


def test_starting_is_all_or_nothing(plan, course, teacher, monkeypatch):
    def fail(rows):
        raise OSError("The disk is full")

    monkeypatch.setattr(Exam.objects, "bulk_create", fail)
    with pytest.raises(OSError, match="disk"):
        start(teacher, plan, course.rule_set, on_a_copy="on")
    assert (SchoolClass.objects.count(), Lesson.objects.count()) == (1, 1)
    assert not type(course.rule_set).objects.filter(name="Summer").exists()


def test_a_plan_that_was_saved_anew_meanwhile_is_not_deleted_unseen(plan, course, teacher):
    deleting = Screen(teacher, reverse("school:delete_plan", args=[plan.pk]))
    course.exams.all().delete()
    again = Screen(teacher, reverse("school:save_plan", args=[course.pk]))
    assert list(again.save({"name": plan.name}).context["form"].errors) == ["name"]
    Screen(teacher, reverse("school:save_plan_anew", args=[plan.pk])).save()
    assert deleting.save().status_code == 200 and Plan.objects.get().content["exams"] == []
    assert [deleting.save().status_code for _tap in range(2)] == [302, 302]
    assert not Plan.objects.exists()


def test_a_team_is_told_from_an_exams_day_until_they_open_it(school_class, teacher, admin, wait):
    exam = school_class.exams.create(title="Final", terms={})
    Screen(teacher, reverse("school:exam_day", args=[school_class.pk, exam.pk])).save(
        {"day": day(1)}
    )
    assert (needs_of(school_class.instructor), exams_to_come([school_class])) == ([], [exam])
    wait(days=3)
    [need] = needs_of(school_class.instructor)
    assert need.path == reverse("school:exam", args=[school_class.pk, exam.pk])
    assert needs_of(admin) == []
    Exam.objects.update(is_open=True)
    assert needs_of(school_class.instructor) == []
