import re

import pytest
from django.urls import reverse

from tables.lobby.private import open_private_table
from tables.models import Table
from tests.accounts import PASSWORD
from tests.pages import text_of
from tests.trainer.seat.plans import move
from trainer.classtables.models import ClassTable, Mistake

HOME = "/trainer/class-tables/"


@pytest.fixture
def watch(table):
    return reverse("trainer:class_watch", args=[table.pk])


def _opening(rule_set, **changes):
    fields = {"name": "Tuesday", "rule_set": rule_set.pk, "mode": "guided", "dealer_seconds": 120}
    return fields | changes


def test_a_newcomer_signs_up_by_the_invitation_and_is_given_the_shoe(
    make_rule_set, sign_in, instructor, client, django_user_model
):
    teacher = sign_in(instructor)
    assert HOME in teacher.get("/trainer/").text
    page = teacher.post(HOME, _opening(make_rule_set()), follow=True).text
    table = ClassTable.objects.get(mode="guided").table
    assert table.dealer_seconds == 120
    signup = client.get(re.search(r'id="invitation" readonly value="(.*?)"', page)[1]).url
    fields = {"username": "dan", "display_name": "<b>Dan", "password1": PASSWORD}
    client.post(signup, {**fields, "password2": PASSWORD}, follow=True)
    assert "&lt;b&gt;Dan" in teacher.get(f"{HOME}{table.pk}/news/").text
    dan = django_user_model.objects.get(username="dan")
    teacher.post(f"{HOME}{table.pk}/pass/", {"trainee": dan.pk})
    assert "Burn" in text_of(client.get(table.get_absolute_url(), follow=True).text)


def test_a_class_table_is_never_an_audition_nor_an_old_private_table(
    make_rule_set, sign_in, instructor
):
    teacher, rule_set = sign_in(instructor), make_rule_set()
    assert teacher.post(HOME, _opening(rule_set, mode="audition")).status_code == 200
    open_private_table(instructor.pk, "Tuesday", rule_set)
    assert "open already" in teacher.post(HOME, _opening(rule_set)).text
    assert not ClassTable.objects.exists()


def test_only_its_own_instructor_watches_or_runs_a_table(
    table, watch, sign_in, alice, carol, admin, client
):
    assert HOME not in sign_in(alice).get("/trainer/").text
    assert sign_in(alice).get(HOME).status_code == 403
    for other, status in ((client, 302), (sign_in(carol), 403), (sign_in(admin), 404)):
        for part in ("", "news/"):
            assert other.get(watch + part).status_code == status
        for part in ("pass/", "mode/", "close/"):
            assert other.post(watch + part, {"mode": "guided"}).status_code == status
    assert Table.objects.get(pk=table.pk, is_open=True).dealer == carol


def test_the_grading_is_shown_as_it_comes_and_outlasts_the_table(
    table, watch, dealer, sign_in, instructor
):
    teacher = sign_in(instructor)
    dealer.make(move("burn"), move("reveal"))
    seen = text_of(teacher.get(f"{watch}news/").text)
    assert "Carol Dealer 50% 1 right move Game protection 1" in seen
    assert "Turn over the hole card" in seen
    later = teacher.get(f"{watch}news/?after={Mistake.objects.get().pk}").text
    assert "Turn over the hole card" not in later
    teacher.post(f"{watch}close/")
    seen = text_of(teacher.get(watch).text)
    assert "This table is closed." in seen
    assert "Turn over the hole card" in seen
    assert dealer.make()["goTo"] == table.get_absolute_url()


def test_the_instructor_changes_the_mode_and_takes_the_shoe_back(
    table, watch, dealer, sign_in, instructor, admin
):
    teacher = sign_in(instructor)
    assert "seat-presses" not in dealer.make()["html"]
    assert teacher.post(f"{watch}mode/", {"mode": "audition"}).status_code == 400
    teacher.post(f"{watch}mode/", {"mode": "guided"})
    assert "seat-presses" in dealer.make()["html"]
    refused = teacher.post(f"{watch}pass/", {"trainee": admin.pk}, follow=True)
    assert "Only someone who has joined" in refused.text
    assert teacher.post(f"{watch}pass/", {"trainee": "9" * 30}).status_code == 400
    teacher.post(f"{watch}pass/")
    assert Table.objects.get(pk=table.pk).dealer is None
