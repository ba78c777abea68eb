"""Anonymising changes what is linked to the account, and free text only where an admin agrees."""

import re
from datetime import timedelta
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.db import connection, models
from django.utils import timezone

from casino.accounts.leavers.places import places_of_others
from casino.accounts.leavers.spelling import Spellings
from casino.accounts.models import User
from tables.houserules.models import RuleSet, RuleVersion
from tables.wallets import grants
from tests.casino.accounts.office import anonymise, confirm, tables_that_hold
from tests.fixtures import class_under
from tests.trainer.school.exams.candidates import set_exam
from tests.trainer.school.overview.classes import sit
from tests.trainer.school.teaching.writing import Author
from trainer.course.practice.asking import is_still_asked, open_attempt
from trainer.course.practice.modes import Practice
from trainer.course.trainee import Trainee
from trainer.school.exams import allowances
from trainer.school.models import Certificate, Enrolment, SignOff
from trainer.school.records import certifying, signing
from trainer.school.records.checklist import MET, items_for

NAMES = [
    "林 健",
    "小林 健太郎",
    "小林 健",
    "林",
    "田中",
    "田中先生",
    "田中 一",
    "田中 一郎",
    "中 一",
]
NAMES += ["Ann Lee", "Joann Leeson", "Ann Lee-Smith", "Mary Ann Lee", "Lee", "ANN LEE", "Ann Lee"]


@pytest.fixture
def make_class(make_rule_set):
    """These classes share rules, whose name mentions nobody."""
    rules = make_rule_set()
    return lambda name, teacher: class_under(rules, teacher, name)


def person(username, name, **fields):
    return User.objects.create_user(username, display_name=name, full_name=name, **fields)


def certify(school_class, user, assessor, remarks="", exam="Final", reason="Was ill"):
    teacher, today = school_class.instructor, timezone.localdate()
    enrolment = Enrolment.objects.create(school_class=school_class, user=user)
    sit(enrolment, 40, exam)
    marks = dict.fromkeys(items_for(school_class.rule_version.house), MET)
    test = {"tested_on": today, "marks": marks, "is_passed": True, "remarks": remarks}
    signing.sign_off(teacher, enrolment, assessor=assessor, **test)
    return certifying.issue(teacher, enrolment, today + timedelta(9), reason)


def allow(enrolment, exam, reason):
    seen = allowances.state_of(exam, enrolment)
    allowances.give(enrolment.school_class.instructor, exam, enrolment, 10, reason, seen)


def stored_records():
    stored = apps.get_app_config("school").get_models()
    return {(m.__name__, row["id"]): row for m in stored for row in m.objects.values()}


def pages_of(client, certificate):
    paths = [f"trainees/{certificate.enrolment_id}/record", f"certificates/{certificate.pk}"]
    pages = (client.get(f"/school/{path}/").text for path in paths)
    return "".join(re.search("<article.*</article>", page, re.DOTALL)[0] for page in pages)


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(4))
def test_anonymising_anyone_changes_nothing_of_anyone_elses(seed, boss, admin, make_class):
    random = Random(seed)

    def words():
        first, second = random.sample(NAMES, 2)
        return random.choice([first, f"{first}さんと{second}", f"With {first}, {second}’s pupil"])

    names = random.sample(NAMES, 8)
    teachers = [person(f"t{n}", name, role="instructor") for n, name in enumerate(names[:3])]
    trainees = [person(f"s{n}", name) for n, name in enumerate(names[3:])]
    classes = [make_class(words(), teacher) for teacher in teachers]
    certificates, self_assessed = [], {}
    for user in trainees:
        for school_class in random.sample(classes, 2):
            teacher = school_class.instructor
            assessor = random.choice([teacher.name, random.choice(names), words()])
            issued = certify(school_class, user, assessor, words(), words(), words())
            signing.log_hours(teacher, [issued.enrolment], timezone.localdate(), 60, words())
            allow(issued.enrolment, school_class.exams.latest("pk"), words())
            if random.random() < 0.3:
                certifying.revoke(teacher, issued, words())
            certificates.append(issued)
            if assessor.casefold() == teacher.name.casefold():
                self_assessed[issued.statement["sign_off"]] = teacher
    assert 0 < len(self_assessed) < len(certificates)

    for leaver in random.sample(teachers + trainees, 8):
        alias, own = f"#{leaver.pk}", set(leaver.enrolments.values_list("pk", flat=True))
        certificates = [each for each in certificates if each.enrolment_id not in own]
        unsigned = [each for each in certificates if each.issued_by != leaver][:2]
        pages = [pages_of(boss, each) for each in unsigned]
        expected = {}
        for (model, pk), row in stored_records().items():
            owners = (row.get("user_id"), row.get("subject_id"))
            if row.get("enrolment_id") in own or leaver.pk in owners:
                continue
            if model == "SignOff" and self_assessed.get(pk) == leaver:
                row["assessor"] = alias
            if model == "Certificate" and row["statement"] and row["issued_by_id"] == leaver.pk:
                row["statement"]["issuer"] = alias
                if row["statement"]["sign_off"] in self_assessed:
                    row["statement"]["assessor"] = alias
            expected[model, pk] = row

        confirm(boss, leaver, lambda mention: False)

        assert User.objects.get(pk=leaver.pk).name == alias
        after = stored_records()
        assert {key: after[key] for key in expected} == expected
        assert [pages_of(boss, each) for each in unsigned] == pages


def test_only_what_is_ticked_changes_and_its_copies_with_it(
    boss, admin, make_class, instructor, alice, bob
):
    leaver, school_class = person("h1", "林 健"), make_class("Spring", instructor)
    remarks = "林健さんが同席。小林さんは欠席"
    first = certify(school_class, alice, "林 健", remarks, reason="林　健の推薦")
    second = certify(school_class, bob, "林 健")
    third = certify(school_class, person("k", "森"), "小林 健太郎")
    for user in (alice, bob):
        grants.adjust(user.pk, 100, reason="林 健", by_id=admin.pk, key=user.username)
    assert "小<mark>林 健</mark>太郎" in anonymise(boss, leaver).text

    confirm(boss, leaver, lambda m: m.passage.about == alice and not m.pieces[0].endswith("小"))

    alias = f"#{leaver.pk}"
    tests = SignOff.objects.order_by("pk")
    assert [test.assessor for test in tests] == [alias, "林 健", "小林 健太郎"]
    assert tests[0].remarks == f"{alias}さんが同席。小林さんは欠席"
    assert [each.statement for each in Certificate.objects.order_by("pk")] == [
        first.statement | {"assessor": alias, "reason": f"{alias}の推薦"},
        second.statement,
        third.statement,
    ]
    assert f"{alias}の推薦" in boss.get("/admin/school/journalentry/").text
    notes = [user.wallet.entries.latest("pk").transfer.note for user in (alice, bob)]
    assert notes == [alias, "林 健"]


def test_no_name_stays_in_reasons_questions_or_their_log(
    boss, sign_in, make_class, instructor, alice
):
    leaver, school_class = person("q", "Zora Quill"), make_class("Quill’s class", instructor)
    rules, teacher = school_class.rule_set, sign_in(instructor)
    RuleSet.objects.update(name="Quill rules")
    models.QuerySet(RuleVersion).update(note="From Quill")
    exam = set_exam(school_class)
    school_class.exams.update(title="Quill’s exam")
    exam.refresh_from_db()
    for user in (leaver, alice):
        issued = certify(school_class, user, "Quill", reason="Quill vouches")
        allow(issued.enrolment, exam, "Helped Quill")
        certifying.revoke(instructor, issued, "Quill objects")
    Author(teacher, school_class).write("Who relieves Quill?")
    trainee = Trainee(alice.pk, rules)
    attempt = open_attempt(Practice(trainee, trainee.course.skill("house-questions")), Random(1))
    assert len(tables_that_hold("quill")) == 11

    confirm(boss, leaver)

    assert tables_that_hold("quill") == set()
    assert f"Helped #{leaver.pk}" in boss.get("/admin/school/journalentry/").text
    attempt.refresh_from_db()
    trainee = Trainee(alice.pk, rules)
    assert is_still_asked(Practice(trainee, trainee.course.skill("house-questions")), attempt)


def test_every_long_text_column_is_searched_or_holds_nothing_typed(db):
    searched = {f"{each.rows.model._meta.label}.{each.field}" for each in places_of_others([])}
    columns = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        if model.__module__.startswith(("tables.", "trainer."))
        for field in model._meta.fields
        # Shorter ones are the program's own codes.
        if isinstance(field, models.CharField | models.TextField) and (field.max_length or 99) > 40
    }
    made = "trainer.Attempt.stream wallets.Transfer.key tables.Breakdown.error tables.Shoe.seed"
    more = "tables.Shoe.seed_hash school.Reminder.topic"
    more += " school.FeedToken.digest school.FeedEntry.target"
    assert columns - searched == {*made.split(), *more.split()}


def test_a_mention_that_is_typed_meanwhile_is_asked_about(boss, make_class, instructor):
    leaver = person("q", "Zora Quill")
    make_class("Quill’s class", instructor)
    asked = anonymise(boss, leaver).context
    key = asked["mentions"][0].key
    make_class("With Zora", instructor)
    again = anonymise(boss, leaver, confirmed="yes", listed=asked["listed"], mention=key)
    assert "have changed" in again.text
    assert f'value="{key}" checked' in again.text
    assert tables_that_hold("quill") == {"accounts_user", "school_schoolclass"}


def test_a_number_that_would_not_fit_cuts_nothing_off(boss, make_class, instructor):
    school_class = make_class("林" + "あ" * 79, instructor)
    confirm(boss, person("h", "林"))
    school_class.refresh_from_db()
    assert school_class.name == "#" + "あ" * 79


def test_an_assessor_stays_linked_through_a_change_of_name(boss, make_class, alice):
    teacher = person("t", "田中 花子", role="instructor")
    certify(make_class("Spring", teacher), alice, "田中　花子")
    User.objects.filter(pk=teacher.pk).update(full_name="鈴木 花", display_name="鈴木")
    confirm(boss, teacher, lambda mention: False)
    assert Certificate.objects.get().statement["assessor"] == f"#{teacher.pk}"
    assert SignOff.objects.get().assessor == f"#{teacher.pk}"


def test_the_upgrade_links_only_those_who_recorded_their_own_name(make_class):
    teacher = person("t", "田中 花子", role="instructor")
    school_class = make_class("Spring", teacher)
    for number, assessor in enumerate(["田中 花子", "鈴木花子", "鈴木先生", "小鈴木 花子"]):
        certify(school_class, person(f"s{number}", "Pupil"), assessor)
    User.objects.filter(pk=teacher.pk).update(full_name="鈴木 花子", display_name="鈴木")
    SignOff.objects.update(assessor_account=None)
    migration = import_module("trainer.school.migrations.0007_link_assessors")
    migration.link(apps, connection.schema_editor())
    linked = [test.assessor_account for test in SignOff.objects.order_by("pk")]
    assert linked == [teacher, teacher, None, None]


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("Ann Lee", "Joann Leeson and LEE, Ann", ["LEE, Ann"]),
        (
            "José P. Núñez",
            "Ｊｏｓｅ, a P. and Nu\u0301n\u0303ez",
            ["Ｊｏｓｅ", "Nu\u0301n\u0303ez"],
        ),
        ("Ann Lee", "Leeさんへ zq7@a.test", ["Lee", "zq7@a.test"]),
        ("田中太郎", "田中先生と田中　太郎", ["田中", "田中　太郎"]),
        ("ヤマダ タカ", "ﾔﾏﾀﾞさん、タガ", ["ﾔﾏﾀﾞ"]),
        ("やまだ", "ヤマダさん", ["ヤマダ"]),
        ("(a+", "x (a+ y", ["(a+"]),
    ],
)
def test_spellings_of_a_name(name, text, found):
    user = User(username="zq7", email="zq7@a.test", full_name=name, display_name=name)
    assert [text[start:end] for start, end in Spellings(user).found_in(text)] == found
