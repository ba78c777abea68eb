def test_only_an_admin_has_powers(alice, instructor, admin):
    for user in (alice, instructor, admin):
        powers = {user.is_staff, user.is_superuser, user.has_perm("accounts.change_user")}
        assert powers == {user == admin}


def test_a_signed_in_user_is_known(sign_in, alice):
    assert sign_in(alice).get("/accounts/signup/").url == "/tables/"
