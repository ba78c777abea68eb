"""Reading what a view answers."""

import html
import re

from asgiref.sync import async_to_sync
from django.urls import reverse
from django.utils.html import strip_tags

HTMX = {"HX-Request": "true"}


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def inline_text_of(markup):
    """As `text_of`, but a tag inside a sentence makes no space."""
    return " ".join(html.unescape(strip_tags(re.sub(r"</[dt]", r" \g<0>", markup))).split())


def words(response):
    return inline_text_of(response.text.replace("><", "> <"))


@async_to_sync
async def chunks_of(response):
    return [chunk async for chunk in response.streaming_content]


def body_of(response):
    return b"".join(chunks_of(response))


def page(client, name, *args):
    return words(client.get(reverse(name, args=args)))
