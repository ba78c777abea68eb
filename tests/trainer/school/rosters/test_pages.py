import httpx
import pytest
from django.contrib.auth import get_user_model
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from casino.accounts.names import fold_username
from trainer.school import links
from trainer.school.models import Enrolment, JournalEntry
from trainer.school.rosters.limits import MAX_BYTES
from trainer.school.rosters.values import fold

User = get_user_model()
ROSTER = "Name,ID,Email\nMaria de los Angeles Fernandez,007,m@example.com\n山田 太郎,,\n"


@pytest.fixture
def teacher(sign_in, instructor):
    return sign_in(instructor)


def url(name, thing):
    return reverse(f"school:{name}", args=[thing.pk])


def preview(client, school_class, text):
    file = SimpleUploadedFile("list.csv", text.encode())
    return client.post(url("roster", school_class), {"file": file})


def confirm(client, school_class, shown):
    return client.post(url("roster", school_class), {"people": shown.context["sealed"]})


def test_a_preview_saves_nothing_and_importing_twice_adds_nobody_twice(teacher, school_class):
    shown = preview(teacher, school_class, ROSTER)
    assert "山田太郎" in shown.text
    assert User.objects.count() == 1
    for _ in range(2):
        assert confirm(teacher, school_class, shown).status_code == 302
    assert (school_class.members.count(), User.objects.count()) == (2, 3)
    maria = User.objects.get(username="007")
    assert (maria.display_name, maria.email) == ("Maria de los Angeles", "m@example.com")
    assert not maria.has_usable_password()
    assert len(preview(teacher, school_class, ROSTER).context["plan"].present) == 2


def test_a_username_taken_since_the_preview_stops_the_whole_import(teacher, school_class):
    shown = preview(teacher, school_class, ROSTER)
    User.objects.create_user("山田太郎", display_name="Taro")
    assert "Row 3: The username" in confirm(teacher, school_class, shown).text
    assert not school_class.members.exists()
    assert not User.objects.filter(username="007").exists()


def test_a_preview_is_good_only_for_its_class(teacher, school_class, make_class):
    shown = preview(teacher, school_class, ROSTER)
    assert "expired" in confirm(teacher, make_class("Autumn"), shown).text


def test_a_roster_takes_over_nobody(
    teacher, school_class, make_class, other_instructor, alice, bob, admin
):
    Enrolment.objects.create(school_class=make_class("Theirs", other_instructor), user=alice)
    Enrolment.objects.create(school_class=make_class("Mine"), user=admin)
    left = Enrolment.objects.create(school_class=school_class, user=bob)
    teacher.post(url("remove_trainee", left))
    shown = preview(teacher, school_class, f"Name,ID\nA,ＡＬＩＣＥ\nB,bob\nC,{admin.username}\nD,d")
    assert [fault.row for fault in shown.context["plan"].refused] == [2, 3, 4]
    assert "sealed" not in shown.context


def test_an_own_trainee_joins_a_second_class_unchanged(teacher, enrolment, make_class):
    before = User.objects.values().get(username="alice")
    second = make_class("Autumn")
    confirm(teacher, second, preview(teacher, second, "Name,ID,Email\nEve,Alice,e@example.com"))
    assert second.members.get().user == enrolment.user
    assert User.objects.values().get(username="alice") == before


def test_an_unused_account_that_was_removed_can_be_imported_again(teacher, school_class):
    shown = preview(teacher, school_class, ROSTER)
    confirm(teacher, school_class, shown)
    teacher.post(url("remove_trainee", school_class.members.first()))
    assert school_class.members.count() == 1
    confirm(teacher, school_class, shown)
    assert school_class.members.count() == 2


def test_the_sheet_has_a_live_link_for_each_unused_account_only(teacher, school_class, enrolment):
    confirm(teacher, school_class, preview(teacher, school_class, ROSTER))
    sheet = teacher.get(url("activation_sheet", school_class))
    tokens = [link.partition("token=")[2] for _user, link in sheet.context["slips"]]
    assert {links.user_to_activate(token).username for token in tokens} == {"007", "山田太郎"}
    assert "no-store" in sheet["Cache-Control"]


def test_a_reset_is_logged_and_only_for_a_current_player(
    teacher, enrolment, school_class, admin, other_instructor, sign_in
):
    assert sign_in(other_instructor).post(url("reset_trainee", enrolment)).status_code == 404
    assert "token=" in teacher.post(url("reset_trainee", enrolment)).text
    assert JournalEntry.objects.get(action="reset").subject == enrolment.user
    staff = Enrolment.objects.create(school_class=school_class, user=admin)
    assert teacher.post(url("reset_trainee", staff)).status_code == 403
    teacher.post(url("remove_trainee", enrolment))
    assert teacher.post(url("reset_trainee", enrolment)).status_code == 403


def test_usernames_are_folded_as_accounts_fold_them():
    assert fold("Ａßǅ㎒ｶﾞ") == fold_username("Ａßǅ㎒ｶﾞ")


def test_only_the_roster_route_takes_a_large_body(server):
    def post(name, size):
        address = server + reverse(f"school:{name}", args=[1])
        return httpx.post(address, files={"file": bytes(size)}, trust_env=False)

    # 403: it got as far as Django's CSRF check.
    assert post("roster", MAX_BYTES).status_code == 403
    assert post("people", MAX_BYTES).status_code == 413
    refused = post("roster", 2 * MAX_BYTES)
    assert (refused.status_code, "at most 5 MB" in refused.text) == (413, True)
