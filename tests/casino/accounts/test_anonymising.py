"""The log, and anonymising a leaver."""

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.utils import timezone

from casino.accounts.leavers import anonymising
from casino.accounts.models import User
from tables.lib.storage import AppendOnlyError
from tables.models import Round, Table
from tables.reports.audit import faults
from tables.wallets import grants
from tests.casino.accounts.office import USERS, anonymise, confirm, tables_that_hold
from trainer.school import journal
from trainer.school.models import Enrolment, JournalEntry, SchoolClass, SignOff
from trainer.school.records.certifying import issue


def test_a_change_of_role_is_logged_in_words_for_good(sign_in, admin, alice):
    client = sign_in(admin)
    fields = {"username": "alice", "display_name": "A", "language": "en", "is_active": "on"}
    for _ in range(2):
        client.post(f"{USERS}{alice.pk}/change/", fields | {"role": "instructor"})
    entry = JournalEntry.objects.get(actor=admin, subject=alice)
    assert "From Player to Instructor" in client.get("/admin/school/journalentry/").text
    User.objects.update(language="ja")
    assert "役割の変更" in client.get("/admin/school/journalentry/").text
    assert client.post(f"/admin/school/journalentry/{entry.pk}/delete/").status_code == 403
    with pytest.raises(AppendOnlyError):
        entry.delete()


def test_no_copy_of_a_leavers_name_remains(sign_in, admin, instructor, bob, table, player, stack):
    staff, today = sign_in(admin), timezone.localdate()
    names = {"display_name": "Quillon", "full_name": "Zora Quillfeather", "email": "quill@a.test"}
    leaver = User.objects.create_user("quill7", "a password", **names)
    fields = {"username": "quill7", "language": "ja", "role": "player", "is_active": "on"}
    staff.post(f"{USERS}{leaver.pk}/change/", names | fields | {"language": "en"})
    Client().post("/accounts/login/", {"username": "quill7", "password": "wrong"})
    seated = player(leaver, table).sit()
    Table.objects.update(host=leaver, name="Quillon’s table")
    table.guests.add(leaver)
    stack(table, "TS 9H 9D 9C")
    seated.bet("25")
    seated.play_out()
    grants.adjust(leaver.pk, 100, reason="For Ms Quillfeather", by_id=admin.pk, key="a")
    grants.adjust(bob.pk, 100, reason="Owed by zora quillfeather", by_id=admin.pk, key="b")
    school_class = SchoolClass.objects.create(
        name="Spring", instructor=instructor, rule_set=table.rule_set, rule_version=table.rules
    )
    test = {"tested_on": today, "checklist": [], "is_passed": True, "saved_by": instructor}
    certificates = []
    for user, assessor in [(leaver, "Irene"), (bob, "Zora Quillfeather")]:
        enrolment = Enrolment.objects.create(school_class=school_class, user=user)
        SignOff.objects.create(enrolment=enrolment, assessor=assessor, remarks="quill7", **test)
        certificates.append(issue(instructor, enrolment, today))
    journal.log(instructor, "reset", leaver, name="Z. Quillfeather")

    assert "cannot be undone" in anonymise(staff, leaver).text
    assert len(tables_that_hold("quill")) == 8
    confirm(staff, leaver)
    assert "are anonymised" in anonymise(staff, leaver, confirmed="yes", listed="sent twice").text

    assert tables_that_hold("quill") == set()
    assert list(faults()) == []
    assert seated.client.get("/wallet/").status_code == 302
    verified = [Client().get(f"/school/verify/{each.token}/") for each in certificates]
    assert [page.status_code for page in verified] == [404, 200]
    assert JournalEntry.objects.filter(action="anonymisation", subject=leaver).count() == 1


def test_a_backers_name_leaves_the_owners_screens(sign_in, admin, bob, make_table, player, stack):
    staff, table = sign_in(admin), make_table(bettors_per_spot=2)
    leaver = User.objects.create_user("quill7", "a password", display_name="Quillon")
    owner, backer = player(bob, table).sit(4), player(leaver, table).stand_behind(4)
    stack(table, "TS 9H TD 9C")
    backer.bet("20"), owner.bet("10"), owner.choose("stand")
    backer.bet("20")
    replay = f"/tables/history/{Round.objects.get().pk}/"
    assert "Quillon" in owner.page and "Quillon" in owner.client.get(replay).text

    confirm(staff, leaver)

    assert tables_that_hold("quill") == set()
    assert "Quillon" not in owner.page + owner.client.get(replay).text
    # The bet that they had left waiting holds nobody up.
    stack(table, "JS 9D JD 9S")
    owner.bet("10"), owner.choose("stand")
    assert (owner.chips, backer.chips, list(faults())) == (1020, 1040, [])


def test_the_last_admin_is_not_anonymised(sign_in, admin):
    assert "This is the last admin" in anonymise(sign_in(admin), admin, confirmed="yes").text
    assert User.objects.admins().get().username == "morgan"


def test_no_lock_is_held_between_leavers_or_while_sessions_are_read(
    transactional_db, sign_in, admin, alice, bob, monkeypatch
):
    held, decode = [], Session.get_decoded

    def note(session=None):
        held.append(connection.in_atomic_block)
        return session and decode(session)

    sign_in(alice), sign_in(bob), sign_in(admin)
    monkeypatch.setattr(Session, "get_decoded", note)
    monkeypatch.setattr(anonymising, "let_others_write", note)
    anonymising.anonymise(admin, alice, bob)
    assert (held, Session.objects.count()) == ([False] * 4, 1)


def test_all_the_admins_at_once_are_refused_before_anyone_is_touched(sign_in, admin, alice):
    second = User.objects.create_user("second", "x", display_name="Second", role="admin")
    chosen = [admin.pk, second.pk, alice.pk]
    page = anonymise(sign_in(admin), admin, confirmed="yes", _selected_action=chosen)
    assert "This is the last admin" in page.text
    assert not User.objects.filter(is_active=False).exists()
