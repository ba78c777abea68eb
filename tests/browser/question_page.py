"""A drill or an exam as a trainee works it, by touch or by keys."""

from playwright.sync_api import expect

from tests.browser.table_page import centre_of
from tests.trainer.replies import in_chips
from trainer.drills.answers import EachOf, HandTotal, InOrder, Money, OneOf, SomeOf

PLACE_KEYS = [*(f"Digit{digit}" for digit in "1234567890"), "KeyQ", "KeyW"]
NO_REPLY = "There is no reply yet"
DROPPED = "ERR_FAILED|ERR_INTERNET_DISCONNECTED|503"
BETWEEN_TAPS = 250
GIVE_UP_MILLISECONDS = 6000


def until_seen(page):
    """A new turn ignores taps and keys for a moment, and all of them until its scripts have run."""
    page.wait_for_load_state()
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

    def answer(self, form, value, prefers_chips=False, taught=None):
        match form:
            case Money() | HandTotal():
                self._give_amount(form, value, prefers_chips, taught)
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

    def _give_amount(self, form, value, prefers_chips, taught):
        page = self.page
        if page.locator("#other-way").count() and prefers_chips != page.is_visible(".in-chips"):
            self.press(page.locator("#other-way"), "t")
        if not page.is_visible(".in-chips"):
            for sign in value:
                self.press(page.locator(f'[data-types="{sign}"]'), sign)
            return
        tray = page.locator(".tray > div")
        names = tray.locator("input").evaluate_all("all => all.map((field) => field.name)")
        for name, (count,) in in_chips(form, value, taught).items():
            place = names.index(name)
            for _ in range(int(count)):
                self.press(tray.nth(place).locator('[data-adds="1"]'), PLACE_KEYS[place])


class Sheet:
    """Questions of one skill on a phone. The page's clock moves only when a test moves it."""

    def __init__(self, page, address, rows):
        self.page, self.address, self.rows = page, address, rows
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.goto(address)
        self.look()

    def look(self):
        self.page.clock.run_for(1000)
        until_seen(self.page)

    @property
    def answers(self):
        return list(self.rows.exclude(answered_at=None).order_by("pk").values_list("answer"))

    @property
    def key(self):
        return self.rows.filter(answered_at=None).earliest("pk").key

    def option(self, right=True):
        is_key = f'[value="{self.key}"]'
        return self.page.locator(f".option{is_key}" if right else f".option:not({is_key})").first

    def next_turn(self, act):
        shown = self.page.locator('[name="attempt"]')
        number = shown.input_value()
        act()
        expect(shown).not_to_have_value(number)

    def tap(self, control):
        """Whatever is at its place gets the touch, as with a finger."""
        self.page.touchscreen.tap(*centre_of(control))

    def expect_only(self, *answers):
        self.look()
        expect(self.page.locator("#answer-form")).not_to_have_attribute("inert", "")
        expect(self.page.locator(".notice:visible")).to_have_count(0)
        expect(self.page.get_by_text("answered already")).to_have_count(0)
        assert self.answers == [(answer,) for answer in answers]
