"""A casino's training from a plan to a change of rules, as the register and the feed show it."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from casino.accounts.models import Role, User
from tables.houserules.versions import create_rule_set
from tests.browser.question_page import QuestionPage, until_seen
from tests.browser.school.desk import button, link, open_tab
from tests.pages import HTMX
from tests.trainer.houses import HOUSES
from tests.trainer.replies import sent_for, taught_for
from tests.trainer.school.coursework import PAYOUTS, answer
from trainer.course.practice.attempt_words import Asked
from trainer.models import Attempt
from trainer.school.briefings.shown import worked
from trainer.school.models import Assignment, BriefingQuestion, Enrolment

pytestmark = pytest.mark.slow

DEALER, CLASSMATE, SECOND, ASSESSOR = "山田 花子", "髙橋 一郎", "伊藤 美咲", "Mika Ross"
ROSTER = f"社員番号,氏名\r\n007,{DEALER}\r\n008,{CLASSMATE}\r\n".encode("cp932")
ANSWERS_TO_MEET = 30


class Feed:
    """The HR system, with a token that an admin makes."""

    def __init__(self, office, stranger):
        office.goto("/school/")
        link(office, "Records feed").click()
        office.get_by_label("The system that will use it").fill("HR")
        button(office, "Make a token").click()
        self.headers = {"Authorization": f"Bearer {office.locator('#feed-token').inner_text()}"}
        self.requests, self.cursor = stranger.request, ""

    def news(self, *fields):
        url = f"/school/feed.json?cursor={self.cursor}"
        page = self.requests.get(url, headers=self.headers).json()
        self.cursor = page["cursor"]
        return [tuple(record[name] for name in ("event", *fields)) for record in page["records"]]


def in_the_register(page):
    page.goto("/school/")
    link(page, "Staff register").click()
    return page.locator(".register tbody tr", has_text=DEALER)


def follow(page, need):
    page.goto("/school/")
    page.locator(".needs li", has_text=need).get_by_role("link").click()


def start_the_intake(desk):
    desk.goto("/school/")
    link(desk, "Plans").click()
    link(desk, "Start a class from it").click()
    desk.get_by_label("Class name").fill("Spring intake")
    desk.get_by_label("Start date").fill(str(timezone.localdate()))
    button(desk, "Create the class").click()
    expect(desk.locator("h1")).to_have_text("Spring intake")
    follow(desk, "no trainees yet")
    roster = {"name": "名簿.csv", "mimeType": "text/csv", "buffer": ROSTER}
    desk.get_by_label("Roster file").set_input_files(roster)
    button(desk, "Preview the roster").click()
    button(desk, "Import 2 trainees").click()
    expect(link(desk, "Activation sheet")).to_be_visible()


def hand_over(desk, second, assessor):
    open_tab(desk, "Team")
    for field, person in [("#new-assessor", assessor), ("#new-lead", second)]:
        desk.locator(field).select_option(str(person.pk))
        desk.locator(f"{field} + button").click()
        expect(desk.locator(f"#assessor-{assessor.pk}, #hand-over-and-leave")).to_be_visible()
    button(desk, "Hand over and leave").click()
    expect(desk.locator("h1")).to_have_text("Dealer school")


def sign_off(floor):
    floor.goto("/school/")
    floor.get_by_role("link", name=DEALER).tap()
    button(floor, "Mark the rest as met").tap()
    floor.get_by_label("Passed", exact=True).check()
    button(floor, "Record the test").tap()
    expect(floor.locator(".messages")).to_contain_text("is recorded")


def certify(desk):
    follow(desk, "has no certificate")
    desk.locator("[name=reason]").fill("Has dealt here for years")
    button(desk, "Issue the certificate").click()
    expect(desk.locator(".certificate")).to_contain_text(ASSESSOR)


def go_to_six_to_five(office, desk, rule_set):
    office.goto(f"/admin/rules/{rule_set.pk}/")
    office.get_by_label("Blackjack pays").fill("6:5")
    button(office, "Review and publish").click()
    button(office, "Publish").click()
    expect(office.locator(".messages, .messagelist")).to_contain_text("2")
    follow(desk, "newer rules")
    link(desk, "Preview the briefing").click()
    desk.locator("button[value=adopt]").click()
    expect(desk.locator("#briefed")).to_contain_text(DEALER)


def take_the_briefing(phone, user):
    phone.goto("/school/")
    phone.locator(".needs").get_by_role("link").tap()
    expect(phone.locator("main")).to_contain_text("6対5")
    phone.check("[name=acknowledge]")
    phone.locator("#take .primary").tap()
    phone.wait_for_url("**/questions/")
    briefing, page = user.briefings.get(), QuestionPage(phone, by_touch=True)
    for question in BriefingQuestion.objects.all():
        page.expect_question(question.pk)
        page.answer(worked(briefing, question).asked.posed.form, question.key)
    expect(phone.locator("#outcome h2")).to_have_text("修了")
    until_seen(phone)


def recheck(phone, client):
    """The first answer by touch, and the rest by the same address."""
    phone.goto("/school/")
    phone.locator(f'.ruled-rows a[href*="/{PAYOUTS}/?level"]').tap()
    expect(phone.locator("#question")).to_be_visible()
    waiting, page = Attempt.objects.filter(answered_at=None), QuestionPage(phone, by_touch=True)
    first = waiting.get()
    page.expect_question(first.pk)
    page.answer(Asked.of(first).posed.form, first.key, taught=taught_for(first))
    expect(phone.locator("#verdict.right")).to_be_visible()
    address = phone.locator("#answer-form").get_attribute("action")
    for _ in range(ANSWERS_TO_MEET - 1):
        asked = waiting.latest("pk")
        sent = sent_for(Asked.of(asked).posed.form, asked.key, taught_for(asked))
        client.post(address, {"attempt": asked.pk, **sent}, headers=HTMX)


def test_from_a_plan_to_a_briefed_and_rechecked_dealer(new_page, sign_in, instructor, admin):
    rule_set = create_rule_set("Harbour rules", HOUSES["classic"])
    second = User.objects.create_user("ito", display_name=SECOND, role=Role.INSTRUCTOR)
    assessor = User.objects.create_user("ross", display_name=ASSESSOR, role=Role.ASSESSOR)
    officer = User.objects.create_user("kay", display_name="Kay", role=Role.COMPLIANCE)
    first_desk, desk, office, audit = (
        new_page(user=each) for each in (instructor, second, admin, officer)
    )
    feed = Feed(office, new_page())

    start_the_intake(first_desk)
    expect(in_the_register(first_desk)).to_contain_text("Spring intake")
    assert feed.news("person_id") == [("enrolled", "007"), ("enrolled", "008")]
    expect(in_the_register(desk)).to_have_count(0)

    first_desk.goto("/school/")
    link(first_desk, "Spring intake").click()
    hand_over(first_desk, second, assessor)
    expect(in_the_register(desk)).to_contain_text("Spring intake")
    expect(in_the_register(first_desk)).to_have_count(0)

    enrolment = Enrolment.objects.get(user__username="007")
    answer(enrolment, PAYOUTS)
    sign_off(new_page(390, 780, user=assessor, touch=True))
    expect(in_the_register(desk)).to_contain_text("Table test: Passed")
    assert feed.news("person_name", "by") == [("table_test_passed", DEALER, ASSESSOR)]

    certify(desk)
    expect(in_the_register(desk)).to_contain_text("Valid")
    expect(in_the_register(desk)).to_contain_text("Harbour rules, version 1")
    assert feed.news("by", "rule_version") == [("certificate_issued", SECOND, 1)]

    go_to_six_to_five(office, desk, rule_set)
    expect(in_the_register(desk)).to_contain_text("Owes version 2")
    expect(in_the_register(desk)).to_contain_text("to recheck")

    User.objects.filter(pk=enrolment.user_id).update(language="ja")
    phone = new_page(390, 780, "ja", enrolment.user, touch=True)
    take_the_briefing(phone, enrolment.user)
    expect(in_the_register(desk)).to_contain_text("Briefed up to version 2")
    assert feed.news("person_id", "rule_version") == [("briefing_passed", "007", 2)]

    others = Assignment.objects.filter(recheck__isnull=False).exclude(skill=PAYOUTS)
    recheck(phone, sign_in(enrolment.user))
    [(event, title, version)] = feed.news("title", "rule_version")
    assert (event, title.partition(",")[0], version) == (
        "assignment_completed",
        "Blackjack payouts",
        2,
    )
    for assignment in others:
        answer(Enrolment.objects.get(pk=enrolment.pk), assignment.skill)
    assert len(feed.news()) == len(others)
    row = in_the_register(audit)
    expect(row).to_contain_text("Briefed up to version 2")
    expect(row).not_to_contain_text("to recheck")
    audit.goto(f"/school/classes/{enrolment.school_class_id}/?show=ready")
    expect(audit.locator("#heat tbody tr")).to_contain_text([DEALER])
