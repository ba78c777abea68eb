"""The real settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["CUTCARD_DATA"] = tempfile.mkdtemp(prefix="cutcard-test-")
os.environ.pop("CUTCARD_DEBUG", None)
atexit.register(shutil.rmtree, os.environ["CUTCARD_DATA"], ignore_errors=True)

from casino.settings import *  # noqa: E402, F403
from casino.settings import DATA_FOLDER, DATABASES  # noqa: E402

# A file, because threads and uvicorn must see the same database, with its real locking.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
