"""One way to work a page in either browser. Elements are named by CSS selectors."""

from functools import partial

from marionette_driver import errors as marionette
from selenium.common import exceptions as selenium
from selenium.webdriver.support.wait import WebDriverWait

from tests.accounts import PASSWORD
from tests.processes import PATIENCE

# The page was being redrawn or replaced, and nothing was pressed.
_PASSING = (
    marionette.ElementClickInterceptedException,
    marionette.ElementNotInteractableException,
    marionette.JavascriptException,
    marionette.StaleElementException,
    selenium.ElementClickInterceptedException,
    selenium.ElementNotInteractableException,
    selenium.JavascriptException,
    selenium.StaleElementReferenceException,
)
_SHOWN = """
    const shown = document.readyState !== "complete" ? [] : [
        ...document.querySelectorAll(arguments[0])
    ].filter((element) => element.getClientRects().length);
"""
_READY_FOR_A_PRESS = """
    const [element] = shown;
    if (!element || element.matches(":disabled") || element.closest("[data-unseen]")) return null;
    // The middle of the screen is clear of anything that sticks to an edge.
    element.scrollIntoView({ block: "center", inline: "nearest" });
    const { left, top, width, height } = element.getBoundingClientRect();
    const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
    return element.contains(onTop) ? element : null;
"""
_VALUES = "return arguments[0].map((name) => document.querySelector(`[name=${name}]`).value)"


def _type_anew(text, element):
    element.clear()
    element.send_keys(text)


class Tab:
    def __init__(self, driver, server):
        self._driver, self._server = driver, server

    def run(self, script, *arguments):
        if hasattr(self._driver, "navigate"):
            return self._driver.execute_script(script, arguments, sandbox=None)
        return self._driver.execute_script(script, *arguments)

    def go_to(self, path):
        navigate = getattr(self._driver, "navigate", None) or self._driver.get
        navigate(self._server + path)

    def until(self, condition, failure):
        wait = WebDriverWait(self, PATIENCE, poll_frequency=0.05, ignored_exceptions=_PASSING)
        try:
            return wait.until(lambda _: condition())
        except selenium.TimeoutException:
            page = self.run("return `${location}\\n${document.body.innerText}`")
            raise AssertionError(f"{failure}, at {page}") from None

    def texts(self, selector):
        return self.run(_SHOWN + "return shown.map((each) => each.textContent.trim())", selector)

    def see(self, selector, *texts):
        """Wait until it is shown, and with `texts`, until those are all that it matches."""

        def is_there():
            found = self.texts(selector)
            return found == list(texts) if texts else found

        self.until(is_there, f"{selector} never showed {texts or ''}")

    def press(self, selector):
        self._use(selector, lambda element: element.click())

    def fill_in(self, **fields):
        """By name. Now and then the keys do not all arrive, so they are typed until they have."""

        def are_typed():
            for name, text in fields.items():
                self._use(f"[name={name}]", partial(_type_anew, text))
            return self.run(_VALUES, list(fields)) == list(fields.values())

        self.until(are_typed, "The fields never held what was typed")

    def _use(self, selector, act):
        def has_acted():
            if element := self.run(_SHOWN + _READY_FOR_A_PRESS, selector):
                act(element)
            return element

        self.until(has_acted, f"{selector} was never shown, enabled and uncovered")

    def assert_fits(self):
        assert self.run("return document.documentElement.scrollWidth <= innerWidth")


def sign_in_as(tab, user, path):
    tab.go_to(f"/accounts/login/?next={path}")
    tab.fill_in(username=user.username, password=PASSWORD)
    tab.press("main form .primary")
