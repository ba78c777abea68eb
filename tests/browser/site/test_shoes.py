import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.tables.shoes.dealing import deal_out


def assert_accessible_at_both_sizes(page):
    for width, height in [(1440, 900), (390, 844)]:
        page.set_viewport_size({"width": width, "height": height})
        assert_accessible(page)


@pytest.mark.slow
def test_a_player_downloads_a_record_and_checks_it(new_page, make_table, alice, tmp_path):
    table = make_table(decks=1, penetration=15)
    shoe = deal_out(table, alice)
    page = new_page(user=alice)
    page.goto(reverse("tables:shoe", args=[table.shoe_id]))
    expect(page.locator(".digests code")).to_have_text(table.shoe.seed_hash)
    assert_accessible_at_both_sizes(page)

    page.get_by_role("link", name="All shoes of this table").click()
    expect(page.locator("h1")).to_have_text("Shoes")
    assert_accessible_at_both_sizes(page)
    page.get_by_role("link", name=str(shoe), exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    download.value.save_as(tmp_path / "record.json")
    assert_accessible_at_both_sizes(page)

    page.get_by_label("The hash that you noted").fill(shoe.seed_hash)
    page.get_by_role("button", name="Check it against your hash").click()
    expect(page.locator(".notice h2")).to_have_text("The record matches the hash that you noted.")

    page.get_by_role("link", name="How to check a shuffle").click()
    page.get_by_label("Shoe record").set_input_files(tmp_path / "record.json")
    page.get_by_label("The hash that you noted").fill(shoe.seed_hash)
    assert_accessible_at_both_sizes(page)
    page.keyboard.press("Enter")
    expect(page.locator(".notice h2")).to_have_text("The record matches the hash that you noted.")
    expect(page.locator(".shoe-row .card")).to_have_count(52)
    assert_accessible_at_both_sizes(page)
