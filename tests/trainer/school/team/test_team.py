from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils.timezone import localdate
from websockets.exceptions import ConnectionClosed

from casino.accounts.models import Role, User
from tables.houserules.models import RuleSet
from tables.lobby.private import admit
from tables.models import Table
from tests.casino.accounts import office
from tests.fixtures import class_under
from tests.pages import text_of
from tests.tables.sockets import next_frame, open_socket
from tests.trainer.school.exams.candidates import set_exam
from trainer.classtables.models import ClassTable
from trainer.classtables.service import open_class_table
from trainer.school.classes.archiving import archive
from trainer.school.classes.founding import found_class
from trainer.school.exams import allowances
from trainer.school.models import Enrolment, JournalEntry, SignOff
from trainer.school.records.certifying import CannotIssueError, issue
from trainer.school.team import changing
from trainer.school.team.needs import needs_of
from trainer.seat.dealing import Mode

from .changes import ask, hand_over, send

TABLES = "/trainer/class-tables/"


def logged():
    entries = JournalEntry.objects.filter(action__in=changing.ACTIONS).order_by("pk")
    return list(entries.values_list("action", "actor", "subject"))


def test_each_change_sent_twice_is_made_and_logged_once(
    school_class, instructor, other_instructor, pit, sign_in
):
    lead, second = sign_in(instructor), sign_in(other_instructor)
    overview = reverse("school:class", args=[school_class.pk])
    assert second.get(overview).status_code == 404
    for client, name, person, fields in [
        (lead, "team_add", other_instructor, {}),
        (second, "team_add", pit, {"as_assessor": ""}),
        (second, "hand_over", other_instructor, {"former": instructor.pk}),
        (second, "team_remove", instructor, {}),
        (second, "team_remove", pit, {}),
    ]:
        for _tap in range(2):
            page = send(client, name, school_class, person, **fields)
            assert "Nothing was changed" not in page.text
    assert (school_class.instructors, school_class.assessors.count()) == ([other_instructor], 0)
    assert lead.get(overview).status_code == 404
    other = other_instructor.pk
    assert logged() == [
        ("instructor_added", instructor.pk, other),
        ("assessor_added", other, pit.pk),
        ("handover", other, other),
        ("left_team", other, instructor.pk),
        ("left_team", other, pit.pk),
    ]
    assert "Other · Made lead instructor" in text_of(page.text)


def test_leaving_that_is_sent_again_leads_home(
    school_class, instructor, ito, other_instructor, sign_in
):
    leaves = {"former": instructor.pk, "leaves": 1}
    for user, name, fields in [(ito, "team_remove", {}), (instructor, "hand_over", leaves)]:
        client, person = sign_in(user), other_instructor if fields else user
        send(client, name, school_class, person, **fields)
        again = send(client, name, school_class, person, **fields)
        assert again.redirect_chain == [("/school/", 302)]
        assert "no longer in that class’s team" in again.text
    assert [action for action, *_who in logged()] == ["left_team", "handover", "left_team"]


def test_an_assessor_who_is_promoted_is_still_shown_as_one(
    school_class, instructor, pit, client, sign_in
):
    school_class.assessors.add(pit)
    team = reverse("school:team", args=[school_class.pk])
    for role, assesses in [(Role.INSTRUCTOR, True), (Role.COMPLIANCE, False)]:
        User.objects.filter(pk=pit.pk).update(role=role)
        assert ("gives them nothing" in sign_in(instructor).get(team).text) != assesses
        assert ("ピット" in client.get(school_class.join_path).text) == assesses
        assert sign_in(pit).post(school_class.join_path).status_code == 403


def test_nobody_is_given_a_place_without_the_role_or_in_their_own_class(
    school_class, instructor, other_instructor, pit, bob, sign_in
):
    lead = sign_in(instructor)
    for each in other_instructor, pit:
        Enrolment.objects.create(school_class=school_class, user=each)
    for person in other_instructor, pit, bob:
        assert "lacks the role" in send(lead, "team_add", school_class, person).text
        assert "lacks the role" in send(lead, "team_add", school_class, person, as_assessor="").text
        assert "lacks the role" in hand_over(lead, school_class, person).text
    for junk in "", "x", "9" * 30:
        page = lead.post(
            f"/school/classes/{school_class.pk}/team/add/", {"person": junk}, follow=True
        )
        assert "Choose someone" in page.text
    assert logged() == []


def test_the_join_page_names_the_team_and_takes_none_of_it(
    school_class, instructor, ito, pit, client, sign_in
):
    school_class.assessors.add(pit)
    told = text_of(client.get(school_class.join_path).text)
    assert f"Taught by {instructor.name}, 伊藤" in told
    assert "Its assessors (ピット)" in told and "compliance officers" in told
    for each in ito, pit:
        sign_in(each).post(school_class.join_path)
    assert not school_class.members.exists()


def test_a_stale_page_hands_nothing_over_and_the_last_teacher_stays(
    school_class, instructor, ito, other_instructor, admin, sign_in
):
    staff = sign_in(admin)
    hand_over(staff, school_class, ito)
    stale = hand_over(staff, school_class, other_instructor, former=instructor.pk, leaves=1)
    assert "handed over meanwhile" in stale.text
    assert "by handing the class over" in send(staff, "team_remove", school_class, ito).text
    office.change(staff, ito, role=Role.PLAYER)
    assert [need.title for need in needs_of(instructor)] == [
        "“Spring intake” needs a new lead instructor"
    ]
    assert "Hand it over first" in send(staff, "team_remove", school_class, instructor).text
    assert school_class.instructors == [ito, instructor]


@pytest.mark.parametrize("ending", ["demotion", "deactivation", "anonymisation", "archived"])
def test_an_admin_is_warned_of_a_stranded_class_and_hands_it_over(
    school_class, instructor, other_instructor, admin, sign_in, ending
):
    staff, team = sign_in(admin), reverse("school:team", args=[school_class.pk])
    assert needs_of(admin) == []
    if ending == "anonymisation":
        before, after = office.anonymise(staff, instructor), office.confirm(staff, instructor)
    else:
        if ending == "archived":
            archive(admin, school_class)
        before = staff.get(f"{office.USERS}{instructor.pk}/change/")
        loss = {"is_active": ""} if ending == "deactivation" else {"role": Role.ASSESSOR}
        after = staff.get(office.change(staff, instructor, **loss).url)
    assert team in before.text and team in after.text
    [need] = needs_of(admin)
    assert (need.path, need.is_urgent) == (team, ending != "archived")
    assert "stays in the team" not in ask(staff, "hand_over", school_class, other_instructor).text
    hand_over(staff, school_class, other_instructor)
    assert (school_class.instructors, needs_of(admin)) == ([other_instructor], [])


def test_a_record_names_those_who_led_the_class_in_the_trainees_time(
    school_class, enrolment, instructor, ito, bob, admin, sign_in
):
    former = Enrolment.objects.create(school_class=school_class, user=bob)
    former.leave()
    staff = sign_in(admin)
    hand_over(staff, school_class, ito, leaves=1)
    late = Enrolment.objects.create(school_class=school_class, user=User.objects.create_user("z"))
    found = Enrolment.objects.in_bulk()
    assert [found[each.pk].leads for each in (former, enrolment, late)] == [
        [instructor],
        [instructor, ito],
        [ito],
    ]
    record = text_of(staff.get(reverse("school:record", args=[former.pk])).text)
    assert instructor.name in record and "伊藤" not in record


@pytest.fixture
def on_a_copy(instructor, other_instructor, rule_set):
    found = found_class("Night school", instructor, rule_set, on_a_copy=True)
    found.co_instructors.add(other_instructor)
    return found


def rights(client, user, copy):
    names = ["guide:rule_set", "trainer:course", "trainer:teaching:home"]
    names += ["houserules:versions", "trainer:teaching:new_question"]
    seen = [client.get(reverse(name, args=[copy.pk])).status_code for name in names]
    return [*seen, copy in RuleSet.objects.offered_to(user)]


ALL, NONE = [200, 200, 200, 200, 200, True], [404, 404, 404, 404, 404, False]


def test_a_copy_of_the_rules_goes_with_the_team(on_a_copy, instructor, other_instructor, sign_in):
    maker, second, copy = sign_in(instructor), sign_in(other_instructor), on_a_copy.rule_set
    assert rights(second, other_instructor, copy) == ALL
    settings = second.get(reverse("school:class_settings", args=[on_a_copy.pk]))
    assert reverse("houserules:edit", args=[copy.pk]) in settings.text
    hand_over(maker, on_a_copy, other_instructor, leaves=1)
    assert rights(maker, instructor, copy) == NONE
    assert rights(second, other_instructor, copy) == ALL


def test_two_teams_share_a_copy_and_neither_changes_what_the_other_teaches(
    on_a_copy, instructor, other_instructor, sign_in
):
    maker, second, copy = sign_in(instructor), sign_in(other_instructor), on_a_copy.rule_set
    autumn = class_under(copy, instructor, "Autumn")
    assert rights(maker, instructor, copy) == ALL
    hand_over(maker, on_a_copy, other_instructor, leaves=1)
    but_for_material = [200, 200, 200, 200, 403, True]
    assert rights(maker, instructor, copy) == but_for_material
    assert rights(second, other_instructor, copy) == but_for_material
    archive(instructor, autumn)
    assert rights(maker, instructor, copy) == [200, 200, 200, 404, 403, False]
    assert rights(second, other_instructor, copy) == ALL


def test_a_class_table_goes_with_the_team(server, school_class, instructor, ito, alice, sign_in):
    lead, second = sign_in(instructor), sign_in(ito)
    fields = {"name": "Tuesday", "mode": "guided", "dealer_seconds": 120}
    lead.post(TABLES, fields | {"rule_set": f"class-{school_class.pk}"})
    table = ClassTable.objects.get(school_class=school_class).table
    lead.post(TABLES, fields | {"name": "Mine", "rule_set": school_class.rule_set_id})
    own, watch = ClassTable.objects.get(school_class=None), f"{TABLES}{table.pk}/"
    admit(table, alice.pk)
    assert second.get(f"{TABLES}{own.pk}/").status_code == 404
    assert [guest.name for guest in second.get(watch).context["guests"]] == [alice.display_name]
    second.post(f"{watch}pass/", {"trainee": alice.pk})
    assert Table.objects.get(pk=table.pk).dealer == alice

    address = f"/tables/{table.pk}/socket/"
    with open_socket(server, address, lead) as old, open_socket(server, address, second) as kept:
        next_frame(old), next_frame(kept)
        hand_over(second, school_class, ito, leaves=1)
        with pytest.raises(ConnectionClosed):
            while True:
                next_frame(old)
    invitation = reverse("tables:join", args=[table.invitation])
    for url in watch, table.get_absolute_url(), invitation:
        assert lead.get(url).status_code == 404
    assert lead.post(reverse("tables:close", args=[table.pk])).status_code == 404
    assert lead.get(f"{TABLES}{own.pk}/").status_code == 200
    assert Table.objects.get(pk=table.pk, is_open=True, dealer=alice).host == ito


def test_the_upgrade_finds_a_tables_class_by_its_guests(enrolment, school_class, instructor, bob):
    rules = school_class.rule_set
    class_under(rules, instructor, "Later")
    for name, guest in ("Theirs", enrolment.user), ("Nobody’s", bob):
        admit(open_class_table(instructor.pk, name, rules, Mode.GUIDED, 60).table, guest.pk)
    import_module("trainer.classtables.migrations.0005_find_classes_of_tables").find(apps, None)
    found = ClassTable.objects.order_by("pk").values_list("school_class", flat=True)
    assert list(found) == [school_class.pk, None]


def test_nobody_adds_to_their_own_record(school_class, enrolment, instructor, admin, boss):
    own, today = Enrolment.objects.create(school_class=school_class, user=admin), localdate()
    test = {"tested_on": today, "checklist": [], "is_passed": True, "saved_by": instructor}
    SignOff.objects.create(enrolment=own, **test)
    with pytest.raises(CannotIssueError, match="Someone else"):
        issue(admin, own, today)
    assert "Someone else must issue" in boss.get(reverse("school:certificates", args=[own.pk])).text
    exam = set_exam(school_class)
    with pytest.raises(allowances.CannotGiveError, match="Someone else"):
        allowances.give(admin, exam, own, 10, "Tired", allowances.state_of(exam, own))
    form = boss.get(reverse("school:hours", args=[school_class.pk])).context["form"]
    assert list(form.fields["trainees"].queryset) == [enrolment]
