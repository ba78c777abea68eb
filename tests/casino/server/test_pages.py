import asyncio
from itertools import count

from django.http import HttpResponse, StreamingHttpResponse
from django.utils import timezone, translation

from casino.server.pages import Pages
from trainer.course import arrivals


def pages_with(view):
    pages = Pages()
    pages.get_response = view
    return pages


async def ask(pages, method="GET", hang_up_after=None):
    """The pieces of the body that were sent."""
    incoming, pieces = asyncio.Queue(), []
    incoming.put_nowait({"type": "http.request"})

    async def send(message):
        pieces.extend(filter(None, [message.get("body")]))
        if len(pieces) == hang_up_after:
            incoming.put_nowait({"type": "http.disconnect"})

    await pages({"type": "http", "method": method, "path": "/answer/"}, incoming.get, send)
    return pieces


def test_a_thread_keeps_no_language_from_its_last_request():
    def view(request):
        found = translation.get_language()
        translation.activate("ja")
        return HttpResponse(found)

    pages = pages_with(view)
    assert [asyncio.run(ask(pages)) for _ in range(3)] == [[b"en"]] * 3


def test_a_post_is_in_hand_until_it_is_answered():
    def is_in_hand():
        return arrivals.is_any_in_hand(["/answer/"], timezone.now())

    pages = pages_with(lambda request: HttpResponse(is_in_hand()))
    assert asyncio.run(ask(pages, "POST")) == [b"True"]
    assert not is_in_hand()


def test_a_download_ends_when_its_reader_hangs_up():
    async def endless():
        for number in count():
            await asyncio.sleep(0)
            yield str(number)

    pages = pages_with(lambda request: StreamingHttpResponse(endless()))
    assert asyncio.run(ask(pages, hang_up_after=2)) == [b"0", b"1"]
