import pytest
from django.contrib.auth import get_user_model
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.reports.audit import faults
from tables.wallets.grants import OPENING_GRANT
from tests.trainer.school.rosters.importing import confirm, preview
from trainer.school.rosters import importing
from trainer.school.rosters.importing import import_people
from trainer.school.rosters.reader import Person

User = get_user_model()
# Those with IDs that differ only in zeros are two people, since the file lists both.
ROSTER = "Name,ID\nAnn,7\nBo,8\nAnn,007\nDi,10\nEd,11\n"


@pytest.fixture
def between_batches(monkeypatch):
    monkeypatch.setattr(importing, "BATCH_SIZE", 2)
    return lambda action: monkeypatch.setattr(importing, "let_others_write", action)


def test_no_transaction_is_open_between_batches(
    transactional_db, teacher, school_class, between_batches
):
    seen = []
    between_batches(lambda: seen.append((connection.in_atomic_block, school_class.members.count())))
    confirm(teacher, school_class, preview(teacher, school_class, ROSTER))
    assert seen == [(False, 2), (False, 4)]


def test_an_import_that_is_cut_off_leaves_whole_trainees_and_can_be_repeated(
    teacher, school_class, between_batches, monkeypatch
):
    def fail(*args, **options):
        raise OSError("the power is cut")

    shown = preview(teacher, school_class, ROSTER)
    with monkeypatch.context() as patch, pytest.raises(OSError):
        # In the second batch, after its accounts and wallets.
        between_batches(lambda: patch.setattr(importing.Enrolment.objects, "bulk_create", fail))
        confirm(teacher, school_class, shown)
    assert (school_class.members.count(), User.objects.count(), list(faults())) == (2, 3, [])
    between_batches(lambda: None)
    confirm(teacher, school_class, shown)
    balances = school_class.members.values_list("user__wallet__balance", flat=True)
    assert (list(balances), list(faults())) == ([OPENING_GRANT] * 5, [])


def test_a_username_taken_midway_stops_it_and_the_page_says_how_far_it_got(
    teacher, school_class, between_batches
):
    between_batches(lambda: User.objects.create_user("10", display_name="Ten"))
    page = confirm(teacher, school_class, preview(teacher, school_class, ROSTER)).text
    assert "stopped after adding 2 trainees" in page
    assert "Row 5: The username “10” is taken" in page
    assert school_class.members.count() == 2


def test_a_batch_costs_about_one_query_a_person(school_class, instructor):
    people = [Person(number, "Ann", str(number), "") for number in range(100)]
    with CaptureQueriesContext(connection) as queries:
        assert import_people(school_class, people, "en", instructor) == 100
    assert len(queries) < 140
