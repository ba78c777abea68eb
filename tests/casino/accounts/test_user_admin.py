import pytest

from casino.accounts.models import Role, User
from tests.accounts import PASSWORD
from tests.casino.accounts.office import USERS, change
from tests.casino.accounts.signing_in import attempt, lock_out

NEW_PASSWORD = {"password1": "hard-sixteen", "password2": "hard-sixteen"}


def test_only_an_admin_gets_in(sign_in, alice, instructor, admin):
    statuses = [sign_in(user).get(USERS).status_code for user in (alice, instructor, admin)]
    assert statuses == [302, 302, 200]


def test_groups_are_hidden(boss):
    assert boss.get("/admin/auth/group/").status_code == 404


def test_adding_a_user(boss):
    fields = {"username": "carol", "display_name": "Ace", "language": "ja", "role": "instructor"}
    boss.post(f"{USERS}add/", fields | NEW_PASSWORD)
    assert User.objects.get(username="carol").role == Role.INSTRUCTOR
    assert attempt("carol", "hard-sixteen").status_code == 302


def test_changing_a_role_and_deactivating(boss, alice):
    change(boss, alice, role="instructor", is_active=False)
    assert (alice.role, alice.is_active) == (Role.INSTRUCTOR, False)


def test_renaming_to_another_spelling_of_a_taken_name(boss, alice, bob):
    assert "That username is taken." in change(boss, alice, username="BOB").text


def test_nobody_can_be_deleted(boss, alice):
    assert boss.post(f"{USERS}{alice.pk}/delete/", {"post": "yes"}).status_code == 403
    assert "delete_selected" not in boss.get(USERS).text


@pytest.mark.parametrize("changes", [{"role": "player"}, {"is_active": False}])
def test_the_last_admin_who_can_sign_in_stays(boss, admin, changes):
    User.objects.create_superuser("retired", PASSWORD, display_name="Retired", is_active=False)
    User.objects.create_superuser("passwordless", display_name="Passwordless")
    assert "This is the last admin." in change(boss, admin, **changes).text
    assert admin.is_active and admin.is_staff


def test_the_last_admin_keeps_a_password(boss, admin):
    fields = {"usable_password": "false", "unset-password": "1"}
    assert "This is the last admin." in boss.post(f"{USERS}{admin.pk}/password/", fields).text


def test_an_admin_with_a_successor_can_step_down(boss, admin, alice):
    change(boss, alice, role="admin")
    change(boss, admin, role="player")
    assert list(User.objects.admins()) == [alice]


def test_setting_a_password_lifts_a_lock(boss, alice):
    lock_out("alice")
    boss.post(f"{USERS}{alice.pk}/password/", NEW_PASSWORD)
    assert attempt("alice", "hard-sixteen").status_code == 302


def test_unlocking_frees_only_those_selected(boss, alice, bob):
    lock_out("alice")
    lock_out("bob")
    boss.post(USERS, {"action": "unlock_sign_in", "_selected_action": [alice.pk]})
    assert [attempt(name).status_code for name in ("alice", "bob")] == [302, 429]


def test_an_admin_cannot_give_the_dealers_name_but_can_edit_its_holder(boss, alice):
    assert "kept for the dealer" in change(boss, alice, display_name="DEALER").text
    new = {"username": "dan", "display_name": "Dealer", "language": "en", "role": "player"}
    assert "kept for the dealer" in boss.post(f"{USERS}add/", new | NEW_PASSWORD).text
    alice.display_name = "Dealer"
    alice.save()
    change(boss, alice, role=Role.INSTRUCTOR)
    assert (alice.display_name, alice.role) == ("Dealer", Role.INSTRUCTOR)
