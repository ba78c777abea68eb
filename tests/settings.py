"""The real settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path
from uuid import uuid4

os.environ["CUTCARD_DATA"] = tempfile.mkdtemp(prefix="cutcard-test-")
# Not the machine's. The processes that tests start inherit it.
os.environ["CUTCARD_TIME_ZONE"] = "UTC"
os.environ.pop("CUTCARD_DEBUG", None)
# Where `make voice` puts it. Only a test that takes the `voice` fixture finds it installed.
FETCHED_VOICE_MODEL = Path(sys.prefix) / "voice-model"
os.environ.pop("CUTCARD_VOICE_MODEL", None)
atexit.register(shutil.rmtree, os.environ["CUTCARD_DATA"], ignore_errors=True)

from casino.settings import *  # noqa: E402, F403
from casino.settings import CHANNEL_LAYERS, DATA_FOLDER, DATABASES  # noqa: E402

# Runs and their workers may share one PostgreSQL and one Redis.
_own_name = f"cutcard_test_{uuid4().hex[:12]}"
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads and uvicorn must see the same database, with its real locking.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["TEST"] = {"NAME": _own_name}
if "prefix" in CHANNEL_LAYERS["default"].get("CONFIG", {}):
    CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] = f"{_own_name}."
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Tests play far faster than a person may.
MOVES_PER_SECOND = 1_000_000
