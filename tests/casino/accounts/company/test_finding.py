"""Whose account a company account opens."""

from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse

from casino.accounts.models import CompanyLink, Role, TypedBy, User
from tests.accounts import PASSWORD
from tests.casino.accounts.company.people import (
    ADDRESS,
    BY_ADDRESS,
    BY_ID,
    SLIP_PASSWORD,
    add_by_roster,
    allow,
    slip_from,
    use,
    who,
)
from tests.casino.accounts.office import USERS, change
from tests.casino.accounts.signing_in import lock_out
from trainer.school.classes.archiving import archive

LINK = "/accounts/company/link/"
UNKNOWN, SEVERAL, UNVERIFIED = "known to be yours", "more than one", "has not verified"


def assert_not_found(page, words=UNKNOWN):
    assert (who(page), CompanyLink.objects.count()) == (None, 0)
    assert words in page.text


def set_address(client, address, password=PASSWORD):
    fields = {"display_name": "Ace", "language": "en", "email": address}
    saved = client.post("/accounts/profile/", fields | {"current_password": password})
    assert saved.status_code == 302


def prove(page, username, password=PASSWORD):
    return page.client.post(LINK, {"username": username, "password": password}, follow=True)


@pytest.mark.parametrize(
    "claims",
    [
        {"employee_id": "e0042"},
        {"email": "Hanako@Example.com", "email_verified": True},
        {"email": ADDRESS, "xms_edov": True},
        {"employee_id": "in no roster", "email": ADDRESS, "email_verified": True},
    ],
)
def test_a_rosters_account_is_found(company, hanako, claims):
    assert who(company.sign_in(sub="s-1", **claims)) == hanako
    assert (hanako.company_link.issuer, hanako.company_link.subject) == (company.issuer, "s-1")


@pytest.mark.parametrize(
    ("claims", "words"),
    [
        ({"email": ADDRESS}, UNVERIFIED),
        ({"email": ADDRESS, "email_verified": False}, UNVERIFIED),
        ({"email": ADDRESS, "email_verified": "false", "xms_edov": False}, UNVERIFIED),
        ({"email": "hana\N{KELVIN SIGN}o@example.com", "email_verified": True}, UNKNOWN),
        ({"preferred_username": "E0042", "email_verified": True}, UNKNOWN),
        ({"employee_id": ["E0042"]}, UNKNOWN),
    ],
)
def test_nothing_else_finds_it_and_no_account_is_made(company, hanako, claims, words):
    assert_not_found(company.sign_in(sub="s-1", **claims), words)
    assert User.objects.count() == 2


def test_an_address_that_two_accounts_have(company, spring, hanako):
    add_by_roster(spring, "E0043", name="Taro")
    assert_not_found(company.sign_in(**BY_ADDRESS), SEVERAL)
    assert who(company.sign_in(**BY_ADDRESS | BY_ID)) == hanako


def test_nobody_can_wait_under_a_colleagues_id_or_address(company, spring):
    squatter = Client()
    fields = {"display_name": "Ace", "password1": PASSWORD, "password2": PASSWORD}
    squatter.post("/accounts/signup/", fields | {"username": "E0042"})
    set_address(squatter, ADDRESS)
    squatter.post(spring.join_path)
    assert add_by_roster(spring).has_usable_password()
    assert_not_found(company.sign_in(**BY_ADDRESS | BY_ID))


def test_an_address_typed_with_a_slips_password(company, hanako, instructor, sign_in):
    holder = use(slip_from(sign_in(instructor), hanako)).client
    set_address(holder, "irene@example.com", SLIP_PASSWORD)
    page = company.sign_in(sub="irene", email="irene@example.com", email_verified=True)
    assert_not_found(page)
    assert_not_found(prove(page, "E0042", SLIP_PASSWORD), "goes back to an instructor’s slip")


def test_a_rosters_address_opens_no_more_than_a_slip(company, spring, hanako, instructor, sign_in):
    use(slip_from(sign_in(instructor), hanako))
    archive(instructor, spring)
    assert_not_found(company.sign_in(**BY_ADDRESS))
    assert who(company.sign_in(**BY_ID)) == hanako


def test_a_rosters_address_opens_nothing_once_its_importer_has_left(company, hanako, instructor):
    User.objects.filter(pk=instructor.pk).update(role="player")
    assert_not_found(company.sign_in(**BY_ADDRESS))


def test_a_rosters_address_beside_a_password_of_her_own(company, hanako):
    hanako.set_password(PASSWORD)
    hanako.save()
    assert_not_found(company.sign_in(**BY_ADDRESS))


def test_a_roster_cannot_name_a_member_of_staff(company, hanako, instructor):
    User.objects.filter(pk=instructor.pk).update(email="irene@example.com")
    page = company.sign_in(**BY_ID, email="irene@example.com", email_verified=True)
    assert_not_found(page, SEVERAL)


def test_a_roster_does_not_vouch_for_someone_since_promoted(company, hanako, boss):
    change(boss, hanako, role=Role.COMPLIANCE, email=ADDRESS)
    assert_not_found(company.sign_in(**BY_ADDRESS | BY_ID))
    allow(boss, hanako)
    assert who(company.sign_in(**BY_ID)).role == Role.COMPLIANCE


def test_what_an_admin_types_is_believed(company, boss, instructor):
    fields = {"username": "E0042", "display_name": "Pit", "language": "en", "role": Role.ASSESSOR}
    boss.post(f"{USERS}add/", fields | {"password1": PASSWORD, "password2": PASSWORD})
    assert who(company.sign_in(**BY_ID)).role == Role.ASSESSOR
    change(boss, instructor, email=ADDRESS)
    assert who(company.sign_in(**BY_ADDRESS | {"sub": "s-2"})) == instructor


def test_an_admin_allows_only_what_they_saw(company, boss, alice, sign_in):
    told = allow(boss, alice, meanwhile=lambda: set_address(sign_in(alice), ADDRESS))
    assert "changed meanwhile" in told.text
    assert_not_found(company.sign_in(**BY_ADDRESS))
    allow(boss, alice)
    assert who(company.sign_in(**BY_ADDRESS)) == alice


def test_ones_own_password_links_once(company, alice):
    page = company.sign_in(next="/wallet/", **BY_ID)
    assert_not_found(prove(page, "alice", "wrong"), "password is wrong")
    linked = prove(page, "alice")
    assert (who(linked), linked.request["PATH_INFO"]) == (alice, "/wallet/")
    assert who(company.sign_in(**BY_ID)) == alice
    assert User.objects.get(pk=alice.pk).check_password(PASSWORD)


def test_that_page_is_throttled_and_does_not_wait_long(company, alice, bob, wait):
    page = company.sign_in(**BY_ID)
    lock_out("alice")
    assert prove(page, "alice").status_code == 429
    wait(minutes=6)
    assert_not_found(prove(page, "bob"), "out of date")


def test_an_admins_account_is_never_linked(company, admin, boss):
    change(boss, admin, email=ADDRESS)
    refusal = "An admin cannot use company sign-in"
    assert_not_found(company.sign_in(**BY_ADDRESS), refusal)
    assert_not_found(company.sign_in(sub="s-1", employee_id="morgan"), refusal)
    assert_not_found(prove(company.sign_in(**BY_ID), "morgan"), refusal)


def test_an_upgrade_marks_what_rosters_typed(spring, hanako, alice, instructor, sign_in):
    teacher = sign_in(instructor)
    teacher.get(reverse("school:activation_sheet", args=[spring.pk]))
    use(slip_from(teacher, hanako))
    add_by_roster(spring, "E0043", name="Taro")
    sign_in(alice).post(spring.join_path)
    User.objects.update(username_typed_by=TypedBy.OWNER, email_typed_by=TypedBy.OWNER)
    import_module("casino.accounts.migrations.0012_find_names_from_rosters").find(apps, None)
    assert set(User.objects.values_list("username", "username_typed_by", "email_typed_by")) == {
        ("E0042", "roster", "owner"),
        ("E0043", "roster", "roster"),
        ("alice", "owner", "owner"),
        ("irene", "owner", "owner"),
    }
