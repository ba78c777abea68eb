"""A drill or an exam as a trainee works it, by touch or by keys."""

from playwright.sync_api import expect

from tests.trainer.replies import in_chips
from trainer.drills.answers import EachOf, HandTotal, InOrder, Money, OneOf, SomeOf

PLACE_KEYS = [*(f"Digit{digit}" for digit in "1234567890"), "KeyQ", "KeyW"]


def until_seen(page):
    """A new turn ignores taps and keys for a moment."""
    expect(page.locator("#turn:not([data-unseen])")).to_be_visible()


class QuestionPage:
    def __init__(self, page, by_touch):
        self.page, self.by_touch = page, by_touch

    def expect_question(self, number):
        expect(self.page.locator('[name="attempt"]')).to_have_value(str(number))
        until_seen(self.page)

    def press(self, control, key):
        if self.by_touch:
            control.tap()
        else:
            self.page.keyboard.press(key)

    def answer(self, form, value, prefers_chips=False):
        match form:
            case Money() | HandTotal():
                self._give_amount(form, value, prefers_chips)
            case OneOf():
                return self._choose(form, value)
            case SomeOf() | InOrder():
                for each in value:
                    self._choose(form, each)
            case EachOf():
                for place, each in enumerate(value):
                    self._choose(form, each, f".item >> nth={place}")
        return self.press(self.page.locator(".check:visible"), "Enter")

    def _choose(self, form, value, within="#answer-form"):
        place = [option.value for option in form.options].index(value)
        self.press(self.page.locator(within).locator(".option").nth(place), PLACE_KEYS[place])

    def _give_amount(self, form, value, prefers_chips):
        page = self.page
        if page.locator("#other-way").count() and prefers_chips != page.is_visible(".in-chips"):
            self.press(page.locator("#other-way"), "t")
        if not page.is_visible(".in-chips"):
            for sign in value:
                self.press(page.locator(f'[data-types="{sign}"]'), sign)
            return
        tray = page.locator(".tray > div")
        names = tray.locator("input").evaluate_all("all => all.map((field) => field.name)")
        for name, (count,) in in_chips(form, value).items():
            place = names.index(name)
            for _ in range(int(count)):
                self.press(tray.nth(place).locator('[data-adds="1"]'), PLACE_KEYS[place])
