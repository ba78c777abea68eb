"""Small templates that are drawn again only for new values. A move changes little of a frame."""

from collections.abc import Hashable, Mapping
from functools import lru_cache

from django.template import Context, Engine, Template
from django.utils.safestring import SafeString
from django.utils.translation import get_language


def draw(name: str, **values: object) -> SafeString:
    return _rendered(Engine.get_default().get_template(name), values)


def fragment(name: str, **values: Hashable) -> SafeString:
    """The template must depend on nothing but these values and the language."""
    return _remembered(Engine.get_default().get_template(name), get_language(), **values)


@lru_cache(maxsize=4096)
def _remembered(template: Template, language: str, **values: Hashable) -> SafeString:
    return _rendered(template, values)


def _rendered(template: Template, values: Mapping[str, object]) -> SafeString:
    # Numbers are not localised: most are attributes, and it is slow.
    return SafeString(template.render(Context(dict(values), use_l10n=False)).strip())
