"""tests/casino/test_access.py walks every route in a sitting. These follow a trainee."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tables.live.sockets import audience
from tables.models import Round, Seat, Table
from tests.pages import body_of
from tests.tables.sockets import next_frame, open_socket
from tests.trainer.school.exams.candidates import set_exam
from trainer.classtables.service import open_class_table
from trainer.school.exams.closed_book import running_for
from trainer.seat.dealing import Mode

CLOSED = "Closed during your exam"


@pytest.fixture
def lesson(school_class):
    return reverse("trainer:lesson", args=[school_class.rule_set_id, "hand-total"])


def test_a_closed_page_leads_to_the_exam_and_afterwards_to_itself(
    candidate, exam, lesson, sign_in, bob
):
    candidate.start(exam)
    other_device = sign_in(candidate.enrolment.user)
    page = other_device.get(lesson, follow=True)
    assert CLOSED in page.text and f'href="{candidate.url()}"' in page.text
    assert sign_in(bob).get("/tables/").status_code == 200
    candidate.answer(True, True, True, True)
    assert other_device.get(page.redirect_chain[-1][0]).url == lesson


@pytest.mark.parametrize("elsewhere", ["https://example.test/", "//example.test/", "nowhere"])
def test_the_notice_leads_to_no_other_site(candidate, elsewhere):
    page = candidate.client.get(reverse("school:closed_book"), {"next": elsewhere})
    assert page.url == reverse("school:home")


def test_an_earlier_result_and_another_exam_wait(candidate, exam, school_class):
    candidate.start(exam)
    candidate.answer(False, False, False, False)
    earlier, over = candidate.url("sitting_result"), candidate.url()
    candidate.start(exam, 2)
    for url in earlier, over:
        assert CLOSED in candidate.client.get(url, follow=True).text
    assert CLOSED in candidate.start(set_exam(school_class)).text
    assert (
        "Back to the exam"
        in candidate.client.get(reverse("school:exam_start", args=[exam.pk])).text
    )
    assert candidate.enrolment.sittings.count() == 2


def test_an_abandoned_sitting_is_finished_before_the_book_opens(candidate, exam, lesson, wait):
    candidate.start(exam)
    wait(minutes=11)
    assert candidate.client.get(lesson).status_code == 200
    assert candidate.sitting.finished_at == candidate.sitting.deadline


def test_it_costs_everyone_else_one_small_read(alice):
    with CaptureQueriesContext(connection) as queries:
        assert running_for(alice.pk) == []
    assert [query["sql"].split()[:2] for query in queries] == [["SELECT", "1"]]


def test_a_hand_in_play_is_warned_of_and_then_stands_and_is_paid(
    candidate, exam, player, table, stack
):
    seated = player(candidate.enrolment.user, table).sit()
    stack(table, "TS 9H 9D 9C")
    seated.bet("25")
    page = candidate.start(exam)
    assert "You are in a round at Test table" in page.text and 'name="leave_round"' in page.text
    assert not candidate.enrolment.sittings.exists()
    wallet = candidate.enrolment.user.wallet
    wallet.refresh_from_db()
    before = wallet.balance

    candidate.client.post(page.request["PATH_INFO"], {"number": 1, "leave_round": 1})
    wallet.refresh_from_db()
    assert wallet.balance == before + 5000
    assert candidate.sitting and not Seat.objects.exists()
    assert not Round.objects.filter(status="open").exists()


def test_a_class_table_does_not_wait_for_a_dealer_who_sits(candidate, exam, school_class):
    opened = open_class_table(
        school_class.instructor_id, "Class", school_class.rule_set, Mode.PRACTICE, 600
    )
    Table.objects.filter(pk=opened.pk).update(dealer=candidate.enrolment.user)
    candidate.start(exam)
    assert Table.objects.get(pk=opened.pk).dealer_id is None


def test_an_open_socket_ends_and_a_new_one_is_refused(server, candidate, exam, table, monkeypatch):
    monkeypatch.setattr(audience, "CHECK_SECONDS", 3600)
    path = f"/tables/{table.pk}/socket/"
    with open_socket(server, path, candidate.client) as socket:
        next_frame(socket)
        candidate.start(exam)
        with pytest.raises(ConnectionClosed):
            next_frame(socket)
    with pytest.raises(InvalidStatus):
        open_socket(server, path, candidate.client)
    candidate.answer(True, True, True, True)
    with open_socket(server, path, candidate.client) as socket:
        assert 'id="state"' in next_frame(socket)


def test_signing_out_in_a_sitting_is_shown_to_the_instructor(candidate, exam, sign_in, instructor):
    user, sign_out = candidate.enrolment.user, reverse("accounts:logout")
    teacher, told = sign_in(instructor), "Signed out during the exam"
    listing = reverse("school:exam", args=[exam.school_class_id, exam.pk])
    sign_in(user).post(sign_out)
    candidate.start(exam)
    assert told not in teacher.get(listing).text

    other_device = sign_in(user)
    other_device.post(sign_out)
    other_device.post(sign_out)
    assert told in teacher.get(listing).text
    candidate.answer(True, True, True, True)
    sign_in(user).post(sign_out)
    assert candidate.sitting.is_passed and len(candidate.sitting.sign_outs) == 1
    for page in listing, candidate.url("sitting_result"):
        assert told in teacher.get(page).text
    own_data = body_of(candidate.client.get(reverse("school:my_data"))).decode()
    assert candidate.sitting.sign_outs[0] in own_data


def test_a_bet_behind_is_warned_of_and_its_place_given_up(
    candidate, exam, player, make_table, stack, admin
):
    table = make_table(bettors_per_spot=2)
    owner, backer = player(admin, table).sit(4), player(candidate.enrolment.user, table)
    stack(table, "TS 9H 9D 9C")
    backer.stand_behind(4).bet("25"), owner.bet("10")
    page = candidate.start(exam)
    assert "You are in a round at Test table" in page.text
    candidate.client.post(page.request["PATH_INFO"], {"number": 1, "leave_round": 1})
    assert candidate.sitting and not table.backers.exists()
    before = backer.chips
    owner.choose("stand")
    assert backer.chips == before + 50
