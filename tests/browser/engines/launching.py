"""Debian's WebKit and Firefox, each with a new profile and a page the size of a phone's."""

import os
import shutil
from contextlib import contextmanager

import pytest
from marionette_driver.marionette import Marionette
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from xvfbwrapper import Xvfb

from tests.processes import PATIENCE

WIDTH, HEIGHT = 390, 750
# WebKit's window is never narrower than its toolbar, which this shrinks.
GTK_STYLE = "button, entry { min-width: 0; margin: 0; padding: 0; }"
# Marionette turns off updates and telemetry. With no names and no proxy, nothing else gets out.
FIREFOX_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0}


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"there is no {names[0]} on PATH")


def _fit(driver):
    """Size the window so that the page, without the toolbars, is WIDTH by HEIGHT."""
    driver.set_window_rect(width=WIDTH, height=HEIGHT)
    toolbars = driver.execute_script("return outerHeight - innerHeight")
    driver.set_window_rect(width=WIDTH, height=HEIGHT + toolbars)


@contextmanager
def webkit(folder):
    path = _program("WebKitWebDriver")
    _program("Xvfb")
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text(GTK_STYLE)
    environment = {
        **os.environ,
        "GDK_BACKEND": "x11",
        "XDG_CACHE_HOME": str(folder),
        "XDG_CONFIG_HOME": str(folder),
        "XDG_DATA_HOME": str(folder),
    }
    with Xvfb(1280, 1024, environ=environment, timeout=PATIENCE, nolisten="tcp"):
        # Given the driver's path, Selenium Manager is never run: it downloads and reports usage.
        service = WebKitGTKService(path, env=environment, log_output=str(folder / "webkit.log"))
        with WebKitGTK(WebKitGTKOptions(), service) as driver:
            _fit(driver)
            yield driver


@contextmanager
def firefox(folder):
    # Debian has no geckodriver for Selenium. Mozilla's own client has much the same methods.
    driver = Marionette(
        bin=_program("firefox-esr", "firefox"),
        app="fxdesktop",
        port=0,
        headless=True,
        prefs=FIREFOX_PREFERENCES,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        with driver.using_context(driver.CONTEXT_CHROME):
            driver.execute_script("document.documentElement.style.minWidth = 0")
        _fit(driver)
        yield driver
    finally:
        driver.cleanup()
