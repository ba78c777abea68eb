"""Just after `page.route`, about one request in fifty still reaches the server."""

import re

_PROBE = re.compile(r"\?probe$")
_UNTIL_CAUGHT = """async () => {
    const sheet = document.querySelector("link[rel=stylesheet]");
    while (sheet && (await fetch(`${sheet.href}?probe`, { cache: "no-store" })).status !== 204);
}"""


def intercept(page, url, handler, **options):
    """As `page.route`, but returns only once the page's requests are being caught."""
    page.route(url, handler, **options)
    page.route(_PROBE, lambda route: route.fulfill(status=204))
    page.evaluate(_UNTIL_CAUGHT)
    page.unroute(_PROBE)
