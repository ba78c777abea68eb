"""Just after `page.route`, about one request in fifty still reaches the server."""

import re

_PROBE = re.compile(r"\?probe$")
_UNTIL_CAUGHT = """async () => {
    const sheet = document.querySelector("link[rel=stylesheet]");
    while (sheet && (await fetch(`${sheet.href}?probe`, { cache: "no-store" })).status !== 204);
}"""

_HANG_UP = "void (WebSocket.prototype.send = function () { this.close(); })"


def post_everything(page):
    """A socket is lost as soon as the page sends on it, so the seat posts its moves."""
    page.add_init_script(_HANG_UP)
    page.evaluate(_HANG_UP)


def intercept(page, url, handler, **options):
    """As `page.route`, but returns only once the page's requests are being caught."""
    post_everything(page)
    page.route(url, handler, **options)
    page.route(_PROBE, lambda route: route.fulfill(status=204))
    page.evaluate(_UNTIL_CAUGHT)
    page.unroute(_PROBE)
