"""What is checked and then written stays true when PostgreSQL runs two writers at once."""

from functools import partial
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from casino.accounts.models import User
from tables import defaults
from tables.houserules.editor import saving
from tables.houserules.models import RuleSet
from tables.houserules.versions import EditConflictError, save_version
from tables.lib.storage import writing
from tables.live.game import playing
from tables.live.refusals import RefusalError
from tables.lobby.private import open_private_table
from tables.models import Table
from tests.fixtures import house_with
from tests.races import on_postgresql, overlap
from tests.trainer.school.exams.candidates import set_exam
from tests.trainer.school.teaching.writing import Author
from trainer.course.practice.asking import open_attempt, submit
from trainer.course.practice.misheard import mark_misheard
from trainer.course.practice.modes import Practice
from trainer.course.recording import record_mistakes
from trainer.course.trainee import Trainee
from trainer.drills.answers import Reply
from trainer.drills.course import all_skills
from trainer.drills.marks import SCORED_ANSWERS, Mark
from trainer.models import Attempt, DayTally, Exercise, KindStanding, Shift, SkillStanding, Target
from trainer.school.assignments.setting import delete_assignment, save_assignment
from trainer.school.assignments.standing import keep_what_is_met
from trainer.school.classes.founding import found_class
from trainer.school.exams import sitting
from trainer.school.models import (
    Assignment,
    Certificate,
    ClassroomHours,
    Completion,
    Enrolment,
    SchoolClass,
    SignOff,
    Sitting,
)
from trainer.school.records import certifying, signing
from trainer.school.records.checklist import MET, items_for
from trainer.school.rosters.importing import import_people
from trainer.school.rosters.reader import Person
from trainer.school.sheets.faults import SheetError
from trainer.seat.dealing import Mode
from trainer.seat.options import Options
from trainer.shifts.starting import start_once

pytestmark = [on_postgresql, pytest.mark.django_db(transaction=True)]

TARGET = {"skill": "hand-total", "level": 1, "percent": 90, "milliseconds": None}
NEWCOMER = [Person(2, "Ann Lee", "ann", "")]


def twice(work, **when):
    """For work that raises nothing."""
    outcomes = overlap(work, work, **when)
    assert not [each for each in outcomes if isinstance(each, Exception)]
    return outcomes


def test_a_table_test_and_its_certificate_are_each_recorded_once(instructor, enrolment):
    today = timezone.localdate()
    marks = dict.fromkeys(items_for(enrolment.school_class.rule_version.house), MET)
    test = {"assessor": "Irene", "tested_on": today, "marks": marks, "is_passed": True}
    twice(partial(signing.sign_off, instructor, enrolment, **test))
    assert SignOff.objects.count() == 1

    issue = partial(certifying.issue, instructor, enrolment, today)
    assert isinstance(overlap(issue, issue)[1], certifying.CannotIssueError)
    assert Certificate.objects.count() == 1

    logged = twice(partial(signing.log_hours, instructor, [enrolment], today, 60, "Chips"))
    assert (logged, ClassroomHours.objects.count()) == ((1, 0), 1)


def test_an_exam_is_started_once_and_is_not_deleted_meanwhile(sign_in, instructor, enrolment):
    school_class = enrolment.school_class
    exam = set_exam(school_class, attempts=1)
    first, second = twice(partial(sitting.start, exam, enrolment, 1))
    assert first == second == Sitting.objects.get()

    def deleting(exam):
        path = reverse("school:exam_delete", args=[school_class.pk, exam.pk])
        return partial(sign_in(instructor).post, path)

    exam = set_exam(school_class)
    started, _ = overlap(partial(sitting.start, exam, enrolment), deleting(exam))
    assert exam.sittings.get() == started

    exam = set_exam(school_class)
    _, refusal = overlap(deleting(exam), partial(sitting.start, exam, enrolment), after="DELETE")
    assert isinstance(refusal, sitting.CannotStartError)


def test_a_shift_is_started_once(alice, make_rule_set):
    rule_set = make_rule_set()

    def start():
        return start_once(Trainee(alice.pk, rule_set), Mode.PRACTICE, Options(1, 1))

    first, second = twice(start, after='INSERT INTO "trainer_shift"')
    assert first == second == Shift.objects.get()


def test_slips_in_opposite_orders_do_not_deadlock(alice, make_rule_set):
    trainee, kinds = Trainee(alice.pk, make_rule_set()), [("a", "a"), ("b", "b")]

    def record(kinds):
        with writing():
            record_mistakes(trainee, kinds, timezone.now())

    assert overlap(partial(record, kinds), partial(record, kinds[::-1])) == (None, None)
    assert KindStanding.objects.count() == 2


def test_answers_in_two_tabs_both_count_and_one_is_misheard_once(alice, make_rule_set):
    rule_set, skill = make_rule_set(), all_skills()["hand-total"]
    modes = [Practice(Trainee(alice.pk, rule_set), skill, level) for level in (1, 2)]
    first, second = (
        partial(submit, mode, open_attempt(mode, Random(1)), Reply("99"), is_spoken=True)
        for mode in modes
    )

    def counts():
        return [model.objects.get().answered for model in (SkillStanding, DayTally)]

    def take_back():
        mark_misheard(Trainee(alice.pk, rule_set), Attempt.objects.latest("pk"))

    assert [each.is_first for each in overlap(first, second)] == [True, True]
    assert counts() == [2, 2]
    assert overlap(take_back, take_back) == (None, None)
    assert counts() == [1, 1]


def test_two_tabs_that_ask_at_once_get_one_question(alice, make_rule_set):
    mode = Practice(Trainee(alice.pk, make_rule_set()), all_skills()["hand-total"])

    first, second = overlap(*(partial(open_attempt, mode, Random(seed)) for seed in (1, 2)))
    assert first == second == Attempt.objects.get()


def test_an_assignment_is_set_once_and_judged_by_its_own_target(enrolment):
    school_class, today = enrolment.school_class, timezone.localdate()
    twice(lambda: save_assignment(Assignment(school_class=school_class), TARGET, today))
    assignment = Assignment.objects.get()

    def answer():
        with writing():
            trainee = Trainee(enrolment.user_id, school_class.rule_set)
            marks = [Mark(True, 1000, 1)] * SCORED_ANSWERS
            trainee.standings["hand-total"] = SkillStanding(recent=marks)
            keep_what_is_met(trainee, trainee.course.skill("hand-total"))

    def set_level(level):
        save_assignment(assignment, TARGET | {"level": level}, today)

    assert overlap(answer, partial(set_level, 2)) == (None, None)
    assert not Completion.objects.exists()
    set_level(1)
    assert overlap(partial(set_level, 2), answer) == (None, None)
    assert not Completion.objects.exists()
    set_level(1)
    assert overlap(answer, partial(delete_assignment, school_class, assignment.pk)) == (None, None)
    assert not Assignment.objects.exists()


def test_two_rosters_that_name_one_newcomer_make_one_account(instructor, make_class):
    first, second = (
        partial(import_people, make_class(name), NEWCOMER, "en", instructor) for name in "AB"
    )
    made, joined = overlap(first, second)
    assert (made, joined) == (1, 1)
    assert Enrolment.objects.filter(user__username="ann").count() == 2


def test_a_roster_is_refused_if_a_username_is_taken_meanwhile(instructor, school_class):
    _, refusal = overlap(
        partial(User.objects.create_user, "ann", display_name="Stranger"),
        partial(import_people, school_class, NEWCOMER, "en", instructor),
    )
    assert isinstance(refusal, SheetError)
    assert not Enrolment.objects.exists()


def test_a_form_that_is_sent_twice_saves_once(sign_in, instructor, make_rule_set):
    rule_set = make_rule_set()

    def send_twice(name, arguments, fields, **when):
        path = reverse(name, args=arguments)
        sendings = (partial(sign_in(instructor).post, path, fields) for _ in range(2))
        assert [each.status_code for each in overlap(*sendings, **when)] == [302, 302]

    send_twice("school:new_class", [], {"name": "Spring", "rule_set": rule_set.pk})
    send_twice("school:exam_table_test", [SchoolClass.objects.get().pk], {})
    assert SchoolClass.objects.get().exams.count() == 1
    written = '{"cards": "TS 9H 9D 9C", "spots": [{"bet": "25", "actions": ["stand"]}]}'
    send_twice(
        "school:teaching:new_exercise",
        [SchoolClass.objects.get().pk],
        {"title": "One", "rounds": written},
    )
    assert Exercise.objects.count() == 1
    targets = {"hand-total-percent": "80"}
    send_twice("school:teaching:targets", [SchoolClass.objects.get().pk], targets, after="INSERT")
    assert Target.objects.get().percent == 80


def test_rule_sets_are_installed_once_and_copies_get_names_of_their_own(instructor):
    twice(defaults.install)
    assert Table.objects.count() == 3
    found = partial(found_class, "Spring", instructor, RuleSet.objects.first(), on_a_copy=True)
    assert [each.rule_set.name for each in twice(found)] == ["Spring", "Spring (2)"]


def test_of_two_edits_of_one_version_the_later_is_refused(admin, make_rule_set):
    rule_set = make_rule_set("House")
    first, second = (
        partial(
            saving.revise, rule_set.pk, "House", house, "", admin, based_on=1, name_seen="House"
        )
        for house in (house_with(decks=1), house_with(decks=2))
    )
    assert isinstance(overlap(first, second)[1], EditConflictError)


def test_a_host_cannot_pass_the_limit_on_tables(alice, make_rule_set):
    rule_set = make_rule_set()
    first, second = (partial(open_private_table, alice.pk, name, rule_set, 1) for name in "AB")
    assert isinstance(overlap(first, second)[1], RefusalError)


def test_publishing_rules_does_not_deadlock_with_a_slip_at_their_table(alice, table):
    def slip():
        with playing(table.pk):
            record_mistakes(Trainee(alice.pk, table.rule_set), [("a", "a")], timezone.now())

    slipped, version = overlap(slip, partial(save_version, table.rule_set, house_with(decks=1)))
    assert (slipped, version.number) == (None, 2)


def test_of_two_saves_of_one_question_at_once_the_second_is_asked_again(
    instructor, make_rule_set, sign_in
):
    school_class = found_class("Spring", instructor, make_rule_set(), on_a_copy=False)
    authors = [Author(sign_in(instructor), school_class) for _ in range(2)]
    number = authors[0].write("Tips?")
    first, second = (author.open("edit_question", number) for author in authors)
    saves = partial(first.save, {"en-text": "First?"}), partial(second.save, {"en-text": "Second?"})
    assert [page.status_code for page in overlap(*saves)] == [302, 200]
    assert str(authors[0].shelf.questions.get()) == "First?"
