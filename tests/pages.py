"""Reading what a view answers."""

import html
import re

from asgiref.sync import async_to_sync
from django.urls import reverse
from django.utils.html import strip_tags

HTMX = {"HX-Request": "true"}


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def words(response):
    """The text of a page, with single spaces."""
    return " ".join(html.unescape(strip_tags(response.text.replace("><", "> <"))).split())


@async_to_sync
async def chunks_of(response):
    return [chunk async for chunk in response.streaming_content]


def body_of(response):
    return b"".join(chunks_of(response))


def page(client, name, *args):
    return words(client.get(reverse(name, args=args)))
