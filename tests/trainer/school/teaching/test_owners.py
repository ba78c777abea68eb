"""The house's material, and that of two instructors' classes on the same rules."""

import pytest
from django.urls import reverse
from django.utils import timezone

from casino.accounts.leavers.mentions import mentions_of, replace
from tables.houserules.versions import save_version
from tests.fixtures import house_with
from tests.pages import words
from tests.trainer.school.exams.candidates import Candidate, set_exam
from tests.trainer.school.teaching.writing import FIRST, ROUND, Author, Screen
from trainer.course.progress.mastery import Mastery, Stage
from trainer.course.recording import record
from trainer.course.trainee import Trainee
from trainer.drills.course import all_skills
from trainer.drills.marks import SCORED_ANSWERS, Goal, Mark
from trainer.drills.skills.house_questions import class_of
from trainer.models import Exercise, HouseQuestion, Shift, Target
from trainer.school.assignments.standing import keep_what_is_met, standings_of
from trainer.school.classes.founding import found_class
from trainer.school.exams.terms import Section
from trainer.school.models import Assignment, Enrolment, JournalEntry, SchoolClass
from trainer.school.overview.answers import answers_sheet
from trainer.school.overview.heat import HeatMap, as_trainee
from trainer.shifts import service

SKILL = "house-questions"
TOTAL = all_skills()["hand-total"]


def questions_of(trainee):
    skill = trainee.course.skill(SKILL)
    return {str(kind.title) for kind in skill.kinds} if skill else set()


def sat(candidate):
    return {each.given["versions"]["en"]["text"] for each in candidate.sitting.questions.all()}


@pytest.fixture
def written(house, irene, tanaka):
    for author, name in ((house, "House"), (irene, "Spring"), (tanaka, "Autumn")):
        author.write(f"{name} question?")
        author.set_exercise(f"{name} exercise")


def test_trainees_get_the_houses_and_their_own_classes(written, spring, alice, admin, sign_in):
    rules = spring.rule_set
    assert questions_of(Trainee(alice.pk, rules)) == {"House question?", "Spring question?"}
    assert questions_of(Trainee(admin.pk, rules)) == {"House question?"}
    client = sign_in(alice)
    seat = client.get(reverse("trainer:seat", args=[rules.pk])).context["exercises"]
    assert [each.title for each in seat] == ["House exercise", "Spring exercise"]
    for exercise in Exercise.objects.all():
        client.post(
            reverse("trainer:deal_exercise", args=[rules.pk, exercise.pk]), {"mode": "guided"}
        )
    assert [shift.exercise for shift in Shift.objects.order_by("pk")] == seat

    candidate = Candidate(client, spring.enrolments.get())
    candidate.start(set_exam(spring, [Section(SKILL, 1, 3)]))
    assert sat(candidate) == {"House question?", "Spring question?"}


def test_a_class_question_is_drilled_reviewed_and_ends_with_the_class(irene, spring, learner_under):
    irene.write("Tips?")
    learner = learner_under(spring.rule_set)
    learner.go_to("drill", SKILL)
    learner.answer(right=False)
    assert all("Tips?" in words(learner.go_to(mode)) for mode in ("review", "mistakes"))
    assert "Tips?" in words(irene.client.get(learner.address("drill", SKILL)))
    SchoolClass.objects.update(is_archived=True)
    assert not any("Tips?" in words(learner.go_to(mode)) for mode in ("review", "mistakes"))
    assert questions_of(as_trainee(spring, learner.user.pk)) == {"Tips?"}


def test_a_classes_worksheet_has_its_questions_and_its_rules(written, irene, spring, admin):
    save_version(spring.rule_set, house_with(blackjack_pays="6:5"), admin)
    page = words(irene.client.get(irene.shelf.url("worksheet"), {"skill": SKILL, "seed": "1"}))
    assert "House question?" in page and "Spring question?" in page and "Autumn" not in page
    assert "Test rules, version 1" in page


def test_a_classes_target_stands_over_the_houses_figure_by_figure(
    house, irene, spring, autumn, alice, bob, sign_in
):
    irene.set_targets({"hand-total-percent": "90"})
    house.set_targets({"hand-total-percent": "70", "hand-total-seconds": "20"})
    assert Trainee(alice.pk, spring.rule_set).goal(TOTAL) == Goal(90, 20_000)
    assert Trainee(bob.pk, spring.rule_set).goal(TOTAL) == Goal(70, 20_000)
    irene.set_targets({"hand-total-seconds": "4"})

    # Each class judges by its own, also someone who is in both.
    there = Enrolment.objects.create(school_class=autumn, user=alice)
    assert as_trainee(autumn, alice.pk).goal(TOTAL) == Goal(70, 20_000)
    for enrolment, allowed in ((spring.enrolments.get(), 4000), (there, 20_000)):
        candidate = Candidate(sign_in(alice), enrolment)
        exam = set_exam(enrolment.school_class, [Section(TOTAL.name, 1, 1)], time_percent=100)
        candidate.start(exam)
        assert candidate.sitting.terms["sections"][0]["milliseconds"] == allowed
        candidate.answer(True)
        page = house.client.get(reverse("school:record", args=[enrolment.pk]))
        masteries = [m for each in page.context["chapters"] for m in each.masteries]
        assert next(m.goal for m in masteries if m.skill == TOTAL).milliseconds == allowed


def test_an_instructor_reads_the_houses_material_and_changes_none(written, irene, spring):
    visitor, before = Author(irene.client, spring.rule_set), list(HouseQuestion.objects.values())
    url, number = visitor.shelf.url, visitor.shelf.questions.get().pk
    exercise = visitor.shelf.exercises.get().pk
    home = irene.client.get(f"/trainer/{spring.rule_set_id}/teach/")
    assert irene.shelf.url("home") in home.text and "秋クラス" not in home.text
    listed = words(irene.client.get(url("questions"))) + words(irene.client.get(url("exercises")))
    assert "House question?" in listed and "House exercise" in listed and "Autumn" not in listed
    question, rounds = {"en-text": "Mine?", **FIRST}, {"title": "Mine?", "rounds": ROUND}
    for path, typed in [
        (url("targets"), {"hand-total-percent": "77"}),
        (url("new_question"), question),
        (url("edit_question", number), question),
        (url("delete_question", number), {}),
        (url("new_exercise"), rounds),
        (url("edit_exercise", exercise), rounds),
        (url("delete_exercise", exercise), {}),
    ]:
        page = irene.client.post(path, typed)
        assert page.status_code == 403 and "Only admins change" in page.text
        assert not typed or next(iter(typed.values())) in page.text
    assert list(HouseQuestion.objects.values()) == before
    assert not Target.objects.exists() and Exercise.objects.count() == 3


def test_no_address_gives_an_instructor_anothers_row(written, irene, tanaka, house):
    rows = {"question": irene.shelf.questions.get(), "exercise": irene.shelf.exercises.get()}
    for kind, row in rows.items():
        for shelf in (irene.shelf, tanaka.shelf, house.shelf):
            for path in (shelf.url(f"edit_{kind}", row.pk), shelf.url(f"delete_{kind}", row.pk)):
                assert tanaka.client.get(path).status_code in (403, 404)
                assert "Spring" not in tanaka.client.post(path, {"seen": "{}"}).text
        row.refresh_from_db()
    path = reverse("trainer:deal_exercise", args=[house.shelf.rule_set.pk, rows["exercise"].pk])
    tanaka.client.post(path, {"mode": "guided"})
    assert not Shift.objects.exists()
    assert "/shifts/" in irene.client.post(path, {"mode": "guided"}).url


def test_a_shared_trainees_work_shows_no_other_classes_material(
    irene, tanaka, spring, autumn, learner_under
):
    number, exercise = irene.write("Spring question?"), irene.set_exercise("Spring exercise")
    learner = learner_under(spring.rule_set)
    learner.go_to("drill", SKILL)
    learner.answer(right=False)
    learner.client.post(learner.address("deal_exercise", exercise.pk), {"mode": "guided"})
    shift = Shift.objects.get()
    Shift.objects.update(sequence=1)
    service.end(Shift.objects.get())
    tanaka.write("Autumn question?")
    Enrolment.objects.create(school_class=autumn, user=learner.user)
    Enrolment.objects.update(joined_at=shift.started_at.replace(year=2000))
    irene.write("Another?")
    irene.delete(number)
    exercise.delete()
    debrief = reverse("trainer:debrief", args=[shift.pk])
    for author, school_class in ((irene, spring), (tanaka, autumn)):
        enrolment, is_hers = school_class.enrolments.get(user=learner.user), author is irene
        shown = [
            words(author.client.get(reverse("school:missed", args=[enrolment.pk]))),
            words(author.client.get(reverse("school:class", args=[school_class.pk]))),
            str(list(answers_sheet(school_class).batches)),
        ]
        assert ["Pocket" in each for each in shown] == [is_hers] * 3
        page = author.client.get(reverse("school:trainee", args=[enrolment.pk]))
        assert (debrief in page.text) == is_hers
        assert author.client.get(debrief).status_code == (200 if is_hers else 404)


def test_the_owner_of_a_copy_sets_its_material_and_the_copy_has_no_classes(written, tanaka, autumn):
    copy = found_class("Mine", autumn.instructor, autumn.rule_set, on_a_copy=True).rule_set
    Author(tanaka.client, copy).write("For all my classes?")
    assert questions_of(Trainee(0, copy)) == {"House question?", "For all my classes?"}


def test_an_archived_classes_material_is_fixed(irene):
    screen = irene.open("new_question")
    SchoolClass.objects.update(is_archived=True)
    page = screen.save({"en-text": "Typed at length?", **FIRST})
    assert "archived" in page.text and "Typed at length?" in page.text
    assert not HouseQuestion.objects.exists()


def test_the_next_class_starts_with_a_copy_of_an_earlier_ones(written, irene, spring, autumn):
    irene.write("Secret?", is_for_exams="on")
    irene.set_targets({"hand-total-percent": "95"})
    SchoolClass.objects.filter(pk=spring.pk).update(is_archived=True)
    screen = Screen(irene.client, reverse("school:new_class"))
    assert screen.save({"name": "Summer", "earlier": autumn.pk}).status_code == 200
    for _tap in range(2):
        assert screen.save({"earlier": spring.pk}).status_code == 302
    summer = Author(irene.client, SchoolClass.objects.get(name="Summer"))
    questions = [(str(each), each.is_for_exams) for each in summer.shelf.questions]
    assert questions == [("Spring question?", False), ("Secret?", True)]
    assert summer.shelf.exercises.get().title == "Spring exercise"
    assert summer.shelf.targets.get().percent == 95
    summer.write("Changed?", summer.shelf.questions.first().pk)
    assert str(irene.shelf.questions.first()) == "Spring question?"


def test_copying_later_adds_only_what_is_lacking(irene, spring, autumn, instructor):
    earlier = found_class("Winter", instructor, spring.rule_set, on_a_copy=True)
    Author(irene.client, earlier.rule_set).write("On my own rules?")
    for author, percent in ((Author(irene.client, earlier), "60"), (irene, "95")):
        author.write("Tips?")
        author.set_targets({"hand-total-percent": percent})
    screen = irene.open("home")
    assert screen.save({"source": autumn.pk}).status_code == 200
    for _tap in range(2):
        assert screen.save({"source": earlier.pk}).status_code == 302
    assert [str(each) for each in irene.shelf.questions] == ["Tips?", "On my own rules?"]
    assert irene.shelf.targets.get().percent == 95


def test_each_change_is_logged_once_with_what_it_replaced(irene, teacher):
    number = irene.write("Tips?")
    for _tap in range(2):
        irene.write("Tokes?", number)
        irene.set_targets({"hand-total-seconds": "2.5"})
    irene.delete(number)
    irene.open("delete_exercise", irene.set_exercise("Soft hands").pk).save()
    entries = list(JournalEntry.objects.order_by("pk"))
    assert [entry.action for entry in entries] == [
        *("question_saved", "question_saved", "targets", "question_deleted"),
        *("exercise_saved", "exercise_deleted"),
    ]
    assert entries[1].details["was"]["versions"]["en"]["text"] == "Tips?"
    log = words(teacher.get(reverse("admin:school_journalentry_changelist")))
    assert "Class Spring · Tokes? Coach (irene)" in log
    assert f"{TOTAL.title}: – / – → – / 2.5 s" in log


def test_deleting_says_what_uses_the_question(house, irene, spring, autumn, alice, sign_in):
    number = house.write("Dress code?")
    assert "No exam or assignment uses it" in words(house.open("delete_question", number).page)
    own = irene.write("Tips?")
    exams = [set_exam(each, [Section(SKILL, 1, 2)]) for each in (spring, autumn)]
    Assignment.objects.create(school_class=autumn, skill=SKILL, level=1, percent=90, due="2030-1-1")
    Candidate(sign_in(alice), spring.enrolments.get()).start(exams[0])
    page = words(house.open("delete_question", number).page)
    assert "1 trainee is sitting an exam with this question" in page
    assert "Spring · Week one This exam asks 2 of these questions. With 1 left" in page
    assert "秋クラス · Week one This exam would have no question left" in page
    assert "This assignment would have no question left" in page
    assert "1 trainee is sitting" in words(irene.open("edit_question", own).page)
    assert "秋クラス" not in irene.open("delete_question", own).page.text


def test_a_leavers_name_is_found_in_the_logs_copies(irene, alice):
    irene.delete(irene.write("Who is Lady Luck?", answers=FIRST | {"en-why": "Ask Lady Luck."}))
    replace(mentions_of([alice]))
    logged = str(list(JournalEntry.objects.values_list("details")))
    assert "Who is" in logged and "Luck" not in logged


def test_answers_to_one_classes_questions_master_nothing_in_another(
    irene, tanaka, spring, autumn, alice
):
    def answer(school_class, is_right):
        trainee = Trainee(alice.pk, spring.rule_set)
        skill = trainee.course.skill(SKILL)
        kind = next(k for k in skill.kinds if class_of(k.name) == school_class.pk)
        for _ in range(SCORED_ANSWERS):
            record(trainee, skill, kind, Mark(is_right, 900, 1), 900, timezone.now())
        keep_what_is_met(trainee, skill)

    def shown_in(school_class):
        trainee, heat = as_trainee(school_class, alice.pk), HeatMap(school_class)
        (standing,) = standings_of(alice.pk, [school_class])
        stage = Mastery.of(trainee, trainee.course.skill(SKILL)).stage
        assert heat.cells_of(alice.pk)[-1].stage == stage
        return stage, standing.is_met

    Enrolment.objects.create(school_class=autumn, user=alice)
    for author, school_class in ((irene, spring), (tanaka, autumn)):
        author.write(f"Tips in {school_class}?")
        school_class.assignments.create(skill=SKILL, level=1, percent=90, due="2099-01-01")
    answer(spring, True)
    assert [shown_in(spring), shown_in(autumn)] == [(Stage.MASTERED, True), (Stage.NEW, False)]
    answer(autumn, False)
    assert [shown_in(spring), shown_in(autumn)] == [(Stage.MASTERED, True), (Stage.LEARNING, False)]
