"""Putting words together in the reader's language."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def labelled(label: str, text: str) -> str:
    return _("%(who)s: %(what)s") % {"who": label, "what": text} if label else text


def in_a_row(*sentences: str) -> str:
    """A full-width stop brings its own space."""
    return " ".join(filter(None, sentences)).replace("。 ", "。")


def list_text(items: Iterable[object]) -> str:
    return pgettext("between the items of a list", ", ").join(map(str, items))
