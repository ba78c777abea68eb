"""A lesson and its pictures, for any page that shows them."""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.safestring import SafeString

from trainer.drills.skills.house_questions import language_to_show
from trainer.models import Lesson, Picture

from .markdown import Shown, html_of

Address = Callable[[str], str]


class Reading(NamedTuple):
    language: str
    html: SafeString

    @classmethod
    def of(cls, lesson: Lesson, address: Address, language: str = "") -> "Reading":
        """With no `language`, the reader's or else the other. `address` is a picture's, by name."""
        language = language or language_to_show(lesson.texts)
        return cls(language, html_of(lesson.texts[language], shown(lesson.pictures.all(), address)))


def shown(pictures: QuerySet[Picture], address: Address) -> dict[str, Shown]:
    rows = pictures.values_list("name", "width", "height")
    return {name: Shown(address(name), width, height) for name, width, height in rows}


def picture_response(allowed: QuerySet[Picture], name: str) -> HttpResponse:
    picture = get_object_or_404(allowed, name=name)
    return HttpResponse(bytes(picture.content), content_type="image/webp")
