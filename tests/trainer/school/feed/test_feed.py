import csv
import io
import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db.models import QuerySet
from django.test import Client
from django.utils import timezone

from casino.accounts.leavers.anonymising import anonymise
from casino.accounts.models import User
from tests.trainer.school.briefings.dealers import SIX_TO_FIVE, publish
from tests.trainer.school.coursework import (
    HARD,
    PAYOUTS,
    SHIFTS,
    TOTALS,
    adopt,
    answer,
    assign,
    day,
    deal,
)
from tests.trainer.school.exams.candidates import Candidate, set_exam
from trainer.school.assignments.setting import save_assignment
from trainer.school.briefings import adopting
from trainer.school.classes.archiving import archive
from trainer.school.feed import tokens
from trainer.school.models import Enrolment, FeedEntry, FeedToken, JournalEntry, SignOff
from trainer.school.records import certifying

SKILL = {"level": 1, "percent": 90}


class Reader:
    """Another system, which keeps its cursor."""

    def __init__(self, secret):
        self.client, self.cursor = Client(headers={"Authorization": f"Bearer {secret}"}), ""

    def get(self, ending="json", **query):
        return self.client.get(f"/school/feed.{ending}", query)

    def pull(self, limit=500):
        page = self.get(cursor=self.cursor, limit=limit).json()
        self.cursor = page["cursor"]
        return page["records"] + (self.pull(limit) if page["has_more"] else [])

    def events(self):
        return [record["event"] for record in self.pull()]


@pytest.fixture
def reader(admin):
    return Reader(tokens.make(admin, "HR", uuid4()))


def record_test(teacher, enrolment, result="passed"):
    path = f"/school/trainees/{enrolment.pk}/sign-off/"
    form = teacher.get(path).context["form"]
    sent = {field.name: field.value() or "" for field in form}
    sent |= {name: "met" for name in sent if name.startswith("item-")}
    assert teacher.post(path, sent | {"result": result, "assessor": "Pit Boss"}).status_code == 302


def test_a_career_comes_once_and_in_order(reader, enrolment, school_class, teacher, sign_in):
    instructor = school_class.instructor
    assign(school_class, 3, skill=TOTALS, **SKILL)
    assert reader.events() == ["enrolled"]
    answer(enrolment, TOTALS)
    exam, candidate = set_exam(school_class), Candidate(sign_in(enrolment.user), enrolment)
    for number, is_right in enumerate([False, True], 1):
        candidate.start(exam, number)
        candidate.answer(*[is_right] * 4)
    record_test(teacher, enrolment)
    certificate = certifying.issue(instructor, enrolment, day(365))
    completed, passed, tested, issued = reader.pull()
    assert (completed["event"], completed["rule_version"]) == ("assignment_completed", 1)
    assert completed["title"] == "Hand totals, level 1"
    assert (passed["event"], passed["title"], passed["percent"]) == ("exam_passed", exam.title, 100)
    assert (tested["event"], tested["by"]) == ("table_test_passed", "Pit Boss")
    assert (issued["certificate"], issued["expires_on"]) == (certificate.pk, str(day(365)))
    assert (issued["person_id"], issued["certificate_status"]) == ("alice", "valid")

    record_test(teacher, enrolment, "failed")
    record_test(teacher, enrolment)
    certifying.revoke(instructor, certificate, "Dismissed")
    assert reader.events() == [
        "table_test_failed",
        "certificate_suspended",
        "table_test_passed",
        "certificate_reinstated",
        "certificate_revoked",
    ]
    assert reader.pull() == []
    whole = reader.get()
    assert not re.search(f"Dismissed|{certificate.token}", whole.text)
    reader.cursor = ""
    assert reader.pull(limit=3) == whole.json()["records"]
    assert len({record["id"] for record in whole.json()["records"]}) == 10


def test_a_record_that_commits_late_is_not_left_behind_the_cursor(reader, enrolment, instructor):
    test = {"enrolment": enrolment, "checklist": [], "is_passed": True, "saved_by": instructor}
    SignOff.objects.create(pk=9, tested_on=day(0), **test)
    reader.pull()
    SignOff.objects.create(pk=8, tested_on=day(-1), saved_at=timezone.now() - timedelta(1), **test)
    assert [record["tested_on"] for record in reader.pull()] == [str(day(-1))]


def test_shifts_complete_an_assignment_even_if_the_class_is_archived_first(
    reader, enrolment, school_class
):
    assign(school_class, 3, options=HARD, **SHIFTS | {"shifts": 2})
    deal(enrolment)
    assert reader.events() == ["enrolled"]
    second = deal(enrolment)
    deal(enrolment, ended_at=timezone.now() + timedelta(microseconds=1))
    archive(school_class.instructor, school_class)
    [completed] = reader.pull()
    assert completed["title"].startswith("2 shifts")
    assert FeedEntry.objects.latest("pk").happened_at == second.ended_at
    assert reader.pull() == []


def test_a_skill_comes_again_only_when_it_is_met_under_new_rules(reader, enrolment, school_class):
    answer(enrolment, TOTALS)
    for skill in (PAYOUTS, TOTALS):
        assign(school_class, 3, skill=skill, **SKILL)
    answer(enrolment, PAYOUTS)
    assert reader.events().count("assignment_completed") == 2
    adopt(school_class, blackjack_pays="6:5")
    assert reader.pull() == []
    answer(enrolment, PAYOUTS)
    assert [record["rule_version"] for record in reader.pull()] == [2]


def test_an_assignment_that_is_edited_into_another_comes_again(reader, enrolment, school_class):
    def edit(assignment, **target):
        save_assignment(assignment, target, assignment.due)
        return [record["title"] for record in reader.pull()]

    skill = assign(school_class, 3, skill=TOTALS, **SKILL)
    shifts = assign(school_class, 3, options=HARD, **SHIFTS)
    answer(enrolment, TOTALS)
    deal(enrolment)
    assert reader.events().count("assignment_completed") == 2
    assert edit(skill, percent=80) == edit(skill, skill=PAYOUTS) == []
    answer(enrolment, PAYOUTS)
    assert [record["title"] for record in reader.pull()] == ["Blackjack payouts, level 1"]
    assert edit(shifts, mode="guided") == ["1 shift in the dealer’s seat (Guided)"]
    assert len({record["id"] for record in reader.get().json()["records"]}) == 5


def test_shifts_from_just_before_the_rules_changed_are_not_lost(reader, enrolment, school_class):
    assign(school_class, 3, options=HARD, **SHIFTS)
    reader.pull()
    deal(enrolment)
    adopting.adopt(school_class.instructor, school_class, publish(school_class, **SIX_TO_FIVE))
    assert [record["rule_version"] for record in reader.pull()] == [1]
    deal(enrolment)
    assert [record["rule_version"] for record in reader.pull()] == [2]
    assert reader.pull() == []


def test_csv_has_the_same_records_with_ids_whole_and_no_formula(reader, school_class):
    for username, name in [("007", "佐藤 花子"), ("1e5", '=1+1,"x"')]:
        user = User.objects.create_user(username, display_name="A", full_name=name)
        Enrolment.objects.create(school_class=school_class, user=user)
    first = reader.get("csv", limit=1)
    second = reader.client.get(re.fullmatch('<(.*)>; rel="next"', first["Link"])[1])
    rows = [row for page in (first, second) for row in csv.DictReader(io.StringIO(page.text))]
    people = [(row["person_id"], row["person_name"]) for row in rows]
    assert people == [("007", "佐藤 花子"), ("1e5", '\'=1+1,"x"')]
    assert [row["id"] for row in rows] == [record["id"] for record in reader.pull()]
    assert ("Link" in second, second["Cutcard-Cursor"]) == (False, reader.cursor)


def test_a_leaver_who_is_anonymised_is_no_longer_named(reader, enrolment, teacher, admin):
    record_test(teacher, enrolment)
    certifying.issue(admin, enrolment, day(9))
    assert "alice" in reader.get().text
    anonymise(admin, enrolment.user)
    page = reader.get()
    assert "alice" not in page.text.lower()
    assert page.json()["records"][-1]["certificate_status"] == "anonymised"


def test_a_cursor_from_before_a_restore_is_refused(reader, enrolment):
    reader.pull()
    QuerySet(FeedEntry).update(listed_at=timezone.now())
    for cursor in (reader.cursor, "1", "c²x", "c" + "9" * 30, "\0"):
        assert reader.get(cursor=cursor).status_code == 410
    for query in ({"limit": 0}, {"limit": "many"}, {"limit": 5001}, {"after": "1"}):
        assert reader.get(**query).status_code == 400


def test_a_token_is_shown_once_and_works_until_it_is_revoked(boss):
    sent = {"name": "人事システム", "request_key": uuid4()}
    lost, shown = (Reader(boss.post("/school/feed/", sent).context["secret"]) for _ in range(2))
    assert (lost.get().status_code, shown.get().status_code) == (401, 200)
    assert "cannot be shown again" in boss.post("/school/feed/", sent, follow=True).text
    assert shown.get().status_code == 200
    for _ in range(2):
        boss.post(f"/school/feed/{FeedToken.objects.get().pk}/revoke/")
    assert shown.get().status_code == 401
    logged = JournalEntry.objects.filter(details__title="人事システム").order_by("pk")
    assert [each.action for each in logged] == ["feed_token_made", "feed_token_revoked"]


def test_a_token_stops_with_its_makers_role_and_another_admin_is_told(reader, admin, sign_in):
    other = User.objects.create_superuser("second", display_name="Second")
    User.objects.filter(pk=admin.pk).update(role="instructor")
    assert reader.get().status_code == 401
    assert "The records feed has stopped for HR" in sign_in(other).get("/school/").text
