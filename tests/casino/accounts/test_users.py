import pytest
from django.core.management import call_command
from django.db import IntegrityError
from django.db.models.signals import post_save

from casino.accounts.models import Role, User


def test_only_an_admin_has_powers(alice, instructor, admin):
    for user in (alice, instructor, admin):
        powers = {user.is_staff, user.is_superuser, user.has_perm("accounts.change_user")}
        assert powers == {user == admin}


def test_an_inactive_admin_has_no_permissions(admin):
    admin.is_active = False
    assert not admin.has_perms(["accounts.change_user"])
    assert not admin.has_module_perms("accounts")


def test_createsuperuser_makes_an_admin(db):
    call_command("createsuperuser", "--noinput", username="root", display_name="Boss")
    assert User.objects.get().role == Role.ADMIN


def test_the_database_itself_refuses_another_spelling_of_a_username(alice):
    with pytest.raises(IntegrityError):
        User.objects.create_user("ALICE", display_name="Copy")


def test_a_renamed_user_is_found_under_the_new_name(alice):
    alice.username = "Alicia"
    alice.save(update_fields=["username"])
    assert User.objects.get_by_natural_key("ALICIA") == alice


def test_no_user_is_left_when_opening_their_wallet_fails(transactional_db):
    def fail(**kwargs):
        raise RuntimeError

    post_save.connect(fail, sender=User)
    try:
        with pytest.raises(RuntimeError):
            User.objects.create_user("carol", display_name="Carol")
    finally:
        post_save.disconnect(fail, sender=User)
    assert not User.objects.exists()
