"""Draws the templates in templates/jinja2/, which every move sends to every viewer.

Django's own template language would add about a sixth to the cost of a move.
"""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language


def draw(name: str, /, **values: object) -> SafeString:
    return SafeString(render_to_string(name, values, using="jinja2"))


def fragment(name: str, /, **values: Hashable) -> SafeString:
    """Drawn again only for new values or another language, so it must depend on nothing else."""
    return _remembered(name, get_language(), **values)


@lru_cache(maxsize=4096)
def _remembered(name: str, language: str, /, **values: Hashable) -> SafeString:
    return draw(name, **values)
