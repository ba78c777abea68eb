import csv
import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from casino.accounts.leavers.anonymising import anonymise
from tables.houserules.models import RuleVersion
from tests.fixtures import class_under
from tests.pages import body_of, page
from tests.trainer.school.overview.classes import certify, enrol, sign_off
from tests.trainer.school.register.staffing import ask_for_briefing, listed
from trainer.school.classes.archiving import archive
from trainer.school.models import Certificate, Enrolment, SignOff


def test_each_status_is_the_certificates_own_and_its_filter_finds_just_those(
    teacher, school_class, other_instructor
):
    names = "valid last_day expired revoked suspended restored late_fail renewed mistaken none"
    people = {name: enrol(school_class, name) for name in names.split()}
    now = timezone.now()
    for name, days in {"last_day": 0, "expired": -1, "renewed": 10, "mistaken": 40}.items():
        certify(people[name], days)
    for name in ("valid", "suspended", "restored", "late_fail", "renewed"):
        certify(people[name])
    certify(people["revoked"], -5)
    for name in ("revoked", "mistaken"):
        certify(people[name], revoked_at=now)
    elsewhere = class_under(school_class.rule_set, other_instructor, "Night shift")
    sign_off(Enrolment.objects.create(school_class=elsewhere, user=people["suspended"].user), False)
    sign_off(people["expired"], False)
    sign_off(people["restored"], False), sign_off(people["restored"])
    sign_off(people["late_fail"])
    entered_late = SignOff.objects.filter(pk=sign_off(people["late_fail"], False).pk)
    entered_late.update(tested_on=timezone.localdate() - timedelta(1))

    rows = listed(teacher)
    expected = {"valid": {"valid", "last_day", "restored", "late_fail", "renewed", "mistaken"}}
    expected |= {status: {status} for status in ("suspended", "expired", "revoked", "none")}
    for status, names in expected.items():
        assert set(listed(teacher, certificate=status)) == names
        assert {rows[name].status for name in names} == {status}
    for row in rows.values():
        if row.certificate:
            assert row.status == Certificate.objects.get(pk=row.certificate.pk).status
    assert set(listed(teacher, expires=30)) == {"last_day"}
    assert set(listed(teacher, expires=60)) == {"last_day", "mistaken"}
    by_expiry = list(listed(teacher, sort="expiry"))
    assert by_expiry[:3] + by_expiry[-2:] == ["expired", "last_day", "mistaken", "none", "revoked"]
    assert list(listed(teacher, sort="-expiry"))[-3:] == ["expired", "none", "revoked"]


def test_an_instructor_learns_nothing_of_another_teams_class(
    teacher, boss, enrolment, other_instructor
):
    theirs = class_under(enrolment.school_class.rule_set, other_instructor, "Night shift")
    there = Enrolment.objects.create(school_class=theirs, user=enrolment.user)
    certify(there, 20), ask_for_briefing(there), enrol(theirs, "stranger")
    archive(enrolment.school_class.instructor, enrolment.school_class)

    [row] = listed(teacher).values()
    assert (row.status, row.owed, row.running) == ("none", [], [])
    assert "Night shift" not in page(teacher, "school:register")
    for filters in ({"expires": 60}, {"briefing": "owed"}, {"place": theirs.pk}, {"q": "stranger"}):
        assert not listed(teacher, **filters)
        assert listed(boss, **filters)
    assert list(listed(teacher, place="none")) == ["alice"]
    assert not listed(boss, place="none")
    assert list(listed(boss)) == ["alice", "stranger"]


def test_search_ignores_width_kana_case_and_spaces(teacher, school_class):
    user = enrol(school_class, "E-007", "Émile 100%").user
    user.full_name, user.reading = "佐藤　由紀", "サトウ ユキ"
    user.save(update_fields=["full_name", "reading"])
    enrol(school_class, "emile", "Émile Roy")
    for sought in ("佐藤由紀", "佐藤 由", "さとうゆき", "ｻﾄｳ", "ｅ－００７"):
        assert list(listed(teacher, q=sought)) == ["E-007"]
    assert list(listed(teacher, q="éMILE r")) == ["emile"]
    assert not listed(teacher, q="%")


def test_briefed_up_to_stops_at_one_that_is_owed(teacher, enrolment):
    first = enrolment.school_class.rule_version
    second, third, fourth = (
        RuleVersion.objects.create(rule_set=first.rule_set, number=n, document=first.document)
        for n in (2, 3, 4)
    )
    certify(enrolment)
    Certificate.objects.update(statement={"name": "Alice", "rules": "Main", "rule_version": 1})
    passed = {"acknowledged_at": timezone.now(), "passed_at": timezone.now()}
    ask_for_briefing(enrolment, second, **passed), ask_for_briefing(enrolment, fourth, **passed)
    another = class_under(first.rule_set, enrolment.school_class.instructor, "Standing")
    another.rule_version = first
    ask_for_briefing(enrolment, third)
    ask_for_briefing(Enrolment.objects.create(school_class=another, user=enrolment.user), third)
    shown = page(teacher, "school:register")
    assert "Main, version 1 Briefed up to version 2" in shown
    assert shown.count("Owes version 3") == 1


def test_leavers_are_apart_and_the_anonymised_are_gone(teacher, school_class, admin):
    gone, resting = enrol(school_class, "gone").user, enrol(school_class, "resting").user
    anonymise(admin, gone)
    resting.is_active = False
    resting.save()
    assert not listed(teacher)
    assert list(listed(teacher, deactivated="on")) == ["resting"]


def test_it_is_paged_in_as_many_queries_and_the_export_has_all_that_match(
    teacher, school_class, monkeypatch
):
    monkeypatch.setattr("trainer.school.register.sheet.PEOPLE_AT_A_TIME", 2)
    for number in range(7):
        certify(enrol(school_class, f"00{number}", f"=名前{number}"), 65 - 5 * number)
    counts = []
    for size in (2, 4):
        monkeypatch.setattr("trainer.school.register.views.PEOPLE_ON_A_PAGE", size)
        with CaptureQueriesContext(connection) as made:
            rows = listed(teacher, expires=60, sort="expiry", page=2)
        counts.append(len(made))
    assert list(rows) == ["002", "001"]
    assert counts[0] == counts[1]

    def exported(ending):
        asked = {"expires": 60, "sort": "expiry", "page": 2}
        return body_of(teacher.get(reverse(f"school:register_{ending}"), asked))

    lines = list(csv.DictReader(io.StringIO(exported("csv").decode("utf-8-sig"))))
    assert [line["Name"] for line in lines] == [f"'=名前{n}" for n in (6, 5, 4, 3, 2, 1)]
    assert lines[0]["Date of expiry"] == str(timezone.localdate() + timedelta(35))
    cells = list(load_workbook(io.BytesIO(exported("xlsx"))).active.values)
    assert (len(cells), cells[1][1], cells[1][5]) == (7, "006", "Valid")


@pytest.mark.parametrize("route", ["register", "register_csv", "recertify"])
def test_a_filter_that_cannot_be_read_matches_nobody(teacher, enrolment, route):
    asked = {"expires": "soon", "everyone": "on"}
    shown = teacher.get(reverse(f"school:{route}"), asked, follow=True).text
    assert "could not be read" in shown or "Tick at least one person" in shown


def test_a_compliance_officer_has_nothing_to_press(enrolment, other_instructor, sign_in):
    other_instructor.role = "compliance"
    other_instructor.save()
    shown = sign_in(other_instructor).get(reverse("school:register")).text
    assert enrolment.user.name in shown
    assert "Start recertification" not in shown
    assert 'name="person"' not in shown
