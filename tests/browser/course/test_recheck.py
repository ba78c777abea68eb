"""A class adopts rules that change a skill's answers."""

import pytest
from playwright.sync_api import expect

from tables.houserules.versions import save_version
from tests.fixtures import class_under, house_with
from tests.trainer.school.coursework import DRAWS, PAYOUTS, TOTALS, WORSE, answer
from tests.trainer.school.overview.classes import certify, enrol, sign_off

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("language", "recheck"), [("en", "Needs recheck"), ("ja", "要再確認")])
def test_adopting_asks_for_a_recheck(new_page, instructor, make_rule_set, language, recheck):
    rules = make_rule_set()
    school_class = class_under(rules, instructor)
    member = enrol(school_class, "h", "山田 花子")
    for skill in (PAYOUTS, TOTALS):
        answer(member, skill)
    sign_off(member)
    certify(member)
    type(instructor).objects.update(language=language)
    save_version(rules, house_with(**WORSE))

    page = new_page(390, 800, language, user=instructor)
    page.goto(f"/school/classes/{school_class.pk}/settings/")
    expect(page.locator(".class-settings .notice.warning li")).to_have_count(5)
    page.locator("button[value=adopt]").click()
    page.goto(f"/school/classes/{school_class.pk}/")
    expect(page.locator("#heat td.recheck")).to_have_count(1)
    briefing = {"en": "Briefing to pass", "ja": "講習が未修了"}[language]
    expect(page.locator("#heat .who .state")).to_have_text([recheck, briefing])

    page = new_page(390, 800, language, user=member.user)
    page.goto(f"/trainer/{rules.pk}/")
    expect(page.locator(".stage.recheck")).to_have_text(recheck)
    page.locator(".next-step .primary").click()
    # The first of the rechecks that the adoption assigned.
    page.wait_for_url(f"**/{DRAWS}/?level=*")
