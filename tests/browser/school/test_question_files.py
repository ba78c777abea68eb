import pytest
from playwright.sync_api import expect

from trainer.models import HouseQuestion
from trainer.school.classes.founding import found_class
from trainer.school.teaching.shelf import Shelf

QUIZ = (
    "問,A,B,C,正解,解説,試験専用,備考\n"
    "お客様からの心付けはどこに入れますか？,ポケット,ボックス,トレイ,２,全員で分けます。,,春\n"
    "ブラックジャックの配当率は？,1:1,6:5,3:2,3:2,賭け金の1.5倍です。,○,\n"
)


@pytest.mark.slow
@pytest.mark.parametrize(("width", "language"), [(390, "ja"), (1280, "en")])
def test_a_quiz_is_imported_into_a_lesson(new_page, instructor, make_rule_set, width, language):
    shelf = Shelf.of_class(found_class("春", instructor, make_rule_set("Rules"), on_a_copy=False))
    instructor.language = language
    instructor.save()
    page = new_page(width, 800, language, instructor)
    page.goto(shelf.url("new_lesson"))
    page.fill(f"[name={language}-title]", "Tips")
    page.fill(f"[name={language}-text]", "Box them.")
    page.locator("main form .button.primary").click()
    page.locator("a[href*='questions/import']").click()
    with page.expect_download() as sample:
        page.locator("a[download]").click()
    assert sample.value.suggested_filename == "cutcard-questions.xlsx"
    file = {"name": "小テスト.csv", "mimeType": "text/csv", "buffer": QUIZ.encode("cp932")}
    page.locator("[type=file]").set_input_files(file)
    page.locator("form:has([type=file]) button").click()
    expect(page.locator("[role=alert]:visible")).to_contain_text("Question")
    page.locator("#column-0").select_option("ja-text")
    expect(page.locator(".read-question .right")).to_contain_text(["ボックス", "3:2"])
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert not HouseQuestion.objects.exists()
    page.locator("[data-imports]").click()
    expect(page.locator(".lesson-and-questions .right")).to_contain_text(["ボックス", "3:2"])
