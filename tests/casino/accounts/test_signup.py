import pytest
from django.contrib.auth import get_user

from casino.accounts.forms import SignUpForm
from casino.accounts.models import Role, User
from tests.accounts import PASSWORD, sign_up

pytestmark = pytest.mark.django_db

CAROL = {"display_name": "Ace", "username": "carol", "password1": PASSWORD, "password2": PASSWORD}


def test_signing_up_signs_in_a_player_and_opens_the_lobby(client):
    assert sign_up(client, display_name="Ace", role="admin").url == "/tables/"
    user = get_user(client)
    assert (user.username, user.display_name, user.role) == ("carol", "Ace", Role.PLAYER)


def test_the_current_language_is_stored(client):
    sign_up(client, headers={"Accept-Language": "ja-JP"})
    assert User.objects.get().language == "ja"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("alice", "alice"),
        ("alice", "ALICE"),
        ("alice", "Ａｌｉｃｅ"),
        ("アリス", "ｱﾘｽ"),
        ("émile", "ÉMILE"),
    ],
)
def test_a_username_is_taken_in_any_case_and_width(client, first, second):
    User.objects.create_user(first, display_name="First")
    errors = sign_up(client, username=second).context["form"].errors
    assert errors == {"username": ["That username is taken."]}


def test_a_username_taken_after_the_form_was_checked(client, monkeypatch):
    save = SignUpForm.save

    def save_after_a_rival(form, commit):
        User.objects.create_user("Carol", display_name="Rival")
        return save(form, commit)

    monkeypatch.setattr(SignUpForm, "save", save_after_a_rival)
    assert "That username is taken." in sign_up(client).text
    assert get_user(client).is_anonymous


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Ace \N{IDEOGRAPHIC SPACE}", "Ace"),
        ("山田　太郎", "山田　太郎"),
        (" " + "x" * 20, "x" * 20),
        ("👩\N{ZERO WIDTH JOINER}🚀", "👩\N{ZERO WIDTH JOINER}🚀"),
    ],
)
def test_display_names_that_are_accepted(client, typed, stored):
    sign_up(client, display_name=typed)
    assert User.objects.get().display_name == stored


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("display_name", "   "),
        ("display_name", "x" * 21),
        ("display_name", "two\nlines"),
        ("display_name", "nul\0"),
        ("display_name", "Ace\N{RIGHT-TO-LEFT OVERRIDE}01"),
        ("display_name", "Ace\N{FIRST STRONG ISOLATE}"),
        ("display_name", "\N{HANGUL FILLER}"),
        ("display_name", "\N{ZERO WIDTH JOINER}"),
        ("username", ""),
        ("username", "two words"),
        ("username", "x" * 151),
        ("password2", "something-else"),
    ],
)
def test_a_bad_field_is_named_and_nobody_is_created(client, field, value):
    assert list(sign_up(client, **{field: value}).context["form"].errors) == [field]
    assert not User.objects.exists()


@pytest.mark.parametrize("password", ["x7!", "password", "8273645519", "carol123"])
def test_a_weak_password_is_refused(client, password):
    response = sign_up(client, password1=password, password2=password)
    assert list(response.context["form"].errors) == ["password1"]


@pytest.mark.parametrize(("here", "there"), [("login", "signup"), ("signup", "login")])
def test_next_survives_moving_between_the_two_forms(client, here, there):
    page = client.get(f"/accounts/{here}/", {"next": "/tables/3/?a=1&b=2"}).text
    assert f'href="/accounts/{there}/?next=/tables/3/%3Fa%3D1%26b%3D2"' in page
    assert 'name="next" value="/tables/3/?a=1&amp;b=2"' in page


@pytest.mark.parametrize(
    ("asked", "given"), [("/wallet/", "/wallet/"), ("//elsewhere.invalid/", "/tables/")]
)
def test_next_is_followed_only_within_the_site(client, asked, given):
    assert sign_up(client, next=asked).url == given


def test_someone_signed_in_is_sent_on(sign_in, alice):
    assert sign_up(sign_in(alice)).url == "/tables/"
    assert User.objects.get() == alice


@pytest.mark.parametrize(
    "name",
    [
        *("Dealer", "dealer", "ＤＥＡＬＥＲ", "D e a l e r", "Dealer:", "The Dealer", "DeaIer"),
        *("Dеаlеr", "Déaler", "De\N{ZERO WIDTH JOINER}aler", "★Dealer★", "Automatic dealer"),
        *("ディーラー", "ﾃﾞｨｰﾗｰ", "ディー　ラー", "でぃーらー", "デイーラー"),
        *("ディーラ", "ディ一ラ―", "ディ-ラ-", "テ゛ィーラー", "自動ディーラー"),
    ],
)
def test_nobody_signs_up_as_the_dealer(client, name):
    errors = sign_up(client, display_name=name).context["form"].errors
    assert errors == {"display_name": ["That name is kept for the dealer. Choose another."]}


@pytest.mark.parametrize("name", ["Dealer Dan", "Dealer 2", "Healer", "テイラー", "ディーラー田中"])
def test_a_name_that_only_resembles_the_dealers_is_free(client, name):
    sign_up(client, display_name=name)
    assert get_user(client).display_name == name
