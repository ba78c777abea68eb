"""Playing at a table through its page."""

import json

from playwright.sync_api import expect

from tests.waiting import until


def set_speed(page, speed):
    stored = json.dumps(json.dumps({"speed": speed}))
    page.add_init_script(f"localStorage.setItem('cutcard.table', {stored})")


def visit_table(page, table, *spots, speed="instant"):
    set_speed(page, speed)
    page.goto(table.get_absolute_url())
    for spot in spots:
        page.locator(f"#sit-{spot}").click()
        expect(page.locator(f'.spot.mine[data-spot="{spot}"]')).to_be_visible()
    return page


def press(page, button_id):
    """Click a control once the table is ready for it, and wait for the server's answer."""
    button = page.locator(f".dock:not(.busy, [data-unseen]) #{button_id}")
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        button.click()
    version = answer.value.text().split("data-version=")[1].split()[0]
    until(lambda: int(page.locator("#state").get_attribute("data-version")) >= int(version), page)


def bet(page, *chips):
    for chip in chips:
        page.locator(f'.dock:not(.busy, [data-unseen]) [data-chip="{round(chip * 100)}"]').click()
    press(page, "place")


def cards_at(page, spot):
    return page.locator(f'.spot[data-spot="{spot}"] .card:visible')


def balance(page):
    return page.locator("#balance b")


def phone_at(new_page, user, table, *spots, **options):
    return visit_table(new_page(390, 750, user=user, touch=True, **options), table, *spots)


def ready(page, selector):
    """The control, once it has been on screen for long enough to be pressed."""
    control = page.locator(f".stage:not(:has([data-unseen], .busy)) {selector}")
    expect(control).to_be_visible()
    return control


def centre_of(control):
    """Brought on screen first: a tap at a point scrolls nothing, and would miss in silence."""
    return control.evaluate(
        """element => {
            element.scrollIntoView({ block: "nearest", behavior: "instant" });
            const { left, top, width, height } = element.getBoundingClientRect();
            return [left + width / 2, top + height / 2];
        }"""
    )


def moves_sent_by(page):
    """A list that grows by the last part of each POST's path."""
    sent = []
    page.on("request", lambda r: r.method == "POST" and sent.append(r.url.split("/")[-2]))
    return sent
