"""What an instructor who used a trainee's slip can still do, and the honest trainee's way on."""

import html
import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from casino.accounts import forms
from casino.accounts.models import Role, User
from tests.accounts import PASSWORD
from tests.casino.accounts.slip_users import (
    FIRST,
    OWN,
    SECOND,
    WHY,
    add_by_roster,
    admins_link,
    is_in,
    link_in,
    mail_server,
    new,
    promote,
    set_email,
    try_password,
    use,
)
from tests.tables.sockets import next_frame, open_socket
from tests.trainer.school.exams.candidates import set_exam
from trainer.school import journal, slips
from trainer.school.exams.sitting import start
from trainer.school.models import Enrolment, JournalEntry


@pytest.fixture
def spring(make_class, instructor):
    return make_class("Spring", instructor)


@pytest.fixture
def autumn(make_class):
    other = User.objects.create_user("ito", PASSWORD, display_name="伊藤", role=Role.INSTRUCTOR)
    return make_class("Autumn", other)


@pytest.fixture
def hanako(spring, instructor):
    add_by_roster(spring, instructor)
    return User.objects.get(username="hanako")


@pytest.fixture
def holder(hanako, spring, instructor, sign_in):
    """The browser in which her slip was used, by her or by the instructor."""
    sheet = sign_in(instructor).get(reverse("school:activation_sheet", args=[spring.pk]))
    return use(link_in(sheet.text), FIRST)


@pytest.fixture
def mailed(settings, mailoutbox):
    return mail_server(settings, mailoutbox)


@pytest.mark.parametrize("step", ["join", *(role for role in Role if role != Role.PLAYER)])
def test_no_change_of_password_or_address_outlasts_the_next_step(
    holder, hanako, autumn, sign_in, admin, mailed, step
):
    holder.post("/accounts/password/", new(SECOND) | {"old_password": FIRST})
    set_email(holder, "irene@home.example.com", SECOND)
    holder = use(mailed("hanako"), OWN)
    set_email(holder, "irene@home.example.com", OWN)
    spare = mailed("hanako")
    assert is_in(holder)
    if step == "join":
        elsewhere = Client()
        elsewhere.force_login(User.objects.get(pk=hanako.pk))
        elsewhere.post(autumn.join_path)
    else:
        promote(sign_in(admin), hanako, step)
    assert not is_in(holder)
    assert Client().get(spare).status_code == 404
    assert mailed("hanako") is None
    assert [try_password("hanako", each) for each in (OWN, FIRST, "")] == ["told", "wrong", "wrong"]


def test_a_reset_slip_counts_too_and_her_own_address_is_the_short_way_on(
    alice, spring, autumn, instructor, sign_in, mailed
):
    set_email(sign_in(alice), "alice@example.com", PASSWORD)
    enrolment = Enrolment.objects.create(school_class=spring, user=alice)
    slip = sign_in(instructor).post(reverse("school:reset_trainee", args=[enrolment.pk]))
    holder = use(link_in(slip.text), FIRST)
    assert "Mail me a link" in holder.post(autumn.join_path).text
    assert try_password("alice", FIRST) == "told"
    assert is_in(use(mailed("alice"), OWN))
    assert not slips.ended_accounts().exists()


def test_the_trainee_is_warned_told_why_and_let_back_in_by_an_admin(
    holder, hanako, autumn, sign_in, admin, mailed
):
    assert "joining ends it and signs you out" in holder.get(autumn.join_path).text
    told = holder.post(autumn.join_path).text
    assert WHY in told and "You have joined “Autumn”" in told and "Mail me a link" not in told
    people = sign_in(autumn.instructor).get(reverse("school:people", args=[autumn.pk]))
    assert "Needs a password link" in people.text

    staff = sign_in(admin)
    assert "1 person cannot sign in" in staff.get("/admin/").text
    waiting = staff.get("/admin/accounts/user/?link=needed")
    assert list(waiting.context["cl"].result_list) == [hanako]
    link = admins_link(staff, hanako)
    assert 'value="irene@example.com"' in Client().get(link).text
    assert is_in(use(link, OWN, email="hanako@example.com"))
    assert "cannot sign in" not in staff.get("/admin/").text
    assert User.objects.get(pk=hanako.pk).email == "hanako@example.com"
    assert mailed("hanako")
    promote(staff, hanako, Role.INSTRUCTOR)
    assert try_password("hanako", OWN) == "in"


def test_an_admin_is_warned_before_a_promotion_and_told_what_to_do(holder, hanako, sign_in, admin):
    staff = sign_in(admin)
    assert "A new role ends it" in staff.get(f"/admin/accounts/user/{hanako.pk}/change/").text
    told = promote(staff, hanako, Role.ADMIN).text
    assert "cannot sign in until you give them a new password link" in told
    refused = Client().post("/admin/login/", {"username": "hanako", "password": FIRST})
    assert "That password has ended" in refused.text
    listed = staff.get(html.unescape(re.search(r'href="([^"]*)">Select them', told)[1]))
    assert list(listed.context["cl"].result_list) == [hanako]
    assert use(admins_link(staff, hanako), OWN).get("/admin/").status_code == 200


def test_a_rosters_address_cannot_activate_a_promoted_account(hanako, sign_in, admin, mailed):
    assert "give them a new password link" in promote(sign_in(admin), hanako, Role.ADMIN).text
    assert mailed("hanako") is None


def test_a_password_from_the_command_line_does_not_vouch_for_the_address(
    holder, hanako, sign_in, admin, mailed, monkeypatch
):
    promote(sign_in(admin), hanako, Role.ADMIN)
    monkeypatch.setattr("getpass.getpass", lambda prompt: OWN)
    call_command("changepassword", "hanako")
    assert try_password("hanako", OWN) == "in" and mailed("hanako") is None
    owner = sign_in(User.objects.get(pk=hanako.pk))
    assert "To confirm it" in owner.get("/accounts/profile/").text
    set_email(owner, "irene@example.com", OWN)
    assert mailed("hanako")


def test_nobody_else_is_signed_out(holder, spring, autumn, make_class, alice, sign_in):
    holder.post(make_class("Summer", spring.instructor).join_path)
    signed_up = sign_in(alice)
    for school_class in spring, autumn:
        assert "signs you out" not in signed_up.get(school_class.join_path).text
        signed_up.post(school_class.join_path)
    assert is_in(holder) and is_in(signed_up)


def test_an_admins_slip_ends_nothing(hanako, spring, autumn, sign_in, admin):
    sheet = sign_in(admin).get(reverse("school:activation_sheet", args=[spring.pk]))
    owner = use(link_in(sheet.text), OWN)
    owner.post(autumn.join_path)
    assert is_in(owner)


def test_a_roster_ends_it_too(holder, hanako, autumn, make_class):
    Enrolment.objects.create(school_class=autumn, user=hanako)
    add_by_roster(make_class("Winter", autumn.instructor), autumn.instructor)
    assert not is_in(holder)


def test_a_change_of_password_under_way_does_not_bring_it_back(holder, hanako, autumn, monkeypatch):
    def join_meanwhile(form):
        Enrolment.objects.create(school_class=autumn, user=hanako)
        slips.end_on_joining(hanako, autumn)

    monkeypatch.setattr(forms.ChangePasswordForm, "clean", join_meanwhile)
    holder.post("/accounts/password/", new(SECOND) | {"old_password": FIRST})
    assert not is_in(holder) and try_password("hanako", SECOND) == "wrong"


def test_its_socket_ends(server, holder, hanako, table, sign_in, admin):
    with open_socket(server, f"/tables/{table.pk}/socket/", holder) as socket:
        next_frame(socket)
        promote(sign_in(admin), hanako, Role.INSTRUCTOR)
        with pytest.raises(ConnectionClosed) as closed:
            next_frame(socket)
    assert closed.value.rcvd.code == 4401


def test_the_log_has_the_sheet_the_activation_and_the_end(
    holder, hanako, instructor, autumn, sign_in, admin
):
    holder.post(autumn.join_path)
    assert list(JournalEntry.objects.order_by("pk").values_list("action", "actor", "subject")) == [
        ("sheet", instructor.pk, None),
        ("activation", hanako.pk, hanako.pk),
        ("slip_ended", hanako.pk, hanako.pk),
    ]
    log = sign_in(admin).get("/admin/school/journalentry/").text
    assert "Spring · 1 slip" in log and "An instructor’s slip" in log


def test_the_upgrade_finds_the_slips_of_0_1_0(spring, autumn, make_class, instructor, admin):
    began = timezone.now() + timedelta(days=1)

    def trainee(username, made, joined, school_class=spring, **fields):
        made, joined = (began + timedelta(seconds=each) for each in (made, joined))
        user = User.objects.create_user(username, FIRST, date_joined=made, **fields)
        Enrolment.objects.create(school_class=school_class, user=user, joined_at=joined)
        return user

    trainee("stayed", 0, 20)
    moved = trainee("moved", 1, 20.0001)
    trainee("promoted", 100, 100.01, role=Role.ADMIN)
    signed_up = trainee("signed-up", 200, 205)
    was_reset = trainee("was-reset", 300, 305)
    given_one = trainee("given-one", 400, 400.01, role=Role.INSTRUCTOR)
    admins = trainee("admins", 500, 500.01, make_class("Own", admin))
    journal.log(instructor, "reset", was_reset, school_class="Spring")
    journal.log(admin, "reset", given_one)
    for user in moved, signed_up, was_reset, admins:
        Enrolment.objects.create(school_class=autumn, user=user)

    import_module("casino.accounts.migrations.0007_find_passwords_from_slips").find(apps, None)

    def named(**fields):
        return set(User.objects.filter(**fields).values_list("username", flat=True))

    ended = {"moved", "promoted", "was-reset"}
    assert {each for each in named() if try_password(each, FIRST) == "told"} == ended
    assert named(is_password_from_slip=True) == {*ended, "stayed"}
    assert named(is_email_confirmed=False) == {*ended, "stayed", "given-one"}


def removal_of(user, school_class):
    return reverse("school:remove_trainee", args=[school_class.enrolments.get(user=user).pk])


@pytest.mark.parametrize(
    "ending", ["removal", "archiving", "demotion", "deactivation", "anonymisation"]
)
def test_it_ends_when_the_instructor_no_longer_teaches_her(
    holder, hanako, spring, instructor, sign_in, admin, mailed, ending
):
    spare, staff = mailed("hanako"), sign_in(admin)
    change = f"/admin/accounts/user/{instructor.pk}/change/"
    fields = {"username": instructor.username, "display_name": "Ace", "language": "en"}
    assert "Those passwords end" in staff.get(change).text
    staff.post(change, fields | {"role": Role.INSTRUCTOR, "is_active": "on"})
    assert is_in(holder)
    if ending == "removal":
        teacher, url = sign_in(instructor), removal_of(hanako, spring)
        assert "removing them ends it" in teacher.get(url).text
        assert "needs a password link from an admin" in teacher.post(url, follow=True).text
    elif ending == "anonymisation":
        chosen = {"action": "anonymise_leavers", "_selected_action": instructor.pk}
        asked = staff.post("/admin/accounts/user/", chosen)
        assert "Those passwords end" in asked.text
        chosen |= {"confirmed": "1", "listed": asked.context["listed"]}
        assert "1 person cannot" in staff.post("/admin/accounts/user/", chosen, follow=True).text
    elif ending == "archiving":
        teacher, url = sign_in(instructor), reverse("school:class_settings", args=[spring.pk])
        assert "Archiving ends it" in teacher.get(url).text
        assert "Tick the box" in teacher.post(url, {"action": "archive"}, follow=True).text
        assert is_in(holder)
        told = teacher.post(url, {"action": "archive", "ends_passwords": "on"}, follow=True)
        assert "1 person cannot sign in" in told.text
    else:
        fields |= {"role": Role.PLAYER, "is_active": "on"} if ending == "demotion" else {}
        told = staff.post(change, {"role": Role.INSTRUCTOR} | fields, follow=True)
        assert "1 person cannot sign in" in told.text
    assert not is_in(holder) and Client().get(spare).status_code == 404
    assert mailed("hanako") is None
    told = Client().post("/accounts/login/", {"username": "hanako", "password": FIRST})
    assert "you or your instructor left it" in told.text
    assert is_in(use(admins_link(staff, hanako), OWN, email="hanako@example.com"))
    assert mailed("hanako")


def test_a_link_mailed_to_a_rosters_address_ends_on_removal(
    hanako, spring, instructor, sign_in, mailed
):
    kept = mailed("hanako")
    assert Client().get(kept).status_code == 200
    sign_in(instructor).post(removal_of(hanako, spring))
    assert Client().get(kept).status_code == 404


def test_a_move_between_one_instructors_classes_ends_nothing(
    holder, hanako, spring, instructor, make_class, sign_in
):
    teacher, summer = sign_in(instructor), make_class("Summer", instructor)
    add_by_roster(summer, instructor)
    assert "removing them ends it" not in teacher.get(removal_of(hanako, spring)).text
    teacher.post(removal_of(hanako, spring))
    assert not spring.members.exists() and is_in(holder)
    teacher.post(removal_of(hanako, summer))
    assert not is_in(holder)


def test_removal_leaves_a_password_of_their_own(alice, spring, instructor, sign_in):
    signed_up, teacher = sign_in(alice), sign_in(instructor)
    signed_up.post(spring.join_path)
    assert "removing them ends it" not in teacher.get(removal_of(alice, spring)).text
    teacher.post(removal_of(alice, spring))
    assert not spring.members.exists() and is_in(signed_up)


def test_the_upgrade_ends_the_slips_of_those_already_removed(holder, hanako, spring):
    end = import_module("casino.accounts.migrations.0008_end_slips_of_former_trainees").end
    end(apps, None)
    assert is_in(holder)
    spring.enrolments.get().leave()
    end(apps, None)
    assert not is_in(holder) and try_password("hanako", FIRST) == "told"


def test_reopening_is_logged_and_lets_the_instructor_give_a_link(
    holder, hanako, spring, instructor, sign_in
):
    teacher, url = sign_in(instructor), reverse("school:class_settings", args=[spring.pk])
    for action in "archive", "restore", "restore":
        teacher.post(url, {"action": action, "ends_passwords": "on"})
    assert JournalEntry.objects.filter(action="reopened").count() == 1
    told = Client().post("/accounts/login/", {"username": "hanako", "password": FIRST}).text
    assert "your instructor can give you" in told and "second instructor" not in told
    slip = teacher.post(reverse("school:reset_trainee", args=[spring.members.get().pk]))
    assert is_in(use(link_in(slip.text), SECOND))


def test_nobody_is_signed_out_of_an_exam(holder, hanako, spring, instructor, sign_in, admin):
    start(set_exam(spring), spring.members.get())
    teacher, staff = sign_in(instructor), sign_in(admin)
    settings = reverse("school:class_settings", args=[spring.pk])
    chosen = {"action": "anonymise_leavers", "_selected_action": instructor.pk}
    for refused in (
        teacher.post(removal_of(hanako, spring), follow=True),
        teacher.post(settings, {"action": "archive"}, follow=True),
        promote(staff, instructor, Role.PLAYER),
        staff.post("/admin/accounts/user/", chosen, follow=True),
    ):
        assert "sitting an exam: 山田 花子" in refused.text
    spring.refresh_from_db()
    assert not spring.is_archived and spring.members.exists() and spring.teachers == [instructor]
    assert try_password("hanako", FIRST) == "in"


@pytest.mark.parametrize("since", ["nothing", "promotion", "another class"])
def test_the_slips_of_an_admin_who_teaches_end_with_their_role(
    make_class, autumn, alice, admin, sign_in, since
):
    founder = User.objects.create_user("boss", PASSWORD, display_name="Boss", role=Role.ADMIN)
    own, staff = make_class("Own", founder), sign_in(admin)
    add_by_roster(own, founder)
    hanako, kept = User.objects.get(username="hanako"), admins_link(sign_in(founder), alice)
    sheet = sign_in(founder).get(reverse("school:activation_sheet", args=[own.pk]))
    holder = use(link_in(sheet.text), FIRST)
    if since == "promotion":
        promote(staff, hanako, Role.ADMIN)
    elif since == "another class":
        holder.post(autumn.join_path)
    assert is_in(holder) and Client().get(kept).status_code == 200
    promote(staff, founder, Role.INSTRUCTOR)
    assert is_in(holder) == (since == "nothing") and Client().get(kept).status_code == 404
    promote(staff, founder, Role.PLAYER)
    assert not is_in(holder)
    assert is_in(use(admins_link(staff, hanako), OWN))
    promote(staff, founder, Role.PLAYER)
    assert try_password("hanako", OWN) == "in"


@pytest.mark.parametrize("ending", ["demotion", "anonymisation"])
def test_the_admin_who_removes_their_own_teacher_chooses_a_new_password(
    make_class, admin, sign_in, ending
):
    own = make_class("Own", admin)
    add_by_roster(own, admin)
    sheet = sign_in(admin).get(reverse("school:activation_sheet", args=[own.pk]))
    holder = use(link_in(sheet.text), FIRST)
    promote(sign_in(admin), User.objects.get(username="hanako"), Role.ADMIN)
    hanako = sign_in(User.objects.get(username="hanako"))
    if ending == "demotion":
        page = promote(hanako, admin, Role.PLAYER)
    else:
        chosen = {"action": "anonymise_leavers", "_selected_action": admin.pk}
        listed = hanako.post("/admin/accounts/user/", chosen).context["listed"]
        chosen |= {"confirmed": "1", "listed": listed}
        page = hanako.post("/admin/accounts/user/", chosen, follow=True)
    assert not is_in(holder) and try_password("hanako", FIRST) == "told"
    assert 'type="password"' in page.text
    hanako.post(page.redirect_chain[-1][0], new(OWN) | {"email": "hanako@example.com"})
    assert hanako.get("/admin/").status_code == 200
