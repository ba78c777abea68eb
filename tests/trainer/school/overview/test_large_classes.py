"""Pages are made small here. After each change, remembered verdicts must equal fresh ones."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.trainer.school.coursework import PAYOUTS, WORSE, adopt, answer, assign, day, deal
from tests.trainer.school.exams.candidates import set_exam
from trainer.models import Shift
from trainer.school.models import Briefing, BriefingDuty, Enrolment, Recertification, Sitting
from trainer.school.overview import census
from trainer.school.overview.board import Board
from trainer.school.overview.census import counts_of, judge_large_classes

from .classes import certify, enrol, practise, set_overdue, sign_off, sit


@pytest.fixture
def look(sign_in, instructor, school_class, monkeypatch):
    monkeypatch.setattr(census, "ROWS_A_PAGE", 2)
    monkeypatch.setattr("trainer.school.overview.views.ROWS_A_PAGE", 2)
    client = sign_in(instructor)

    def look(name="class", *more, **query):
        return client.get(reverse(f"school:{name}", args=[school_class.pk, *more]), query)

    return look


@pytest.fixture
def judged(monkeypatch):
    usernames, rows_of = [], Board.rows_of

    def noting(board, members):
        rows = rows_of(board, members)
        usernames.extend(row.enrolment.user.username for row in rows)
        return rows

    monkeypatch.setattr(Board, "rows_of", noting)
    return usernames


def names(response):
    return re.findall(r"<bdi>(t\d)</bdi>", response.text)


def listed(response):
    return list(dict.fromkeys(names(response)))


def state_of(school_class):
    counts, [row] = counts_of(school_class), Board(school_class).rows
    assert (counts["ready"], counts["behind"]) == (row.readiness.is_ready, row.is_behind)
    return {name for name in ("ready", "behind", "sitting") if counts[name]}


def test_counts_filters_and_search_are_of_the_whole_class(look, school_class):
    members = [enrol(school_class, f"t{number}") for number in range(5)]
    for member in members[2:]:
        certify(member)
    assert [count for _, _, count in look(page=3).context["groups"]] == [5, 3, 2, 0, 0]
    assert listed(look(page=2)) == ["t2", "t3"]
    assert listed(look(page=99)) == listed(look(q="Ｔ4")) == ["t4"]
    assert listed(look(show="ready", page=2)) == ["t4"]
    assert 'href="?show=ready&amp;q=t&amp;page=2"' in look(show="ready", q="t").text
    sign_off(members[2], is_passed=False)
    assert listed(look(show="ready")) == ["t3", "t4"]
    members[3].leave()
    assert listed(look(show="ready")) == ["t4"]


def test_only_the_page_and_those_with_news_are_judged(look, school_class, judged, monkeypatch):
    members = [enrol(school_class, f"t{number}") for number in range(5)]
    monkeypatch.setattr(census, "MOST_JUDGED_ON_DEMAND", 4)
    judge_large_classes(), judge_large_classes()
    assert len(judged) == 5
    answer(members[4], PAYOUTS, right=1)
    look()
    assert judged[5:] == ["t0", "t1", "t4"]


def test_being_behind_follows_practice_assignments_and_the_date(enrolment, school_class, wait):
    assert state_of(school_class) == set()
    skill = set_overdue(school_class, PAYOUTS)
    assert state_of(school_class) == {"behind"}
    skill.is_for_all = False
    skill.save()
    assert state_of(school_class) == set()
    skill.assignees.add(enrolment.user)
    assert state_of(school_class) == {"behind"}
    answer(enrolment, PAYOUTS)
    assert state_of(school_class) == set()
    assign(school_class, shifts=1, mode="guided", options={}, percent=80)
    shift = deal(enrolment, ended_at=None)
    assert state_of(school_class) == {"behind"}
    Shift.objects.filter(pk=shift.pk).update(ended_at=timezone.now())
    assert state_of(school_class) == set()
    wait(days=7)
    assert state_of(school_class) == {"behind"}
    Shift.objects.update(heard_at=timezone.now() - timedelta(6))
    assert state_of(school_class) == set()
    adopt(school_class, **WORSE)
    assert state_of(school_class) == {"behind"}


def test_being_ready_follows_every_record(enrolment, school_class, make_class, instructor, wait):
    now, version = timezone.now(), school_class.rule_version
    assert state_of(school_class) == set()
    sign_off(enrolment)
    assert state_of(school_class) == {"ready"}
    exam = set_exam(school_class)
    assert state_of(school_class) == set()
    exam.delete()
    sitting = sit(enrolment)
    assert state_of(school_class) == {"sitting"}
    Sitting.objects.update(finished_at=now, percent=90, is_passed=True)
    assert state_of(school_class) == {"ready"}
    Recertification.objects.create(
        enrolment=enrolment, exam=sitting.exam, due=day(9), started_by=instructor
    )
    assert state_of(school_class) == set()
    Recertification.objects.update(cancelled_at=now)
    assert state_of(school_class) == {"ready"}
    briefing = Briefing.objects.create(user=enrolment.user, before=version, after=version)
    BriefingDuty.objects.create(
        enrolment=enrolment, briefing=briefing, due_on=day(0), is_in_force=True
    )
    assert state_of(school_class) == set()
    Briefing.objects.update(acknowledged_at=now, passed_at=now)
    certify(enrolment)
    assert state_of(school_class) == {"ready"}
    enrolment.certificates.update(revoked_at=now)
    assert state_of(school_class) == set()
    certify(enrolment, days=0)
    assert state_of(school_class) == {"ready"}
    elsewhere = Enrolment.objects.create(school_class=make_class("Other"), user=enrolment.user)
    sign_off(elsewhere, is_passed=False)
    assert state_of(school_class) == set()
    sign_off(elsewhere)
    assert state_of(school_class) == {"ready"}
    wait(days=1)
    assert state_of(school_class) == set()


def test_a_large_classs_mistakes_are_counted_on_request(look, school_class):
    for number in range(3):
        practise(enrol(school_class, f"t{number}"), 25)
    assert reverse("school:class_mistakes", args=[school_class.pk]) in look().text
    assert {each.trainees for each in look("class_mistakes").context["mistakes"]} == {3}


def test_sittings_attendance_and_trainees_are_paged_and_searched(look, school_class, monkeypatch):
    monkeypatch.setattr("trainer.school.exams.views.instructor._PEOPLE_ON_A_PAGE", 2)
    monkeypatch.setattr("trainer.school.records.attendance.NAMES_A_PAGE", 2)
    members, exam = [enrol(school_class, f"t{n}") for n in range(4)], set_exam(school_class)
    lesson = {"held_on": day(0), "minutes": 60, "saved_by": school_class.instructor}
    entry, *_ = [each.classroom_hours.create(**lesson) for each in members[:3]]
    members[3].classroom_hours.create(**lesson, topic="Chips")
    assert listed(look("exam", exam.pk, page=2)) == ["t2", "t3"]
    assert listed(look("exam", exam.pk, q="t3")) == listed(look("people", q="t3")) == ["t3"]
    hours = look("hours")
    assert [each.attended for each in hours.context["lessons"]] == [3, 1]
    assert listed(hours) == ["t3"]
    assert reverse("school:attendance", args=[school_class.pk, entry.pk]) in hours.text
    assert listed(look("attendance", entry.pk, page=2)) == ["t2"]
    assert listed(look("attendance", entry.pk, q="t1")) == ["t1"]
