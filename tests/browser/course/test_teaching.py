import re

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from trainer.models import Target
from trainer.school.classes.founding import found_class

WORDS = {
    "en": ("Save the targets", "Save the question", "Make a worksheet"),
    "ja": ("目標を保存", "問題を保存", "ワークシートを作成"),
}


@pytest.mark.slow
@pytest.mark.parametrize("language", WORDS)
def test_an_instructor_works_on_a_phone(new_page, instructor, make_rule_set, language):
    save_targets, save_question, make_sheet = WORDS[language]
    school_class = found_class("春の新人クラス", instructor, make_rule_set(), on_a_copy=False)
    teach = f"/school/classes/{school_class.pk}/teach/"
    instructor.language = language
    instructor.save()
    page = new_page(390, 844, language=language, user=instructor)

    page.goto(f"{teach}targets/")
    page.fill("[name=calls-percent]", "120")
    page.get_by_role("button", name=save_targets).click()
    expect(page.locator("[name=calls-percent]")).to_be_focused()
    expect(page.locator(".fault")).to_be_in_viewport()
    assert_accessible(page)
    page.fill("[name=calls-percent]", "９５")
    page.keyboard.press("Enter")
    expect(page.locator(".notice.success")).to_be_visible()
    assert Target.objects.get().percent == 95

    page.goto(f"{teach}questions/new/")
    for part in ("text", "right", "wrong-1", "why"):
        page.fill(f"[name={language}-{part}]", f"<b>{part}</b>" + "W" * 120)
    page.get_by_role("button", name=save_question, exact=True).click()
    expect(page.locator(".own-question h2")).to_contain_text("<b>text</b>")
    assert_accessible(page)

    page.goto(f"{teach}worksheet/")
    page.select_option("[name=skill]", "house-questions")
    page.check("[name=workings]")
    page.get_by_role("button", name=make_sheet).click()
    expect(page.locator("#answer-key")).to_contain_text("<b>right</b>")
    assert_accessible(page)


@pytest.mark.slow
def test_two_screens_on_one_question_lose_neither_edit(new_page, instructor, admin, make_rule_set):
    school_class = found_class("Spring", instructor, make_rule_set(), on_a_copy=False)
    mine, theirs = new_page(390, 844, user=instructor), new_page(user=admin)
    mine.goto(f"/trainer/{school_class.rule_set_id}/teach/questions/")
    expect(mine.get_by_text("Only admins change")).to_be_visible()
    assert_accessible(mine)
    mine.get_by_role("link", name="Spring").click()
    mine.get_by_role("link", name="Write a question").click()
    for part in ("text", "right", "wrong-1", "why"):
        mine.fill(f"[name=en-{part}]", f"The {part}")
    mine.get_by_label("For exams only").check()
    mine.get_by_role("button", name="Save the question").click()
    mine.get_by_role("link", name="Edit").click()
    theirs.goto(mine.url)
    for page, part, text in ((theirs, "right", "Their key"), (mine, "why", "Two\nlines")):
        page.fill(f"[name=en-{part}]", text)
        page.get_by_role("button", name="Save the question").click()
        page.wait_for_load_state()
    expect(mine.locator("[name=en-right]")).to_have_value("Their key")
    expect(mine.locator(".field-errors")).to_have_count(1)
    assert_accessible(mine)
    mine.get_by_role("button", name="Save the question").click()
    expect(mine.locator(".own-question")).to_contain_text(re.compile("Their key.*Two.*exams", re.S))


def test_a_sheet_prints_alone_with_its_key_on_a_new_page(new_page, instructor, make_rule_set):
    page = new_page(user=instructor)
    page.goto(f"/trainer/{make_rule_set().pk}/teach/worksheet/?skill=blackjack-payout&count=2")
    page.emulate_media(media="print")
    expect(page.locator("#questions chip-stack svg").first).to_be_visible()
    for part in (".site-header", ".teaching-nav", ".sheet-choices"):
        expect(page.locator(part)).to_be_hidden()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 2


def test_several_tables_of_results_print_to_a_page(new_page, instructor, make_rule_set):
    page = new_page(user=instructor)
    choices = "skill=table-results&count=6&seed=1&workings=on"
    page.goto(f"/trainer/{make_rule_set().pk}/teach/worksheet/?{choices}")
    expect(page.locator("#answer-key .worked")).to_have_count(6)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 4
