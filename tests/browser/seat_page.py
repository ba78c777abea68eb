"""The dealer's screen, worked as a trainee would: by the presses that Guided teaches."""

from playwright.sync_api import expect

from trainer.seat.moves import HANDS, Verb
from trainer.shifts.controls import presses_for

_CODES = {
    "/": "Slash",
    ".": "Period",
    ",": "Comma",
    "[": "BracketLeft",
    "]": "BracketRight",
    "↑": "ArrowUp",
    "↓": "ArrowDown",
}
_ON_CARDS = (Verb.DEAL, Verb.ANNOUNCE, Verb.COLLECT, Verb.ASK_FOR_SIGNAL, Verb.REFUSE)


class SeatPage:
    def __init__(self, page, house):
        self.page, self.house, self._held_key = page, house, None
        self.advice, self.held = page.locator("#seat-advice"), page.locator("#seat-held")

    def open(self, url):
        self.page.goto(url)
        self.settle()
        return self

    def settle(self):
        """Waits until every move has been answered and drawn."""
        expect(self.page.locator("#seat[data-ready]:not([data-waiting])")).to_be_attached()
        self.release()

    def target(self, place, kind="hand"):
        return self.page.locator(f'#seat-felt [data-place="{place}"][data-target="{kind}"]')

    def control(self, does, value=""):
        return self.page.locator(f'[data-does="{does}"][data-value="{value}"]')

    def by_keys(self, *moves):
        """It waits for nothing. Its last key stays down until `settle` or `release`."""
        for move in moves:
            for key in "".join(control.key for control in presses_for(self.house, move)):
                code = _CODES.get(key) or ("Digit" if key.isdigit() else "Key") + key
                # The last key may leave the page, and an event sent after that has no timeout.
                self.release()
                self.page.keyboard.down(code)
                self._held_key = code

    def release(self):
        if self._held_key:
            self.page.keyboard.up(self._held_key)
            self._held_key = None

    def by_touch(self, *moves):
        """On a page made with `touch=True`. Each target must be 44 px, in sight and uncovered."""
        for move in moves:
            for control in presses_for(self.house, move):
                if control.does != "place":
                    self.tap(self.control(control.does, control.value))
                    continue
                self.settle()
                on_cards = move.verb in _ON_CARDS and move.place.part in (*HANDS, "hole")
                self.tap(self.target(move.place, "hand" if on_cards else "stake"))

    def tap(self, target):
        x, y, side, is_on_top = target.evaluate(
            """async element => {
                // The felt may have just made room for advice.
                for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
                const { left, top, width, height } = element.getBoundingClientRect();
                const [x, y] = [left + width / 2, top + height / 2];
                const isOnTop = element.contains(document.elementFromPoint(x, y));
                return [x, y, Math.min(width, height), isOnTop];
            }"""
        )
        assert side >= 43.9, (target, side)
        assert is_on_top, target
        self.page.touchscreen.tap(x, y)
