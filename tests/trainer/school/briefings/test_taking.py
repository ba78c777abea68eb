"""A dealer takes a briefing, and the records say so."""

import csv
import io

from django.urls import reverse

from tests.pages import HTMX, body_of, page, words
from tests.trainer.school.briefings.dealers import HITS, SIX_TO_FIVE, owed_by, publish
from tests.trainer.school.exams.candidates import Candidate, set_exam
from tests.trainer.school.overview.classes import certify, enrol
from tests.trainer.school.records.leaving import download
from trainer.models import Attempt
from trainer.school.briefings import class_views
from trainer.school.briefings.outstanding import needs_of
from trainer.school.briefings.taking import needed_of
from trainer.school.models import Briefing
from trainer.school.overview.readiness import readiness_of_one


def test_the_pass_mark_is_rounded_up():
    assert [needed_of(total) for total in (1, 9, 10, 11, 20)] == [1, 9, 9, 10, 18]


def test_a_dealer_is_ready_again_once_they_have_acknowledged_and_passed(manager, dealer, enrolment):
    certify(enrolment)
    manager.adopt(**SIX_TO_FIVE)
    assert not readiness_of_one(enrolment).is_ready
    (need,) = needs_of(dealer.user)
    assert need.is_urgent and "6:5" in words(dealer.client.get(need.path))
    assert dealer.client.post(need.path, {"number": 1}).status_code == 400
    assert Briefing.objects.get().acknowledged_at is None

    dealer.start()
    first = dealer.question.attempt
    ended = words(dealer.finish(misses=first.total - first.needed + 1))
    acknowledged_at = dealer.briefing.acknowledged_at
    assert "Not passed" in ended and f"The pass mark is {first.needed}" in ended
    assert acknowledged_at and not dealer.briefing.passed_at
    assert "Not passed yet" in page(manager.client, "school:record", enrolment.pk)
    assert not readiness_of_one(enrolment).is_ready

    dealer.start(2)
    second = dealer.question.attempt
    given = [list(each.questions.values_list("given", flat=True)) for each in (first, second)]
    assert given[0] != given[1]
    assert "on your training record" in words(dealer.finish(misses=second.total - second.needed))
    assert dealer.briefing.acknowledged_at == acknowledged_at < dealer.briefing.passed_at
    assert readiness_of_one(enrolment).is_ready and needs_of(dealer.user) == []
    for name in ("school:record", "school:trainee"):
        shown = page(manager.client, name, enrolment.pk)
        assert all(each in shown for each in ("Acknowledged on", "Passed on", "Attempt 2"))
    assert "The working" in page(manager.client, "school:briefing_result", first.pk)
    (own,) = download(dealer.client)["briefings"]
    assert own["passed_at"] and (own["from_version"], own["to_version"]) == (1, 2)
    assert [len(each["questions"]) for each in own["attempts"]] == [first.total, second.total]
    assert not Attempt.objects.exists()


def test_whatever_is_sent_twice_counts_once(manager, dealer):
    manager.adopt(**SIX_TO_FIVE, **HITS)
    for number in (1, 1, 2):
        dealer.start(number)
    first, *_between, last = dealer.briefing.attempts.get().questions.all()
    assert download(dealer.client)["briefings"][0]["attempts"][0]["questions"] == []
    dealer.answer(question=last)
    unread = dealer.client.post(
        dealer.address("briefing_questions"), {"attempt": first.pk}, headers=HTMX
    )
    assert unread["HX-Retarget"] == "#answer-errors" and dealer.question == first

    missed, resent = (words(dealer.answer(False, first)) for _ in range(2))
    assert missed == resent and "The working" in missed and "answered already" not in missed
    assert "the first answer stands" in words(dealer.answer(True, first))
    assert "Question 2 of" in page(dealer.client, "school:briefing_questions", dealer.briefing.pk)
    assert dealer.briefing.attempts.get().right == 0
    ended = words(dealer.finish(misses=99))
    assert words(dealer.answer(False, last)) == ended
    dealer.start(1)
    assert dealer.briefing.attempts.count() == 1


def test_it_can_be_taken_without_scripts(manager, dealer):
    manager.adopt(**SIX_TO_FIVE)
    dealer.start()
    while dealer.question:
        shown = dealer.client.get(dealer.answer(headers={})["Location"])
    assert "on your training record" in words(shown)
    assert dealer.client.get(dealer.address("briefing_questions"))["Location"] == dealer.address()
    assert "You passed this briefing" in words(dealer.client.get(dealer.address()))


def test_the_manager_sees_who_has_yet_to(manager, dealer, school_class, instructor, monkeypatch):
    monkeypatch.setattr(class_views, "ROWS_A_PAGE", 1)
    for username, name in (("007", "山田 花子"), ("b", "=Zed")):
        enrol(school_class, username, name)
    manager.adopt(**SIX_TO_FIVE)
    dealer.take()
    (need,) = needs_of(instructor)
    assert need.title == "2 people have yet to pass the briefing"
    first, second, passed = (
        words(manager.client.get(need.path + query)) for query in ("", "?page=2", "?show=passed")
    )
    assert "2 Yet to pass 1 Passed" in first
    assert all((name in first) != (name in second) for name in ("=Zed", "山田 花子"))
    assert dealer.user.name in passed and "=Zed" not in passed
    export = manager.client.get(reverse("school:export_briefings_csv", args=[school_class.pk]))
    rows = list(csv.DictReader(io.StringIO(body_of(export).decode("utf-8-sig"))))
    assert {row["Name"]: (row["State"], bool(row["Passed on"])) for row in rows} == {
        "'=Zed": ("Not acknowledged", False),
        "山田 花子": ("Not acknowledged", False),
        dealer.user.name: ("Passed", True),
    }


def test_a_preview_changes_nothing_and_warns_of_an_exam(manager, dealer, enrolment, school_class):
    candidate = Candidate(dealer.client, enrolment)
    candidate.start(set_exam(school_class))
    version = publish(school_class, **SIX_TO_FIVE)
    shown = page(manager.client, "school:briefing_preview", school_class.pk)
    assert all(each in shown for each in ("6:5", "Right:", "1 trainee is sitting an exam"))
    assert not Briefing.objects.exists()

    manager.decide("adopt", version)
    assert owed_by(enrolment) == [(1, 2, True)]
    assert dealer.start()["Location"].startswith(reverse("school:closed_book"))
    candidate.answer(True, True, True, True)
    assert enrolment.sittings.get().rule_version.number == 1
    dealer.take()


def test_a_single_question_cannot_be_tried_again_at_once(manager, dealer, school_class, wait):
    manager.adopt(spots=5)
    dealer.start()
    assert dealer.question.attempt.total == 1
    assert "come back in 10 minutes" in words(dealer.finish(misses=1))
    dealer.start(2)
    assert dealer.question is None
    wait(minutes=10)
    dealer.start(2)
    dealer.finish()
    passed = manager.client.get(
        reverse("school:briefings", args=[school_class.pk]), {"show": "passed"}
    )
    assert "Attempt 2" in words(passed)
