"""Whose slip a password came from decides whether it outlasts a change to the team."""

from functools import partial
from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from casino.accounts.models import Role, User
from tests.casino.accounts.slip_users import (
    FIRST,
    OWN,
    SECOND,
    add_by_roster,
    is_in,
    link_in,
    mail_server,
    promote,
    try_password,
    use,
)
from tests.trainer.school.exams.candidates import set_exam
from trainer.school import slips
from trainer.school.exams.sitting import start
from trainer.school.links import activation_path
from trainer.school.models import Enrolment, SlipHolder

from .changes import ask, hand_over, send

UPGRADE = "trainer.school.migrations.0023_find_slip_holders"


@pytest.fixture
def hanako(school_class, instructor):
    add_by_roster(school_class, instructor)
    return User.objects.get(username="hanako")


@pytest.fixture
def lead(instructor, sign_in):
    return sign_in(instructor)


@pytest.fixture
def second(ito, sign_in):
    return sign_in(ito)


@pytest.fixture
def mailed(settings, mailoutbox):
    return partial(mail_server(settings, mailoutbox), "hanako")


@pytest.fixture
def slip_from(hanako, school_class):
    url = reverse("school:activation_sheet", args=[school_class.pk])
    return lambda teacher, **query: link_in(teacher.get(url, query).text)


def test_only_the_leaving_of_whoever_printed_it_ends_it(
    slip_from, lead, second, school_class, instructor, ito, other_instructor
):
    holder = use(slip_from(second), FIRST)
    send(lead, "team_add", school_class, other_instructor)
    hand_over(lead, school_class, ito)
    hand_over(lead, school_class, other_instructor)
    assert "End those passwords" not in ask(lead, "team_remove", school_class, instructor).text
    send(lead, "team_remove", school_class, instructor)
    assert school_class.instructors == [other_instructor, ito] and is_in(holder)
    assert "1 trainee set their password" in ask(second, "team_remove", school_class, ito).text
    assert "Tick the box" in send(second, "team_remove", school_class, ito).text and is_in(holder)
    told = send(second, "team_remove", school_class, ito, ends_passwords=1)
    assert "1 trainee needs a new slip" in told.text and not is_in(holder)


def test_the_team_lets_her_back_in_and_the_leavers_address_does_not(
    slip_from, lead, second, school_class, ito, mailed
):
    holder, spare = use(slip_from(lead), FIRST), mailed()
    hand_over(lead, school_class, ito, leaves=1, ends_passwords=1)
    assert not is_in(holder) and Client().get(spare).status_code == 404 and mailed() is None
    told = Client().post("/accounts/login/", {"username": "hanako", "password": FIRST}).text
    assert "your instructor can give you" in told and "Ask an admin" not in told
    people = second.get(reverse("school:people", args=[school_class.pk]))
    assert "1 trainee cannot sign in until you" in people.text
    link = slip_from(second)
    assert 'value="irene@example.com"' in Client().get(link).text
    assert is_in(use(link, SECOND, email="hanako@example.com")) and mailed()


def test_a_new_slip_beforehand_keeps_her_signed_in(
    slip_from, lead, second, school_class, instructor, ito
):
    first = use(slip_from(lead), FIRST)
    assert f"?instead_of={instructor.pk}" in ask(second, "hand_over", school_class, ito).text
    owner = use(slip_from(second, instead_of=instructor.pk), SECOND)
    hand_over(second, school_class, ito, leaves=1)
    assert school_class.instructors == [ito] and is_in(owner) and not is_in(first)


def test_a_leavers_unused_slip_lapses_and_cannot_pass_for_anothers(
    slip_from, lead, second, school_class, hanako, instructor, ito
):
    kept, theirs, unnamed = slip_from(lead), slip_from(second), activation_path(hanako)
    assert "1 slip that they printed" in ask(lead, "hand_over", school_class, ito).text
    hand_over(lead, school_class, ito, leaves=1)
    altered = f"{theirs.partition('-')[0]}-{kept.partition('-')[2]}"
    seen = [Client().get(link).status_code for link in (kept, unnamed, altered, theirs)]
    assert seen == [404, 404, 404, 200]


def test_a_link_mailed_to_a_rosters_address_is_its_importers(
    hanako, school_class, ito, second, mailed
):
    hand_over(second, school_class, ito)
    holder = use(mailed(), FIRST)
    send(second, "team_remove", school_class, school_class.co_instructors.get(), ends_passwords=1)
    assert not is_in(holder)


def test_another_class_is_safe_if_its_team_has_the_printer(
    slip_from, second, school_class, ito, other_instructor, make_class, lead
):
    holder, dealers = use(slip_from(second), FIRST), make_class("Dealers", other_instructor)
    assert "signs you out" in holder.get(dealers.join_path).text
    dealers.co_instructors.add(ito)
    assert "signs you out" not in holder.get(dealers.join_path).text
    holder.post(dealers.join_path)
    assert is_in(holder)
    reset = reverse("school:reset_trainee", args=[school_class.members.get().pk])
    assert (lead.post(reset).status_code, second.post(reset).status_code) == (403, 200)
    assert "Only an admin can give 1" in ask(lead, "team_remove", school_class, ito).text
    send(lead, "team_remove", school_class, ito, ends_passwords=1)
    assert not is_in(holder)


def test_a_second_instructors_demotion_ends_theirs_and_the_leads_does_not(
    slip_from, second, instructor, ito, boss
):
    holder = use(slip_from(second), FIRST)
    promote(boss, instructor, Role.COMPLIANCE)
    assert is_in(holder)
    promote(boss, ito, Role.ASSESSOR)
    assert not is_in(holder)


def test_an_admins_slip_is_still_theirs_after_they_hand_over(
    slip_from, school_class, ito, boss, sign_in
):
    founder = User.objects.create_user("founder", display_name="Founder", role=Role.ADMIN)
    hand_over(boss, school_class, founder)
    holder = use(slip_from(sign_in(founder)), FIRST)
    hand_over(boss, school_class, ito, leaves=1)
    assert is_in(holder)
    promote(boss, founder, Role.INSTRUCTOR)
    assert not is_in(holder)


def test_nobody_leaves_while_it_would_end_an_exam(slip_from, lead, school_class, instructor, ito):
    use(slip_from(lead), FIRST)
    start(set_exam(school_class), school_class.members.get())
    refused = hand_over(lead, school_class, ito, leaves=1, ends_passwords=1)
    assert "sitting an exam: 山田 花子" in refused.text
    assert school_class.instructors == [instructor, ito] and not school_class.handovers.exists()
    assert try_password("hanako", FIRST) == "in"


def test_the_upgrade_gives_a_slip_to_the_one_instructor_there_was(
    slip_from, lead, second, school_class, instructor, ito, alice
):
    holder = use(slip_from(lead), OWN)
    Enrolment.objects.create(school_class=school_class, user=alice)
    SlipHolder.objects.all().delete()
    import_module(UPGRADE).find(apps, None)
    assert SlipHolder.objects.get().holder == instructor
    hand_over(second, school_class, ito)
    assert is_in(holder)
    send(second, "team_remove", school_class, instructor, ends_passwords=1)
    assert not is_in(holder) and slips.ended_accounts().get().username == "hanako"


def test_a_roster_says_whose_passwords_it_would_end_and_waits_for_an_exam(
    slip_from, lead, second, school_class, instructor, ito, make_class
):
    use(slip_from(lead), FIRST)
    dealers, roster = make_class("Dealers", ito), "Name,ID\n山田 花子,hanako\n".encode()

    def previewed():
        sent = {"file": SimpleUploadedFile("roster.csv", roster)}
        return second.post(reverse("school:roster", args=[dealers.pk]), sent).text

    assert "1 trainee set their password" in previewed()
    start(set_exam(school_class), school_class.members.get())
    assert "sitting an exam: 山田 花子" in previewed()
    dealers.co_instructors.add(instructor)
    assert "set their password" not in previewed() and "Import 1 trainee" in previewed()
