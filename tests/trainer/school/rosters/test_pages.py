import httpx
import pytest
from django.contrib.auth import get_user_model
from django.urls import reverse
from django.utils import timezone

from casino.accounts.names import fold_username
from tests.trainer.school.rosters.importing import confirm, preview, url
from trainer.school import links
from trainer.school.models import Enrolment, JournalEntry
from trainer.school.rosters.values import fold
from trainer.school.sheets.limits import MAX_BYTES

User = get_user_model()
ROSTER = "Name,ID,Email\nMaria de los Angeles Fernandez,007,m@example.com\n山田 太郎,,\n"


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


def test_a_roster_names_nobody_the_dealer(teacher, school_class):
    shown = preview(teacher, school_class, "Name,ID\nディーラー,1\nAnn Dealer,2")
    assert [fault.row for fault in shown.context["plan"].refused] == [2]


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
    assert {links.live_link(token).user.username for token in tokens} == {"007", "山田太郎"}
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


@pytest.mark.parametrize("left_at", [None, timezone.now()])
def test_only_an_admin_resets_someone_whom_another_instructor_has_taught(
    teacher, enrolment, school_class, make_class, other_instructor, admin, sign_in, left_at
):
    def token_from(client):
        [(_user, link)] = client.post(url("reset_trainee", enrolment)).context["slips"]
        return link.partition("token=")[2]

    earlier = token_from(teacher)
    Enrolment.objects.create(school_class=make_class("Mine"), user=enrolment.user)
    assert links.live_link(earlier).user == enrolment.user
    theirs = make_class("Theirs", other_instructor)
    Enrolment.objects.create(school_class=theirs, user=enrolment.user, left_at=left_at)
    assert links.live_link(earlier) is None
    assert teacher.post(url("reset_trainee", enrolment)).status_code == 403
    page = teacher.get(url("people", school_class)).text
    assert "only an admin" in page
    assert "Password link" not in page
    assert links.live_link(token_from(sign_in(admin))).user == enrolment.user


def test_only_an_admin_activates_or_imports_an_unused_account_of_two_instructors(
    teacher, school_class, make_class, other_instructor, admin, sign_in
):
    confirm(teacher, school_class, preview(teacher, school_class, ROSTER))
    theirs, second = make_class("Theirs", other_instructor), make_class("Autumn")
    Enrolment.objects.create(school_class=theirs, user=User.objects.get(username="007"))
    sheet = teacher.get(url("activation_sheet", school_class))
    assert [user.username for user, _link in sheet.context["slips"]] == ["山田太郎"]
    assert "1 slip is left out" in sheet.text
    [fault] = preview(teacher, second, ROSTER).context["faults"]
    assert fault.startswith("Row 2: The account “007” is not activated")
    staff = sign_in(admin)
    confirm(staff, second, preview(staff, second, ROSTER))
    assert len(staff.get(url("activation_sheet", second)).context["slips"]) == 2


def test_a_trainees_id_with_another_name_is_refused(teacher, school_class, make_class, enrolment):
    confirm(teacher, school_class, preview(teacher, school_class, "Name,ID\nAnn Lee,007"))
    for target in (school_class, make_class("Autumn")):
        [fault] = preview(teacher, target, "Name,ID\nBo Ito,007").context["faults"]
        assert fault.startswith("Row 2: The ID “007” belongs to “Ann Lee”, but the file says “Bo")
        same = preview(teacher, target, "Name,ID\nＡＮＮlee,007\nEve,alice")
        assert "sealed" in same.context
        assert same.text.count("The file says") == same.text.count("The file says “Eve”") == 1


def test_lost_zeros_are_refused_and_a_namesake_is_warned_of(
    teacher, school_class, make_class, other_instructor, sign_in
):
    confirm(teacher, school_class, preview(teacher, school_class, "Name,ID\nAnn Lee,007"))
    second = make_class("Autumn")
    for written in ("7", "0007"):
        [fault] = preview(teacher, second, f"Name,ID\nann lee,{written}").context["faults"]
        assert fault.startswith("Row 2: “ann lee” already has the ID “007”")
    shown = preview(teacher, second, "Name,ID\nBo Ito,7\nAnn Lee,70")
    assert "sealed" in shown.context
    assert shown.text.count("“007” has the same name") == 1
    theirs = make_class("Theirs", other_instructor)
    plan = preview(sign_in(other_instructor), theirs, "Name,ID\nAnn Lee,7").context["plan"]
    assert (plan.refused, plan.namesakes) == ([], {})
