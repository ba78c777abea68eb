"""The form for a lesson, in each language."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from trainer.course.manual.markdown import PICTURE, pictures_in
from trainer.models import Lesson
from trainer.school.shared_forms import SharedForm

from ..question_form import WordsField, folded
from ..shelf import Shelf
from .pictures import MOST_IN_A_LESSON, usable_on
from .snapshots import titles_of

LONGEST_TITLE = 80
LONGEST_TEXT = 20_000
_LONGEST_QUOTED = 60


class TextField(WordsField):
    """It keeps a wide space at the start, which indents a paragraph of Japanese."""

    def __init__(self, language: str) -> None:
        super().__init__(pgettext("of a lesson", "Text"), LONGEST_TEXT, language, rows=16)
        self.strip = False

    def to_python(self, value: Any) -> str:
        return super().to_python(value).rstrip().lstrip("\n \ufeff")


class Column(NamedTuple):
    """`saved_meanwhile` is somebody else's text, whole, where it clashes with this one."""

    language: str
    name: str
    title: forms.BoundField
    text: forms.BoundField
    saved_meanwhile: str


def picture_faults(sources: Iterable[str], usable: Collection[str]) -> list[str]:
    told = _("This picture cannot be shown: %(address)s. Put it in with “Add a picture”.")
    return [
        told % {"address": Truncator(source).chars(_LONGEST_QUOTED)}
        for source in dict.fromkeys(sources)
        if not (source.startswith(PICTURE) and source.removeprefix(PICTURE) in usable)
    ]


class LessonForm(SharedForm):
    """`titles`, `texts` and `picture_ids` are the result."""

    def __init__(self, shelf: Shelf, lesson: Lesson, data: QueryDict | None) -> None:
        stored = {"title": lesson.titles, "text": lesson.texts}
        initial = {f"{code}-{part}": stored[part][code] for part in stored for code in stored[part]}
        super().__init__(data, initial=initial)
        self.shelf, self.lesson, self.row_id = shelf, lesson, lesson.pk
        self.titles: dict[str, str] = {}
        self.texts: dict[str, str] = {}
        self.picture_ids: set[int] = set()
        self._clashes: Collection[str] = ()
        for code, _name in settings.LANGUAGES:
            title = pgettext("of a lesson", "Title")
            self.fields[f"{code}-title"] = WordsField(title, LONGEST_TITLE, code)
            self.fields[f"{code}-text"] = TextField(code)

    @property
    def columns(self) -> list[Column]:
        """The writer's own language first."""
        return [
            Column(code, name, self[f"{code}-title"], self[f"{code}-text"], self._theirs(code))
            for code, name in sorted(settings.LANGUAGES, key=lambda one: one[0] != get_language())
        ]

    def _theirs(self, code: str) -> str:
        return str(self.lesson.texts.get(code, "")) if f"{code}-text" in self._clashes else ""

    def _catch_up(self, typed: QueryDict, seen: dict[str, Any]) -> dict[str, str]:
        marks = super()._catch_up(typed, seen)
        self._clashes = [
            f"{code}-text"
            for code, stored in self.lesson.texts.items()
            if f"{code}-text" in marks and typed.get(f"{code}-text") != stored.strip()
        ]
        for code, stored in self.lesson.texts.items():
            name = f"{code}-text"
            if name in self._clashes:
                marks[name] = _("Somebody saved another text meanwhile. It is shown below yours.")
            elif name in marks:
                # With any indent, which catching up strips.
                typed[name] = stored
        return marks

    def clean(self) -> None:
        usable = dict(usable_on(self.shelf).values_list("name", "pk"))
        for code, _name in settings.LANGUAGES:
            if title := self.cleaned_data.get(f"{code}-title"):
                self.titles[code] = title
            if text := self.cleaned_data.get(f"{code}-text"):
                self.texts[code] = text
                self._check_text(code, usable)
        self._check_titles()
        if not (self.texts or self.errors):
            raise forms.ValidationError(_("Write the lesson in at least one language."))
        if len(self.picture_ids) > MOST_IN_A_LESSON:
            message = _("A lesson has at most %(most)s pictures.")
            raise forms.ValidationError(message % {"most": MOST_IN_A_LESSON})

    def _check_text(self, code: str, usable: dict[str, int]) -> None:
        sources = pictures_in(self.texts[code])
        names = {source.removeprefix(PICTURE) for source in sources}
        self.picture_ids |= {usable[name] for name in names & usable.keys()}
        for fault in picture_faults(sources, usable):
            self.add_error(f"{code}-text", fault)
        if code not in self.titles and f"{code}-title" not in self.errors:
            self.add_error(f"{code}-title", _("Give the lesson a title in this language."))

    def _check_titles(self) -> None:
        lessons = Lesson.objects.filter(self.shelf.with_the_house, is_deleted=False)
        # A new lesson that is sent twice is one lesson.
        same = self.shelf.lessons.filter(titles=self.titles)
        if self.row_id is None and (twin := next((x for x in same if x.texts == self.texts), None)):
            self.lesson = twin
        others = lessons.exclude(pk=self.lesson.pk).values_list("titles", flat=True)
        taken = set().union(*map(titles_of, others)) - titles_of(self.lesson.titles)
        for code, title in self.titles.items():
            if folded(title) in taken:
                self.add_error(f"{code}-title", _("Another lesson has that title."))
