import random

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.trainer.school.teaching.manual.lessons import image_file
from trainer.models import Lesson
from trainer.school.classes.founding import found_class
from trainer.school.models import Enrolment

TITLE = "チップ（心付け）の受け取り方と、シフト交代のときの手順"
TEXT = """# 受け取るとき
　必ず**「ありがとうございます」**と言い、両手を見せます。
そのあとボックスに入れます。

1.　チップを2回タップする
2.　フロアに声をかける

> ポケットには**入れません。**例外はありません。

| 場面 | すること | 呼ぶ人 | 記録 | 上限 |
| --- | --- | --- | --- | --: |
| ベットとして置かれたとき | 通常どおり精算する | フロア | 不要 | 100 |"""


def a_file(name, content):
    return {"name": name, "mimeType": "image/jpeg", "buffer": content}


@pytest.mark.slow
def test_a_lesson_with_a_photo_is_written_and_read_on_phones(new_page, instructor, alice, rule_set):
    school_class = found_class("春の新人クラス", instructor, rule_set, on_a_copy=False)
    Enrolment.objects.create(school_class=school_class, user=alice)
    for each in (instructor, alice):
        each.language = "ja"
        each.save()
    page = new_page(390, 844, language="ja", user=instructor, expected_error="ERR_FAILED")
    page.goto(f"/school/classes/{school_class.pk}/teach/")
    page.get_by_role("link", name="レッスンを作成").click()
    version, text = page.locator(".lesson-version").first, page.locator("[name=ja-text]")
    text.fill(TEXT)
    expect(version.locator(".manual-text strong").first).to_have_text("「ありがとうございます」")

    # Noise, so that it is larger than any other request may be.
    noise = Image.frombytes("RGB", (2000, 1500), random.Random(1).randbytes(9_000_000))
    photo = image_file(noise, "JPEG", quality=100, subsampling=0)
    assert len(photo) > 8 * 1024 * 1024
    chosen = [a_file("memo.jpg", b"not a picture"), a_file("IMG_1.jpg", photo)]
    version.locator("[type=file]").set_input_files(chosen)
    expect(version.locator(".manual-text img")).to_have_js_property(
        "naturalWidth", 1600, timeout=30_000
    )
    expect(version.locator(".picture-fault")).to_contain_text("memo.jpg: ファイルが壊れて")
    typed = text.input_value()
    assert typed.startswith(TEXT)

    page.reload()
    expect(page.locator("#restored")).to_be_visible()
    page.get_by_role("button", name="レッスンを保存").click()
    expect(page.locator("[name=ja-title]")).to_have_attribute("aria-invalid", "true")
    expect(text).to_have_value(typed)
    assert_accessible(page)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.fill("[name=ja-title]", TITLE)
    page.route("**/manual/new/", lose_the_reply, times=1)
    page.get_by_role("button", name="レッスンを保存").click()
    expect(page.locator("#no-reply")).to_be_visible()
    page.get_by_role("button", name="レッスンを保存").click()
    expect(page.get_by_role("heading", name=TITLE)).to_be_visible()
    lesson = Lesson.objects.get()

    page.get_by_role("link", name="問題を作成").click()
    for part, words in {"text": "どこへ？", "right": "箱", "wrong-1": "懐", "why": "規則"}.items():
        page.fill(f"[name=ja-{part}]", words)
    page.get_by_role("button", name="問題を保存", exact=True).click()
    expect(page.locator(".own-question")).to_contain_text("どこへ？")
    assert_accessible(page)

    reader = new_page(390, 844, language="ja", user=alice)
    reader.goto(f"/trainer/{rule_set.pk}/{lesson.skill_name}/lesson/")
    expect(reader.locator(".manual-text img")).to_have_js_property("naturalWidth", 1600)
    assert reader.evaluate("document.documentElement.scrollWidth") == 390
    assert_accessible(reader)
    reader.locator(".go-on a").click()
    expect(reader.get_by_text("どこへ？")).to_be_visible()
