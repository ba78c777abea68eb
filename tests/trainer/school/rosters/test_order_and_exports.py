import random
import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.contrib.auth import get_user_model
from django.db import connection
from django.urls import reverse

from casino.accounts.leavers.anonymising import anonymise
from casino.accounts.ordering import sort_key
from tests.trainer.school.exams.candidates import set_exam
from tests.trainer.school.overview.classes import set_overdue
from tests.trainer.school.rosters.importing import confirm, preview, read_roster, url
from trainer.school.models import Enrolment

User = get_user_model()


def body(response):
    async def gather():
        return b"".join([chunk async for chunk in response])

    return async_to_sync(gather)() if response.streaming else response.content


def in_order(listed, key):
    return sorted(random.Random(1).sample(listed, len(listed)), key=key) == listed


def test_ids_are_in_natural_order():
    ids = ["2", "007", "10", "１１", "adam", "E2", "e10", "E10-3", "E10-20", "émile", "Zoe"]
    assert in_order(ids, lambda each: sort_key("", each))


def test_readings_are_in_the_order_of_a_dictionary():
    readings = [
        "あべ",
        "ｲﾄｳ",
        "カーター",
        "カイ",
        "ガトウ",
        "かわだ",
        "サトウ ユキ",
        "サトウチ アイ",
    ]
    readings += ["ハツタ", "ハットリ", "ハツネ"]
    assert in_order(readings, lambda each: sort_key(each, "1"))


@pytest.mark.parametrize(
    ("roster", "names"),
    [
        ("Name,ID\nAbe,10\nZed,2\nMax,9", ["Zed", "Max", "Abe"]),
        ("氏名,カナ,ID\n中村,ナカムラ,1\n伊藤,,2\n阿部,アベ,3", ["阿部", "中村", "伊藤"]),
    ],
)
def test_every_list_of_a_class_has_that_order(teacher, school_class, roster, names):
    confirm(teacher, school_class, preview(teacher, school_class, roster))
    pages = [url(name, school_class) for name in ("people", "activation_sheet", "hours", "class")]
    exam = set_exam(school_class)
    pages.append(reverse("school:exam", args=[school_class.pk, exam.pk]))
    assignment = set_overdue(school_class, "hand-total")
    pages.append(reverse("school:assignment_people", args=[school_class.pk, assignment.pk]))
    for page in [*pages, export_url(school_class)]:
        text = body(teacher.get(page)).decode()
        assert list(dict.fromkeys(re.findall("|".join(names), text))) == names, page


def test_a_new_id_or_reading_moves_its_owner_and_anonymising_clears_it(alice, bob, admin):
    bob.reading = "ボブ"
    bob.save(update_fields=["reading"])
    assert User.objects.order_by("sort_key").first() == bob
    anonymise(admin, bob)
    bob.refresh_from_db()
    assert (bob.reading, bytes(bob.sort_key)) == ("", sort_key("", bob.username))


def test_an_upgrade_puts_the_accounts_that_exist_in_order(db):
    for username in "10", "9":
        User.objects.create_user(username, display_name="x")
    User.objects.update(sort_key=b"")
    migration = import_module("casino.accounts.migrations.0005_reading_and_order")
    migration.fill_sort_keys(apps, SimpleNamespace(connection=connection))
    assert [user.username for user in User.objects.order_by("sort_key", "pk")] == ["9", "10"]


def export_url(school_class, ending="csv"):
    return url(f"export_summary_{ending}", school_class)


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("language", ["en", "ja"])
def test_an_export_imports_again_as_the_same_people(teacher, school_class, language, ending):
    ids = ["007", "7", "1001", "1-2", "-x", "+81", "@a", "TRUE", "1" * 20, "MAR1"]
    # Only a guard tells these from numbers that a spreadsheet has spoilt.
    ids += ["1001.0", "1E+5"] * (ending == "csv")
    names = ["'t Hooft", "=Ann", "2Pac", "山田 太郎"]
    expected = {(names[at % 4], each, f"{at}@example.com") for at, each in enumerate(ids)}
    for name, username, email in expected:
        user = User.objects.create_user(username, display_name="x", full_name=name, email=email)
        Enrolment.objects.create(school_class=school_class, user=user)
    User.objects.update(language=language)
    teacher.cookies["django_language"] = language
    exported = body(teacher.get(export_url(school_class, ending)))
    assert {(p.name, p.username, p.email) for p in read_roster(exported)} == expected
