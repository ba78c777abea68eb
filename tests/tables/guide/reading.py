"""The guide as a reader meets it, without a database."""

import html
import re

from django.template.loader import render_to_string
from django.utils.html import strip_tags

from tables.guide.page import guide_to


def chapters_of(house):
    """Each chapter's HTML by its anchor, apart from the summary, which lists what is lacking."""
    context = guide_to(house)
    return {
        anchor: render_to_string(f"guide/chapters/{anchor}.html", context)
        for anchor in context["chapters"]
        if anchor != "summary"
    }


def words(markup):
    return " ".join(html.unescape(strip_tags(re.sub(r"</t[dh]>", " ", markup))).split())


def text_of(house):
    return words(" ".join(chapters_of(house).values()))
