"""The subcommands of `cutcard`, one to a module.

Each has `add_arguments(parser)` and `run(args) -> int`, and its docstring is its help. All are
imported on every run, so each imports whatever needs the settings inside `run`.
"""

import os

import django
from django.conf import settings
from django.utils import translation

from casino.resources import LANGUAGES, LOCALE_FOLDER


def setup_django() -> None:
    """Load the settings and the apps, with DEBUG off. This opens the data folder."""
    if not settings.configured:
        # Not setdefault: the shell may be set up for some other Django project.
        os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
        os.environ.pop("CUTCARD_DEBUG", None)
        django.setup()


def setup_translation(language: str) -> None:
    """Make gettext answer in the language, with no database and no data folder."""
    if not settings.configured:
        settings.configure(LANGUAGES=LANGUAGES, LOCALE_PATHS=[LOCALE_FOLDER])
        django.setup()
    translation.activate(language)
