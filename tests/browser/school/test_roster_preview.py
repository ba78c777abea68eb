import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.intercepting import intercept
from trainer.school.classes.founding import found_class


def upload(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator("[type=file]").set_input_files(file)
    page.locator("form:has([type=file]) button").click()


@pytest.mark.sample(1)
@pytest.mark.parametrize(("width", "language"), [(360, "ja"), (1280, "en")])
def test_columns_and_encoding_are_chosen_for_a_file_with_no_header(
    new_page, instructor, make_rule_set, width, language
):
    school_class = found_class("Spring", instructor, make_rule_set("Rules"), on_a_copy=False)
    instructor.language = language
    instructor.save()
    # A second choice calls off the request for the first.
    page = new_page(
        width, 800, language, instructor, expected_error="htmx:(afterRequest|sendAbort)"
    )
    page.goto(reverse("school:people", args=[school_class.pk]))
    upload(
        page,
        "名簿.csv",
        "10,阿部 花子,アベ ハナコ,営業\n02,中村 一郎,ナカムラ イチロウ,経理".encode("cp932"),
    )
    expect(page.locator("#sheet-encoding")).to_have_value("cp932")
    expect(page.locator("#values-1 bdi")).to_have_text(["阿部 花子", "中村 一郎"])
    page.locator("#column-1").select_option("name")
    expect(page.locator(".roster-preview td:last-child")).to_have_text(["阿部花子", "中村一郎"])
    page.locator("#column-0").focus()
    page.locator("#column-0").select_option("id")
    page.locator("#column-2").select_option("reading")
    expect(page.locator(".roster-preview")).to_contain_text("アベ ハナコ")
    expect(page.locator(".roster-preview td:last-child")).to_have_text(["10", "02"])
    expect(page.locator("#column-0")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.locator("#roster-import").click()
    expect(page.locator(".roster-members a > bdi")).to_have_text(["阿部 花子", "中村 一郎"])


def test_a_choice_that_gets_no_reply_is_reported_and_can_be_sent_again(
    new_page, instructor, make_rule_set
):
    school_class = found_class("Spring", instructor, make_rule_set("Rules"), on_a_copy=False)
    page = new_page(user=instructor, expected_error="htmx:(afterRequest|sendError)|ERR_FAILED")
    page.goto(reverse("school:people", args=[school_class.pk]))
    upload(page, "list.csv", b"Name,Locker\nAnn,7")
    expect(page.locator("#roster-import")).to_be_enabled()
    expect(page.locator("#sheet-not-updated")).to_be_hidden()
    intercept(page, "**/roster/", lambda route: route.abort(), times=1)
    page.locator("#column-1").select_option("id")
    expect(page.locator("#sheet-not-updated")).to_be_visible()
    expect(page.locator("#roster-import")).to_be_disabled()
    page.locator("#sheet-update").click()
    expect(page.locator(".roster-preview td:last-child")).to_have_text(["7"])
    expect(page.locator("#sheet-not-updated")).to_be_hidden()


def test_a_spelling_is_chosen_and_outlasts_a_change_of_language(
    new_page, instructor, make_rule_set
):
    school_class = found_class("Spring", instructor, make_rule_set("Rules"), on_a_copy=False)
    page = new_page(390, 800, user=instructor)
    page.goto(reverse("school:people", args=[school_class.pk]))
    upload(page, "list.csv", "Name,ID\nAna Babić,7".encode("cp1250"))
    right = page.get_by_role("button", name="Babić")
    expect(right).to_be_visible()
    expect(page.locator("#roster-import")).to_have_count(0)
    page.wait_for_load_state()
    right.click()
    expect(page.locator("#roster-import")).to_be_enabled()
    page.locator("[name=language]").click()
    page.get_by_role("button", name="1人を取り込む").click()
    expect(page.locator(".roster-members a > bdi")).to_have_text(["Ana Babić"])


@pytest.mark.slow
def test_a_rules_file_is_read_again_in_another_encoding(new_page, admin):
    page = new_page(390, 800, user=admin)
    page.goto(reverse("houserules:import"))
    upload(page, "rules.toml", 'currency = "£"\ndecks = "2"'.encode("cp1252"))
    page.get_by_label("Encoding").select_option("utf-8")
    page.get_by_role("button", name="Read the file again").click()
    expect(page.get_by_role("alert").first).to_contain_text("not UTF-8 text")
    page.get_by_label("Encoding").select_option("cp1252")
    page.get_by_role("button", name="Read the file again").click()
    expect(page.locator("[name=currency]")).to_have_value("£")
