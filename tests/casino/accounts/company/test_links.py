"""A linked account, for the rest of its life."""

import json

import pytest
from django.test import Client
from django.urls import reverse

from casino.accounts.models import CompanyLink, Role, User
from tests.casino.accounts.company.people import (
    ADDRESS,
    BY_ADDRESS,
    BY_ID,
    SLIP_PASSWORD,
    act,
    add_by_roster,
    allow,
    link_in,
    slip_from,
    use,
    who,
)
from tests.casino.accounts.office import USERS, change, confirm, tables_that_hold
from tests.casino.accounts.signing_in import attempt
from tests.pages import body_of
from tests.trainer.school.exams.candidates import Candidate, set_exam
from trainer.school import slips
from trainer.school.classes.archiving import archive
from trainer.school.models import JournalEntry


def test_it_is_remembered_by_subject_and_moves_only_by_an_admin(company, spring, hanako, boss):
    first = company.sign_in(**BY_ID)
    add_by_roster(spring, "E0043", "taro@example.com", "Taro")
    assert who(company.sign_in(sub="s-1", employee_id="E0043")) == hanako
    successor = BY_ID | {"sub": "s-2"}
    refused = company.sign_in(**successor)
    assert (who(refused), "linked to a different" in refused.text) == (None, True)

    assert "1 account was unlinked" in act(boss, "unlink_company_accounts", hanako).text
    assert (who(first), who(company.sign_in(**BY_ID))) == (None, None)
    allow(boss, hanako)
    assert who(company.sign_in(**successor)) == hanako
    logged = JournalEntry.objects.filter(subject=hanako).order_by("pk")
    assert [(entry.action, entry.actor.username) for entry in logged] == [
        ("company_linked", "E0042"),
        ("company_unlinked", "morgan"),
        ("company_allowed", "morgan"),
        ("company_linked", "E0042"),
    ]


def test_the_same_subject_at_another_provider_is_someone_else(company, hanako):
    company.sign_in(**BY_ID)
    CompanyLink.objects.update(issuer="https://former.example.com")
    assert who(company.sign_in(**BY_ID)) is None


@pytest.mark.parametrize("role", [Role.ASSESSOR, Role.ADMIN])
def test_a_promotion_ends_a_link_that_rests_on_a_roster(company, hanako, boss, role):
    page = company.sign_in(**BY_ID)
    change(boss, hanako, role=role, email=ADDRESS)
    assert (hanako.role, who(page), who(company.sign_in(**BY_ID))) == (role, None, None)
    assert "unlinked and signed out" in boss.get(USERS).text


def test_one_that_an_admin_allowed_lasts_until_they_are_an_admin(company, alice, boss):
    change(boss, alice, username="E0042")
    page = company.sign_in(**BY_ID)
    change(boss, alice, role=Role.INSTRUCTOR)
    assert who(page).role == Role.INSTRUCTOR
    change(boss, alice, role=Role.ADMIN)
    assert (who(page), who(company.sign_in(**BY_ID)), who(attempt("E0042"))) == (None, None, alice)


@pytest.mark.parametrize("shut", [{"role": Role.ADMIN}, {"is_active": False}])
@pytest.mark.parametrize("was_linked", [True, False])
def test_an_admins_or_a_deactivated_account_stays_shut(company, hanako, shut, was_linked):
    if was_linked:
        company.sign_in(**BY_ID)
    User.objects.filter(pk=hanako.pk).update(**shut)
    page = company.sign_in(**BY_ID)
    assert (who(page), CompanyLink.objects.exists()) == (None, was_linked)
    assert ("An admin cannot" if "role" in shut else "is deactivated") in page.text


def test_it_is_in_her_data_and_goes_with_her_name(company, hanako, boss):
    her = company.sign_in(**BY_ADDRESS | {"sub": "hanako-at-work"}).client
    (link,) = json.loads(body_of(her.get(reverse("school:my_data"))))["company_accounts"]
    assert (link["subject"], link["name"]) == ("hanako-at-work", ADDRESS)
    assert ADDRESS in boss.get(USERS).text
    assert ADDRESS in boss.get("/admin/school/journalentry/").text
    confirm(boss, hanako)
    assert tables_that_hold("hanako") == set()
    assert who(company.sign_in(**BY_ADDRESS | BY_ID | {"sub": "hanako-at-work"})) is None


def test_she_needs_no_slip_and_nobody_gets_one(company, spring, hanako, instructor, sign_in):
    teacher = sign_in(instructor)
    printed = slip_from(teacher, hanako)
    assert "need no slip" in teacher.get(reverse("school:people", args=[spring.pk])).text
    company.sign_in(**BY_ID)
    people = teacher.get(reverse("school:people", args=[spring.pk])).text
    assert "Signs in with their company account" in people
    assert "Not activated" not in people and "Password link" not in people
    add_by_roster(spring)
    assert link_in(teacher.get(reverse("school:activation_sheet", args=[spring.pk]))) is None
    assert (slip_from(teacher, hanako), use(printed).status_code) == (None, 404)


def test_a_slips_password_works_on_and_its_end_does_not_lock_her_out(
    company, spring, hanako, instructor, sign_in
):
    use(slip_from(sign_in(instructor), hanako))
    company.sign_in(**BY_ADDRESS)
    assert slips.end_if_untaught(instructor, spring.members) == []
    by_password = attempt("E0042", SLIP_PASSWORD)
    assert who(by_password) == hanako
    assert f"{ADDRESS} also opens your account" in by_password.client.get("/school/").text
    archive(instructor, spring)
    assert (who(by_password), who(attempt("E0042", SLIP_PASSWORD))) == (None, None)
    assert (who(company.sign_in(**BY_ADDRESS)), slips.locked_out().count()) == (hanako, 0)


def test_a_company_account_that_is_not_hers_goes_when_she_sets_a_password(company, hanako, boss):
    stranger = company.sign_in(**BY_ADDRESS)
    link = link_in(act(boss, "give_password_links", hanako))
    assert f"The company account {ADDRESS} is mine" in Client().get(link).text
    assert who(use(link)) == hanako
    assert (who(stranger), who(company.sign_in(**BY_ADDRESS))) == (None, None)


def test_no_page_asks_her_for_a_password_and_an_admin_can_give_one(company, hanako, boss):
    her = company.sign_in(Client(headers={"Accept-Language": "ja"}), **BY_ID).client
    profile = her.get("/accounts/profile/")
    assert (profile.context["user"].language, 'type="password"' in profile.text) == ("ja", False)
    her.post("/accounts/profile/", {"display_name": "Hana", "language": "en", "email": "a@b.test"})
    assert "have no password here" in her.post("/accounts/password/").text
    hanako.refresh_from_db()
    assert (hanako.display_name, hanako.email) == ("Hana", ADDRESS)
    use(link_in(act(boss, "give_password_links", hanako)), is_company_account_theirs="on")
    assert (who(company.sign_in(**BY_ID)), who(attempt("E0042", SLIP_PASSWORD))) == (hanako, hanako)


def test_the_book_stays_closed(company, spring, hanako):
    her = company.sign_in(**BY_ID).client
    Candidate(her, hanako.enrolments.get()).start(set_exam(spring))
    page = company.sign_in(next="/rules/", **BY_ID)
    assert (who(page), page.request["PATH_INFO"]) == (hanako, reverse("school:closed_book"))


def test_a_new_link_is_told_in_the_language_of_the_page(company, hanako):
    hanako.language, hanako.last_login = "en", hanako.date_joined
    hanako.save()
    page = company.sign_in(Client(headers={"Accept-Language": "ja"}), **BY_ID)
    assert "Your company account is now linked" in page.text
