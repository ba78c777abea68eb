"""What was shown under one set of keys counts under those keys alone, wherever it is read."""

import csv
import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from tables.houserules.models import RuleVersion
from tables.houserules.versions import save_version
from tables.models import Table
from tests.fixtures import house_with
from tests.pages import chunks_of, page, words
from tests.trainer.learner import Learner
from tests.trainer.school.coursework import (
    DRAWS,
    HARD,
    PAYOUTS,
    SHIFTS,
    TOTALS,
    WORSE,
    adopt,
    answer,
    assign,
    deal,
)
from tests.trainer.school.exams.candidates import Candidate, set_exam
from tests.trainer.school.overview.classes import certify, enrol, sign_off
from trainer.course.keys import Keys
from trainer.course.progress.mastery import Stage, masteries_of
from trainer.course.progress.weak_spots import weak_spots
from trainer.drills.course import all_skills
from trainer.models import Sprint
from trainer.school.assignments.standing import standings_of
from trainer.school.exams.terms import Audition, Section
from trainer.school.models import Certificate, Enrolment, SchoolClass, Sitting
from trainer.school.overview.board import Board
from trainer.school.overview.heat import as_trainee
from trainer.school.records.certifying import exams_not_passed

CHANGED = {PAYOUTS, DRAWS, "even-money", "next-step", "game-protection"}


def row_of(enrolment):
    return next(row for row in Board(enrolment.school_class).rows if row.enrolment == enrolment)


def stages(enrolment):
    """Of the skills that are begun, as the trainee and the class view both have them."""
    masteries = masteries_of(as_trainee(enrolment.school_class, enrolment.user_id))
    assert [cell.stage for cell in row_of(enrolment).cells] == [m.stage for m in masteries]
    return {m.skill.name: m.stage for m in masteries if m.stage is not Stage.NEW}


@pytest.fixture
def learner(enrolment, sign_in):
    return Learner(enrolment.user, sign_in(enrolment.user), enrolment.school_class.rule_set)


def test_just_the_changed_skills_need_a_recheck_until_the_rules_return(enrolment, school_class):
    for name in (PAYOUTS, DRAWS, TOTALS):
        answer(enrolment, name)
    mastered = dict.fromkeys((PAYOUTS, DRAWS, TOTALS), Stage.MASTERED)
    adopt(school_class, decks=8, max_bet="1000", currency="$", turn_seconds=9)
    assert stages(enrolment) == mastered
    adopt(school_class, **WORSE)
    assert stages(enrolment) == {TOTALS: "mastered", PAYOUTS: "recheck", DRAWS: "recheck"}
    answer(enrolment, PAYOUTS, right=0, wrong=40)
    answer(enrolment, DRAWS, right=29)
    assert stages(enrolment) == {TOTALS: "mastered", PAYOUTS: "recheck", DRAWS: "recheck"}
    answer(enrolment, DRAWS, right=1)
    assert stages(enrolment)[DRAWS] == "mastered"
    adopt(school_class)
    assert stages(enrolment) == mastered


def test_answers_under_versions_with_the_same_keys_add_up(enrolment, school_class):
    answer(enrolment, PAYOUTS, right=20)
    adopt(school_class, dealer_hits_soft_17=True)
    answer(enrolment, PAYOUTS, right=10)
    assert stages(enrolment) == {PAYOUTS: "mastered"}
    answer(enrolment, PAYOUTS, right=0, wrong=4)
    assert stages(enrolment) == {PAYOUTS: "learning"}


def test_a_version_stored_before_a_setting_existed_has_its_default(school_class):
    first = school_class.rule_version
    document = {name: value for name, value in first.document.items() if name != "procedure"}
    del document["dealer_hits_soft_17"]
    sparse = RuleVersion.objects.create(rule_set=first.rule_set, number=2, document=document)
    assert Keys(first).changed(sparse.pk) == []


def test_an_unreadable_version_proves_only_what_depends_on_no_rule(school_class):
    first = school_class.rule_version
    damaged = RuleVersion.objects.create(rule_set=first.rule_set, number=2, document={"decks": 99})
    assert Keys(first).changed(damaged.pk) == [s for s in all_skills().values() if s.depends_on]


def test_the_level_and_weak_spots_start_afresh_and_a_learner_goes_on(enrolment, school_class):
    def level_and_spots():
        trainee = as_trainee(school_class, enrolment.user_id)
        return trainee.level(all_skills()[PAYOUTS]), len(weak_spots(trainee))

    answer(enrolment, PAYOUTS, right=10)
    answer(enrolment, PAYOUTS, right=0, wrong=5)
    reached = level_and_spots()
    assert reached[0] > 1 and reached[1] == 1
    adopt(school_class, **WORSE)
    assert (level_and_spots(), stages(enrolment)) == ((1, 0), {PAYOUTS: "recheck"})
    answer(enrolment, PAYOUTS, right=12)
    assert stages(enrolment) == {PAYOUTS: "learning"}
    adopt(school_class)
    assert level_and_spots() == reached


def test_every_page_and_export_says_so(enrolment, school_class, learner, teacher):
    answer(enrolment, PAYOUTS)
    learner.ask({"25": 1})
    learner.answer(right=False)
    assert "1 miss" in page(teacher, "school:class", school_class.pk)
    adopt(school_class, **WORSE)
    for name in ("trainer:course", "trainer:progress"):
        assert "Blackjack payouts Needs recheck" in page(learner.client, name, learner.rule_set.pk)
    for name in ("school:trainee", "school:record"):
        assert "Blackjack payouts Needs recheck" in page(teacher, name, enrolment.pk)
    assert "No question has been missed" in page(teacher, "school:class", school_class.pk)
    export = teacher.get(reverse("school:export_summary_csv", args=[school_class.pk]))
    (row,) = csv.DictReader(io.StringIO(b"".join(chunks_of(export)).decode("utf-8-sig")))
    assert (row["Blackjack payouts"], row["Skills mastered"]) == ("Needs recheck", "0")


def test_the_instructor_is_told_before_adopting(school_class, teacher):
    save_version(school_class.rule_set, house_with(**WORSE))
    shown = teacher.get(reverse("school:class_settings", args=[school_class.pk]))
    assert {skill.name for skill in shown.context["to_recheck"]} == CHANGED
    assert "will need a recheck" in words(shown)


def test_a_sprint_sets_a_record_only_for_its_keys(enrolment, school_class, learner):
    start = learner.address("sprint", PAYOUTS)
    running = learner.client.post(start).url
    Sprint.objects.update(right=20, answered=20)
    adopt(school_class, **WORSE)
    assert learner.client.get(start).context["best"] is None
    assert learner.client.get(running).context["asked"] is None
    adopt(school_class)
    assert learner.client.get(start).context["best"].right == 20


def test_a_certified_trainee_is_not_ready_until_the_recheck(enrolment, school_class):
    """This one never drilled, so the table test is all that there is."""
    sign_off(enrolment)
    certify(enrolment)
    adopt(school_class, decks=8)
    assert row_of(enrolment).readiness.is_ready
    adopt(school_class, **WORSE)
    readiness = row_of(enrolment).readiness
    assert {skill.name for skill in readiness.to_recheck} == CHANGED
    assert not readiness.is_ready and Certificate.objects.get().status == "valid"
    for name in CHANGED:
        assert not row_of(enrolment).readiness.is_ready
        answer(enrolment, name)
    assert row_of(enrolment).readiness.is_ready


def test_a_skill_newer_than_a_table_test_needs_no_recheck_until_it_is_learnt(
    enrolment, school_class
):
    sign_off(enrolment)
    certify(enrolment)
    adopt(school_class, burn=0)
    answer(enrolment, "next-step")
    assert row_of(enrolment).readiness.is_ready
    answer(enrolment, "table-routines")
    adopt(school_class)
    assert "table-routines" in {skill.name for skill in row_of(enrolment).readiness.to_recheck}


def test_a_new_table_test_leaves_only_the_drills_to_recheck(enrolment, school_class):
    answer(enrolment, PAYOUTS)
    sign_off(enrolment)
    adopt(school_class, **WORSE)
    sign_off(enrolment)
    assert [skill.name for skill in row_of(enrolment).readiness.to_recheck] == [PAYOUTS]


def test_a_few_answers_under_rules_since_given_up_do_not_undo_a_table_test(enrolment, school_class):
    sign_off(enrolment)
    certify(enrolment)
    adopt(school_class, **WORSE)
    answer(enrolment, PAYOUTS, right=1)
    assert not row_of(enrolment).readiness.is_ready
    adopt(school_class)
    assert row_of(enrolment).readiness.is_ready


def test_assignments_are_met_only_under_the_same_keys(enrolment, school_class, teacher):
    def standings():
        found = standings_of(enrolment.user_id, [school_class])
        return [(each.is_met, each.needs_recheck) for each in found]

    for name in (PAYOUTS, TOTALS):
        assign(school_class, skill=name, level=1, percent=90)
        answer(enrolment, name)
        answer(enrolment, name, right=0, wrong=10)
    assign(school_class, **SHIFTS, options=HARD)
    deal(enrolment)
    adopt(school_class, decks=8)
    assert standings() == [(True, False)] * 3
    adopt(school_class, **WORSE)
    assert standings() == [(False, True), (True, False), (False, True)]
    assert page(teacher, "school:assignments", school_class.pk).count("Needs recheck") == 2
    answer(enrolment, PAYOUTS)
    answer(enrolment, PAYOUTS, right=0, wrong=10)
    assert standings()[0] == (True, False)
    adopt(school_class)
    assert standings() == [(True, False)] * 3


def test_a_new_assignment_is_not_met_by_old_answers(enrolment, school_class, teacher):
    answer(enrolment, PAYOUTS)
    adopt(school_class, **WORSE)
    form = {"skill": PAYOUTS, "percent": 90, "due": timezone.localdate() + timedelta(1)}
    teacher.post(reverse("school:assign_skill", args=[school_class.pk]), form)
    assert "Met by 0 of 1" in page(teacher, "school:assignments", school_class.pk)


def test_an_exam_with_other_keys_is_sat_again(enrolment, school_class, learner, teacher):
    candidate = Candidate(learner.client, enrolment)
    both = set_exam(school_class, attempts=1)
    totals = set_exam(school_class, (Section(TOTALS, 1, 4),), attempts=1)
    for exam in (both, totals):
        candidate.start(exam)
        candidate.answer(True, True, True, True)
        candidate.result()
    assert row_of(enrolment).readiness.has_passed
    adopt(school_class, **WORSE)
    results = row_of(enrolment).readiness.results
    assert [(each.is_passed, each.needs_recheck) for each in results.values()] == [
        (False, True),
        (True, False),
    ]
    assert exams_not_passed(enrolment) == [(both, results[both.pk])]
    assert "Passed under other rules" in page(teacher, "school:class", school_class.pk)
    assert "passed by 0" in page(teacher, "school:exams", school_class.pk)
    assert page(teacher, "school:record", enrolment.pk).count("no longer counts") == 1
    assert [each.exam for each in learner.client.get("/school/").context["exams"]] == [both]
    assert "Attempt 1 of 1" in page(learner.client, "school:exam_start", both.pk)
    candidate.start(both, number=2)
    candidate.answer(True, True, True, True)
    candidate.result()
    assert row_of(enrolment).readiness.has_passed


def test_an_audition_takes_every_skill(enrolment, school_class):
    exam = set_exam(school_class, (), Audition(1, 1, 0))
    now = timezone.now()
    Sitting.objects.create(
        exam=exam,
        enrolment=enrolment,
        number=1,
        terms=exam.terms,
        rule_version=school_class.rule_version,
        deadline=now,
        finished_at=now,
        percent=100,
        is_passed=True,
    )
    assert row_of(enrolment).readiness.has_passed
    adopt(school_class, double_on="10-11")
    assert not row_of(enrolment).readiness.has_passed


def test_two_classes_on_two_versions_keep_their_own_evidence(enrolment, school_class, learner):
    answer(enrolment, PAYOUTS)
    assign(school_class, skill=DRAWS, level=1, percent=90)
    later = SchoolClass.objects.create(
        name="Later",
        instructor=school_class.instructor,
        rule_set=school_class.rule_set,
        rule_version=save_version(school_class.rule_set, house_with(**WORSE)),
    )
    also = Enrolment.objects.create(school_class=later, user=enrolment.user)
    answer(also, PAYOUTS, right=0, wrong=40)
    answer(also, DRAWS)
    assert stages(enrolment) == {PAYOUTS: "mastered"}
    assert stages(also) == {PAYOUTS: "recheck", DRAWS: "mastered"}
    assert not standings_of(enrolment.user_id, [school_class])[0].is_met

    assert learner.ask().rule_version == later.rule_version
    link = f"{learner.address('drill', DRAWS)}?level=1&amp;class={school_class.pk}"
    assert link in learner.client.get("/school/").text
    learner.client.get(link.replace("&amp;", "&"))
    assert learner.open_attempt().rule_version == school_class.rule_version
    assert "Spring intake" in words(learner.go_to("course"))
    assert learner.go_to("course", query="?class=x").context["school_class"] == school_class


def test_the_class_view_takes_as_many_queries_after_a_change(school_class, teacher):
    def queries_with(count):
        members = [enrol(school_class, f"t{count}-{number}") for number in range(count)]
        for member in members:
            answer(member, PAYOUTS, right=2)
            sign_off(member)
        adopt(school_class, blackjack_pays=f"{count + 5}:5")
        with CaptureQueriesContext(connection) as queries:
            assert "Needs recheck" in page(teacher, "school:class", school_class.pk)
        return len(queries)

    queries_with(1)
    assert queries_with(2) == queries_with(6)


def test_a_class_that_keeps_its_version_gets_worksheets_for_it(school_class, teacher):
    save_version(school_class.rule_set, house_with(**WORSE))
    url = reverse("school:teaching:worksheet", args=[school_class.pk])
    sheet = teacher.get(url, {"skill": PAYOUTS, "seed": "1"})
    assert sheet.context["house"] == school_class.rule_version.house
    assert "version 1" in words(sheet) and "6:5" not in words(sheet).partition("version 1")[2]


def test_a_class_table_can_keep_the_version_that_its_class_keeps(school_class, teacher):
    rule_set, url = school_class.rule_set, reverse("trainer:class_tables")
    save_version(rule_set, house_with(**WORSE))
    offered = teacher.get(url).context["form"]["rule_set"].initial
    for name, rules in (("Kept", offered), ("Newest", rule_set.pk)):
        form = {"name": name, "rule_set": rules, "mode": "practice", "dealer_seconds": 30}
        assert teacher.post(url, form).status_code == 302
    save_version(rule_set, house_with(decks=2))
    assert dict(Table.objects.values_list("name", "rules__number")) == {"Kept": 1, "Newest": 3}
