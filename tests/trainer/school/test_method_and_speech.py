"""What a class makes of a drill's method and of spoken answers."""

import csv
import io
import json

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.pages import body_of, words
from tests.trainer.school.exams.candidates import Candidate, set_exam
from trainer.drills.marks import Mark
from trainer.models import SkillStanding
from trainer.school.exams.terms import Section
from trainer.school.models import Assignment, Completion
from trainer.school.records.own_data import json_of


@pytest.fixture
def member(learner_under, enrolment):
    return learner_under(enrolment.school_class.rule_set)


def test_the_instructor_sees_method_and_what_was_marked_misheard(member, enrolment, teacher):
    member.say(misheard := member.ask({"5": 2}), amounts="50")
    member.send(misheard, {"misheard": "1"})
    member.url += "?level=4"
    member.pay(member.ask({"5": 9}), {"1": 67, "0.5": 1})

    def page(name, of=enrolment):
        return teacher.get(reverse(f"school:{name}", args=[of.pk]))

    assert "Method: 0 of 1" in words(page("trainee"))
    missed = words(page("missed"))
    assert "1 spoken answer was marked as misheard" in missed
    assert "Trainee’s chips 1×67 0.50×1 The house’s way 5×13 2.50×1" in missed
    assert "but not the chips" in words(page("class", enrolment.school_class))
    export = body_of(page("export_answers_csv", enrolment.school_class)).decode("utf-8-sig")
    columns = ("Answered correctly", "In the proper chips", "Said aloud", "Trainee’s chips")
    assert [[row[name] for name in columns] for row in csv.DictReader(io.StringIO(export))] == [
        ["Misheard", "", "Yes", ""],
        ["Yes", "No", "No", "1 × 67 + 0.50 × 1"],
    ]
    spoken, paid = json.loads("".join(json_of(enrolment.user_id)))["attempts"]
    assert spoken["is_spoken"] and spoken["misheard_at"] and paid["is_proper"] is False


@pytest.mark.parametrize("is_claimed", [True, False])
def test_a_spoken_miss_completes_an_assignment_only_if_it_stands(member, enrolment, is_claimed):
    asked = {"skill": "hand-total", "level": 1, "percent": 90, "due": timezone.localdate()}
    Assignment.objects.create(school_class=enrolment.school_class, **asked)
    rule_set = member.rule_set
    marks = [Mark(n < 27, 900, 1, version=rule_set.newest_id) for n in range(29)]
    SkillStanding.objects.create(
        user=member.user, rule_set=rule_set, skill="hand-total", recent=marks
    )
    member.go_to("drill", "hand-total", query="?level=1")
    member.say(thirtieth := member.open_attempt(), total="29")
    if is_claimed:
        member.send(thirtieth, {"misheard": "1"})
    else:
        member.answer(right=False)

    assert Completion.objects.exists() is not is_claimed


def test_an_exam_takes_no_speech_and_marks_only_the_amount(enrolment, sign_in):
    candidate = Candidate(sign_in(enrolment.user), enrolment)
    sections = (Section("blackjack-payout", 1, 1), Section("three-to-two", 4, 1))
    page = candidate.start(set_exam(enrolment.school_class, sections)).text
    assert "microphone" not in page and "data-says" not in page

    refusal = candidate.send(candidate.reply() | {"heard": "15", "amounts": "15"})
    assert "cannot be answered aloud" in refusal.text
    assert not candidate.sitting.questions.exclude(answered_at=None)

    for question in candidate.sitting.questions.all():
        candidate.send({"attempt": question.number, "chip-0.5": int(float(question.key) * 2)})
    assert candidate.sitting.percent == 100
    assert "An exam marks only the amount" in words(candidate.result())
