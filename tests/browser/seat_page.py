"""The dealer's screen, worked as a trainee would: by the presses that Guided teaches."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.intercepting import intercept
from trainer.shifts.controls import presses_for, target_of

_CODES = {
    "/": "Slash",
    ".": "Period",
    ",": "Comma",
    ";": "Semicolon",
    "[": "BracketLeft",
    "]": "BracketRight",
    "↑": "ArrowUp",
    "↓": "ArrowDown",
    "→": "ArrowRight",
}


@contextmanager
def stalling(page, path):
    """Requests to that path get no reply. The page must expect ERR_FAILED."""
    stalled, is_over = [], False
    intercept(
        page, re.compile(path), lambda route: route.fallback() if is_over else stalled.append(route)
    )
    yield
    is_over = True
    for route in stalled:
        route.abort()


class SeatPage:
    def __init__(self, page, house):
        self.page, self.house, self._held_key = page, house, None
        self.advice, self.held = page.locator("#seat-advice"), page.locator("#seat-held")
        self.shoe, self.tray = page.locator(".shoe"), page.locator(".chip-tray")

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
                self.tap(self.target(move.place, target_of(move)))

    def tap(self, target):
        self.page.touchscreen.tap(*self.middle_of(target))

    def drag(self, *stops):
        """By touch if the page has it, or else by mouse, straight from one stop to the next.

        A stop is a point or an element.
        """
        page = self.page
        points = (
            stop if isinstance(stop, tuple | list) else self.centre_of(stop) for stop in stops
        )
        if not page.evaluate("navigator.maxTouchPoints"):
            page.mouse.move(*next(points))
            page.mouse.down()
            for point in points:
                page.mouse.move(*point)
            page.mouse.up()
            return
        screen = page.context.new_cdp_session(page)
        for number, (x, y) in enumerate(points):
            kind = "touchMove" if number else "touchStart"
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def centre_of(self, element):
        box = element.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def middle_of(self, target):
        """Once a tap there would no longer be the second half of a double tap."""
        x, y, side, is_on_top = target.evaluate(
            """async element => {
                // The felt may have just made room for advice.
                for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
                const { left, top, width, height } = element.getBoundingClientRect();
                const [x, y] = [left + width / 2, top + height / 2];
                const onTop = () => document.elementFromPoint(x, y);
                while (onTop()?.closest("[data-unseen]")) await new Promise(requestAnimationFrame);
                const isOnTop = element.contains(onTop());
                return [x, y, Math.min(width, height), isOnTop];
            }"""
        )
        assert side >= 43.9, (target, side)
        assert is_on_top, target
        return x, y

    def assert_fits_the_screen(self):
        """Every control of the dock is whole on a page that does not scroll."""
        assert self.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        for part in ("#seat-dock", ".seat-tools", ".shoe"):
            expect(self.page.locator(part)).to_be_in_viewport(ratio=0.999)
