"""What the templates in templates/jinja2/ can use.

`make messages` finds only a plain `_("...")` there. A string with a parameter or a context is
translated in Python.
"""

import re
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext
from jinja2 import Environment, StrictUndefined
from jinja2.ext import Extension

from tables.felt.fragments import fragment

from . import felt


class JoinedLines(Extension):
    """Line breaks and indents are for whoever reads a template, and are not sent."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n *", "", source)


def environment(**options: Any) -> Environment:
    made = Environment(**{**options, "undefined": StrictUndefined}, extensions=[JoinedLines])
    made.filters.update(felt.register.filters)
    # In place of Jinja's own, since each is copied for every drawing.
    made.globals = {"_": gettext, "url": reverse, "card": felt.card, "fragment": fragment}
    return made
