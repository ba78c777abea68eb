"""A manager schedules and adopts 6:5, and a dealer is briefed on a phone with a bad line."""

import pytest
from playwright.sync_api import expect

from tests.browser.intercepting import intercept
from tests.browser.question_page import DROPPED, QuestionPage, until_seen
from tests.trainer.replies import near_misses
from tests.trainer.school.briefings.dealers import SIX_TO_FIVE, publish
from tests.trainer.school.coursework import PAYOUTS, answer, day
from tests.trainer.school.overview.classes import enrol
from trainer.school.briefings.shown import worked
from trainer.school.models import Briefing, BriefingQuestion

pytestmark = pytest.mark.slow


def test_a_dealer_is_briefed_though_a_reply_is_lost(new_page, instructor, make_class):
    school_class = make_class()
    member = enrol(school_class, "h", "山田 花子")
    answer(member, PAYOUTS)
    publish(school_class, **SIX_TO_FIVE)
    desk = new_page(user=instructor)
    desk.goto(f"/school/classes/{school_class.pk}/settings/")
    desk.get_by_role("link", name="Preview the briefing").click()
    desk.fill("[name=day]", str(day(3)))
    desk.press("[name=day]", "Enter")
    expect(desk.locator("#briefed")).to_contain_text("The rules begin on")
    desk.get_by_role("link", name="Preview or move it").click()
    desk.locator("button[value=adopt]").click()
    expect(desk.locator("#briefed")).to_contain_text("Due from")

    phone = new_page(390, 780, user=member.user, touch=True, expected_error=DROPPED)
    phone.goto("/school/")
    phone.get_by_role("link", name="Read the briefing").tap()
    phone.check("[name=acknowledge]")
    phone.locator("#take .primary").tap()
    phone.wait_for_url("**/questions/")
    lost = []

    def lose_the_first_reply(route):
        if lost or route.request.method != "POST":
            return route.continue_()
        lost.append(route.fetch())
        return route.abort()

    intercept(phone, "**/questions/", lose_the_first_reply)
    briefing, page = Briefing.objects.get(), QuestionPage(phone, by_touch=True)
    for question in BriefingQuestion.objects.all():
        page.expect_question(question.pk)
        form, is_missed = worked(briefing, question).asked.posed.form, question.number == 2
        page.answer(form, near_misses(form, question.key)[0] if is_missed else question.key)
        if is_missed:
            expect(phone.locator("#missed .working")).to_be_visible()
            until_seen(phone)
            phone.locator("#go-on").tap()
            phone.reload()
    expect(phone.locator("#outcome h2")).to_have_text("Passed")
    attempt = briefing.attempts.get()
    assert lost and attempt.right == attempt.total - 1
    until_seen(phone)
    phone.locator("#outcome").get_by_role("link", name="Practise").tap()
    phone.wait_for_url(f"**/{PAYOUTS}/?level=*")
    desk.reload()
    expect(desk.get_by_text("Everyone has passed.")).to_be_visible()
