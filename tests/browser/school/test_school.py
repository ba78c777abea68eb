"""The dealer school from roster to revocation. Keys and right moves come from the database."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone, translation
from playwright.sync_api import expect

from tables.houserules.versions import create_rule_set
from tests.browser.question_page import QuestionPage
from tests.browser.school.desk import button, link, open_tab
from tests.browser.seat_page import SeatPage
from tests.trainer.houses import HOUSES
from tests.trainer.shifts.dealers import right_moves
from trainer.models import Attempt
from trainer.school.models import Sitting

pytestmark = pytest.mark.slow

HOUSE = HOUSES["classic"]
TRAINEE, CLASSMATE = "山田 花子", "髙橋 一郎"
ROSTER = f"春の新人\r\n社員番号,氏名\r\n007,{TRAINEE}\r\n008,{CLASSMATE}\r\n".encode("cp932")
ANSWERS_TO_MEET = 30
REASON = "Issued before the probation ended"


def ja(english):
    with translation.override("ja"):
        return translation.gettext(english)


def row_of(desk, name):
    return desk.locator("#heat tbody tr", has_text=name)


def answer_on_keypad(phone, number, key):
    QuestionPage(phone, by_touch=True).expect_question(number)
    for sign in key:
        phone.locator(f'[data-types="{sign}"]').tap()
    phone.locator(".typed .check").tap()


def create_class(desk):
    desk.goto("/school/")
    link(desk, "New class").click()
    desk.get_by_label("Class name").fill("Spring intake")
    desk.get_by_label("House rules").select_option(label="Harbour rules")
    button(desk, "Create the class").click()
    expect(desk.locator("h1")).to_have_text("Spring intake")


def import_roster(desk):
    """Gives the link on the trainee's slip."""
    roster = {"name": "名簿.csv", "mimeType": "text/csv", "buffer": ROSTER}
    desk.get_by_label("Roster file").set_input_files(roster)
    button(desk, "Preview the roster").click()
    expect(desk.locator(".roster-preview bdi")).to_have_text([TRAINEE, "007", CLASSMATE, "008"])
    button(desk, "Import 2 trainees").click()
    link(desk, "Activation sheet").click()
    expect(desk.locator(".roster-slip svg")).to_have_count(2)
    expect(desk.locator(".class-tabs [aria-current]")).to_have_text("Trainees")
    return desk.locator(".roster-slip", has_text=TRAINEE).locator(".roster-url").inner_text()


def assign(desk, skill, days):
    open_tab(desk, "Assignments")
    link(desk, "Assign a skill").click()
    desk.get_by_label("Skill", exact=True).select_option(skill)
    desk.get_by_label("Level", exact=True).select_option("1")
    desk.get_by_label("Due date").fill(str(timezone.localdate() + timedelta(days=days)))
    button(desk, "Save").click()
    expect(link(desk, "Assign a skill")).to_be_visible()


def activate(phone, address):
    phone.goto(address)
    expect(phone.locator("#username")).to_have_value("007")
    for field in phone.locator('[type="password"]').all():
        field.fill("green baize at dawn")
    button(phone, ja("Save and sign in")).tap()
    expect(phone.locator("h1")).to_have_text(ja("Dealer school"))


def meet_the_first_assignment(phone, sign_in):
    practise = link(phone, ja("Practise"))
    expect(practise).to_have_count(2)
    practise.first.tap()
    expect(phone).to_have_url(re.compile("/hand-total/"))
    expect(phone.locator("#question")).to_be_visible()
    asked = Attempt.objects.filter(answer__isnull=True).values_list("pk", "key")
    answer_on_keypad(phone, *asked.get())
    expect(phone.locator("#verdict.right")).to_be_visible()

    client = sign_in(Attempt.objects.first().user)
    address = phone.locator("#answer-form").get_attribute("action")
    for _ in range(ANSWERS_TO_MEET - 1):
        number, key = asked.latest("pk")
        client.post(address, {"attempt": number, "answer": key}, headers={"HX-Request": "true"})
    phone.goto("/school/")
    expect(phone.locator(".ruled-rows .gain")).to_have_count(1)
    expect(practise).to_have_attribute("href", re.compile("/blackjack-payout/"))


def set_exam(desk):
    open_tab(desk, "Exams")
    link(desk, "Set an exam").click()
    desk.get_by_label("Title", exact=True).fill("Week one")
    desk.locator('[name="count-hand-total"]').fill("2")
    desk.locator('[name="level-hand-total"]').select_option("1")
    desk.get_by_label("Rounds", exact=True).fill("1")
    desk.get_by_label("Players", exact=True).select_option("1")
    button(desk, "Save the exam").click()
    button(desk, "Open the exam").click()
    expect(button(desk, "Close the exam")).to_be_visible()


def sit_exam(phone, desk):
    phone.reload()
    link(phone, ja("Go to the exam")).tap()
    button(phone, ja("Start the exam")).tap()
    expect(phone.locator("#question")).to_be_visible()
    first, second = Sitting.objects.get().questions.values_list("number", "key")
    answer_on_keypad(phone, *first)
    expect(phone.locator('[name="attempt"]')).to_have_value("2")
    expect(phone.locator("#verdict.right")).to_have_count(0)
    open_tab(desk, "Overview")
    expect(row_of(desk, TRAINEE).locator(".running")).to_contain_text("1/")
    answer_on_keypad(phone, *second)

    button(phone, ja("Take the dealer’s seat")).tap()
    seat = SeatPage(phone, HOUSE)
    seat.settle()
    size = phone.viewport_size
    phone.set_viewport_size({"width": 375, "height": 553})
    seat.assert_fits_the_screen()
    phone.set_viewport_size(size)
    seat.by_touch(*right_moves(Sitting.objects.get().shift))
    expect(phone.locator("#outcome")).to_have_text("合格 100%")


def sign_off(desk):
    row_of(desk, TRAINEE).locator(".who a").click()
    desk.locator('a[href$="/sign-off/"]').click()
    desk.get_by_label("Assessor").fill("Mika Ross")
    button(desk, "Mark the rest as met").click()
    desk.get_by_label("Passed", exact=True).check()
    button(desk, "Record the test").click()


def certify(desk):
    """Gives the link that is printed on the certificate."""
    button(desk, "Issue the certificate").click()
    certificate = desk.locator(".certificate")
    for words in (TRAINEE, "Mika Ross", "Week one · 100%", "Harbour rules, version 1"):
        expect(certificate).to_contain_text(words)
    expect(certificate.locator(".check svg")).to_be_visible()
    return certificate.locator(".check a").inner_text()


def revoke(desk):
    open_tab(desk, "Certificates")
    desk.get_by_text("Revoke this certificate").click()
    desk.get_by_label("Reason for revoking").fill(REASON)
    button(desk, "Revoke for good").click()
    expect(desk.locator("h2 .badge")).to_have_text("Revoked")


def test_a_new_hire_from_the_roster_to_a_revoked_certificate(new_page, sign_in, instructor):
    create_rule_set("Harbour rules", HOUSE)
    desk, visitor = new_page(user=instructor), new_page(390, 750)
    phone = new_page(390, 750, language="ja", touch=True)
    phone.emulate_media(reduced_motion="reduce")

    create_class(desk)
    mistake = import_roster(desk)
    assign(desk, "blackjack-payout", days=9)
    assign(desk, "hand-total", days=2)

    activate(phone, mistake)
    expect(phone.locator("html")).to_have_attribute("lang", "ja")
    meet_the_first_assignment(phone, sign_in)
    desk.reload()
    expect(desk.locator(".assignment .met-by")).to_have_text(["Met by 1 of 2", "Met by 0 of 2"])

    set_exam(desk)
    sit_exam(phone, desk)
    # The class view has been open since the first question, and catches up by itself.
    expect(row_of(desk, TRAINEE)).to_contain_text("Passed, 100%")
    expect(row_of(desk, TRAINEE)).not_to_contain_text("Ready for the floor")
    expect(row_of(desk, CLASSMATE)).not_to_contain_text("Passed")
    class_view = desk.url

    sign_off(desk)
    visitor.goto(certify(desk))
    expect(visitor.locator("main .notice")).to_have_text("This certificate is valid.")
    expect(visitor.locator("main")).to_contain_text(TRAINEE)
    phone.goto("/school/")
    link(phone, ja("Certificate of training")).tap()
    expect(phone.locator(".certificate .holder")).to_have_text(TRAINEE)
    board = desk.context.new_page()
    board.goto(class_view)
    expect(row_of(board, TRAINEE)).to_contain_text("Ready for the floor")

    revoke(desk)
    visitor.reload()
    expect(visitor.locator("main .notice")).to_have_text("This certificate has been revoked.")
    expect(visitor.locator("main")).not_to_contain_text(REASON)
    phone.goto("/school/")
    expect(link(phone, ja("Certificate of training"))).to_have_count(0)
    board.reload()
    expect(row_of(board, TRAINEE)).to_contain_text("Revoked")
    expect(row_of(board, TRAINEE)).not_to_contain_text("Ready for the floor")
