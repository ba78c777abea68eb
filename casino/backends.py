"""The database and the channel layer."""

from pathlib import Path
from typing import Any


def database(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "cutcard.sqlite3",
        "OPTIONS": {
            # A transaction that reads and then writes would fail as locked instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL: a move that was acknowledged survives a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def channel_layer() -> dict[str, Any]:
    return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
