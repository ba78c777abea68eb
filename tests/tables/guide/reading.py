"""The guide as a reader meets it, without a database."""

from django.template.loader import render_to_string

from tables.guide.page import guide_to
from tests.pages import inline_text_of


def chapters_of(house):
    """Each chapter's HTML by its anchor, apart from the summary, which lists what is lacking."""
    context = guide_to(house)
    return {
        anchor: render_to_string(f"guide/chapters/{anchor}.html", context)
        for anchor in context["chapters"]
        if anchor != "summary"
    }


def guide_text(house):
    return inline_text_of(" ".join(chapters_of(house).values()))
