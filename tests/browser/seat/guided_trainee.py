"""A trainee on a phone who knows nothing but what Guided shows."""

from playwright.sync_api import expect

from tests.browser.microphone import heard
from trainer.seat.move_words import spoken
from trainer.seat.moves import SEAT_CALLS

_COUNT_TOUCHES = """addEventListener("pointerdown", () => {
    sessionStorage.touches = Number(sessionStorage.touches ?? 0) + 1;
}, { capture: true })"""
_SHOWN = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const shown = (selector) =>
        [...document.querySelectorAll(`#seat-advice ${selector}`)].filter((e) => e.offsetParent);
    const trail = document.getElementById("seat-trail");
    const { left, top } = trail.getBoundingClientRect();
    const dots = [...trail.querySelector("polyline").points].map(({ x, y }) => [left + x, top + y]);
    return {
        words: shown(".seat-say q")[0]?.textContent,
        dots: shown(".seat-gesture").length ? dots : null,
        presses: shown("[data-press]").map(({ dataset }) => dataset.press),
    };
}"""


def count_touches(page):
    """Before the page is opened. Gives the function that reads the count."""
    page.add_init_script(_COUNT_TOUCHES)
    return lambda: int(page.evaluate("sessionStorage.touches"))


def answer_to(house, words):
    """What the server hears in words that are said clearly."""
    calls = {spoken(house, name).english: name for name in SEAT_CALLS} | {"Shuffle": "shuffle"}
    if words in calls:
        return heard(words, call=calls[words])
    total = words.lower().replace(" or ", "/")
    return heard(total, total=total, amounts=[total] if total.isdigit() else [])


def follow_the_advice(seat, say=None):
    """Once. Returns how: "words", "dots" or "presses"."""
    shown = seat.page.evaluate(_SHOWN)
    if shown["words"]:
        say(shown["words"])
        return "words"
    if shown["dots"]:
        seat.drag(*shown["dots"])
        return "dots"
    assert shown["presses"]
    for does, _, value in (press.partition(":") for press in shown["presses"]):
        lit = seat.page.locator("#seat-felt [aria-current]")
        seat.tap(lit if does == "place" else seat.control(does, value))
    return "presses"


def deal_to_the_end(seat, say=None):
    page = seat.page
    # The debrief would open while the last words are still being listened to.
    page.evaluate("navigation.addEventListener('navigate', window.stay = e => e.preventDefault())")
    page.evaluate("seat.addEventListener('seat:frame', e => window.goTo ||= e.detail.goTo)")
    while not page.evaluate("window.goTo"):
        before = page.locator("#seat").get_attribute("data-sequence")
        follow_the_advice(seat, say)
        expect(page.locator("#seat")).not_to_have_attribute("data-sequence", before)
        seat.settle()
    page.evaluate("navigation.removeEventListener('navigate', stay)")
