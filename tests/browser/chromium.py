"""Which Chromium the tests drive, and how it is started."""

import shutil

# The headless shell opens a page in half the time.
BROWSER_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
# The pages load nothing from another host, and Chromium itself has no need to either.
CHROMIUM_FLAGS = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
