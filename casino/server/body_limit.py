"""Bounds the size of a request. Django would spool all of it to disk before looking."""

import re
from io import BytesIO

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.template.defaultfilters import filesizeformat
from django.utils import translation
from django.utils.translation import gettext as _

from casino.server.types import Application, Message, Receive, Scope, Send, answer, header
from trainer.school.rosters.layout import Layout as RosterLayout
from trainer.school.sheets.layout import Listing
from trainer.school.teaching.manual import photos
from trainer.school.teaching.question_files.layout import Layout as QuestionLayout

_SHELF = r"/(?:school/classes|trainer)/[0-9]+/teach/"
_IMPORTS: dict[re.Pattern[str], Listing] = {
    re.compile(r"/school/classes/[0-9]+/people/roster/"): RosterLayout,
    re.compile(f"{_SHELF}questions/import/"): QuestionLayout,
}
_MANUAL = f"{_SHELF}manual/"
_PICTURE_PATH = re.compile(f"{_MANUAL}pictures/")
# A text that is far too long must still come back to its writer, with the reason.
_LESSON_PATH = re.compile(f"{_MANUAL}(?:new|preview|[0-9]+/edit)/")


class BodyLimit:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit = _limit_for(scope)
        declared = header(scope, b"content-length")
        if declared.isdecimal() and int(declared) > limit:
            await _refuse(scope, send)
            return
        received = 0

        # A chunked body declares no length, so it is counted as it comes.
        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            await _refuse(scope, send)
            # Django reads the whole body before any view runs, and on this drops the request.
            return {"type": "http.disconnect"}

        await self.application(scope, receive_within_limit, send)


def _limit_for(scope: Scope) -> int:
    if _is_posted_to(_PICTURE_PATH, scope):
        return photos.MOST_BYTES + int(settings.REQUEST_MAX_BYTES)
    if _imported(scope) or _is_posted_to(_LESSON_PATH, scope):
        return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return int(settings.REQUEST_MAX_BYTES)


def _imported(scope: Scope) -> Listing | None:
    return next((each for path, each in _IMPORTS.items() if _is_posted_to(path, scope)), None)


def _is_posted_to(pattern: re.Pattern[str], scope: Scope) -> bool:
    path = scope["path"].removeprefix(scope.get("root_path", ""))
    return scope["method"] == "POST" and bool(pattern.fullmatch(path))


async def _refuse(scope: Scope, send: Send) -> None:
    request = ASGIRequest(scope, BytesIO())
    with translation.override(translation.get_language_from_request(request)):
        if listing := _imported(scope):
            text = listing.wording().too_large
        elif _is_posted_to(_PICTURE_PATH, scope):
            text = photos.too_large()
        else:
            text = _("That is too much to send at once. The limit is %(size)s.")
            text %= {"size": filesizeformat(_limit_for(scope))}
    await answer(send, 413, "text/plain; charset=utf-8", text)
