#!/usr/bin/env python
"""Django's command line."""

import os
import sys

from django.core.management import execute_from_command_line

from casino.errors import CannotRun

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("CUTCARD_DEBUG", "1")
    try:
        execute_from_command_line(sys.argv)
    except CannotRun as error:
        sys.exit(str(error))
