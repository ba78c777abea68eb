"""The form for one of the house's own questions, in each language."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from trainer.dealing.notation import Json
from trainer.drills.skills.house_questions import Version
from trainer.models import HouseQuestion, Lesson
from trainer.school.shared_forms import SharedForm

MOST_WRONG = 5
LONGEST_QUESTION = 400
LONGEST_ANSWER = 150
LONGEST_WHY = 1000

_WRONG = tuple(f"wrong-{number}" for number in range(1, MOST_WRONG + 1))
_PARTS = ("text", "right", *_WRONG, "why")


def folded(text: str) -> str:
    """Equal for texts that a reader would take for the same."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def texts_of(questions: Iterable[Mapping[str, Json]]) -> set[str]:
    """What they ask, in every language. Two that share one are the same question."""
    return {folded(one["text"]) for versions in questions for one in versions.values()}


class WordsField(forms.CharField):
    """Without `rows` it is one line. Too long a text is refused, where a browser would cut it."""

    def __init__(self, label: str, longest: int, language: str, rows: int = 0) -> None:
        widget = forms.Textarea({"rows": rows}) if rows else forms.TextInput()
        super().__init__(label=label, max_length=longest, required=False, widget=widget)
        del self.widget.attrs["maxlength"]
        self.widget.attrs |= {"lang": language, "autocomplete": "off"}

    def to_python(self, value: Any) -> str:
        lines = (super().to_python(value) or "").splitlines()
        text = ("\n" if isinstance(self.widget, forms.Textarea) else " ").join(lines)
        is_visible = any(sign.isprintable() and not sign.isspace() for sign in text)
        return text if is_visible else ""


class Column(NamedTuple):
    language: str
    name: str
    fields: list[forms.BoundField]


class QuestionForm(SharedForm):
    """`others` are the versions of its trainees' other questions. `versions` is the result.

    It may be put in one of the `lessons`.
    """

    is_for_exams = forms.BooleanField(
        label=gettext_lazy("For exams only"),
        help_text=gettext_lazy("Trainees never practise it, and their results do not show it."),
        required=False,
    )

    def __init__(
        self,
        question: HouseQuestion,
        others: Iterable[Mapping[str, Json]],
        data: QueryDict | None,
        lessons: Iterable[Lesson] = (),
    ) -> None:
        initial = {"is_for_exams": question.is_for_exams, "lesson": question.lesson_id}
        super().__init__(data, initial=initial)
        self.lessons = [(each.pk, str(each)) for each in lessons]
        self.fields["lesson"] = forms.TypedChoiceField(
            label=_("Lesson"),
            help_text=_("A lesson’s questions are a skill of their own, under its title."),
            choices=[("", _("No lesson")), *self.lessons],
            coerce=int,
            empty_value=None,
            required=False,
            error_messages={"invalid_choice": _("That lesson has been deleted. Choose another.")},
        )
        self.row_id, stored = question.pk, question.versions
        self.versions: dict[str, Json] = {}
        self._taken = texts_of(others)
        for code, _name in settings.LANGUAGES:
            self._add_fields(code)
        for code in stored:
            version = Version.read(stored[code])
            parts = {"text": version.text, "right": version.right, "why": version.why}
            parts.update(zip(_WRONG, version.wrong, strict=False))
            self.initial = {**self.initial, **{f"{code}-{part}": parts[part] for part in parts}}

    def _add_fields(self, code: str) -> None:
        self.fields[f"{code}-text"] = WordsField(_("Question"), LONGEST_QUESTION, code, rows=3)
        self.fields[f"{code}-right"] = WordsField(_("Right answer"), LONGEST_ANSWER, code)
        for number, part in enumerate(_WRONG, 1):
            label = _("Wrong answer %(number)s") % {"number": number}
            self.fields[f"{code}-{part}"] = WordsField(label, LONGEST_ANSWER, code)
        self.fields[f"{code}-why"] = WordsField(_("Why it is right"), LONGEST_WHY, code, rows=4)
        self.fields[f"{code}-why"].help_text = _("Optional. A trainee reads it after a miss.")

    @property
    def columns(self) -> list[Column]:
        """The writer's own language first."""
        return [
            Column(code, name, [self[f"{code}-{part}"] for part in _PARTS])
            for code, name in sorted(settings.LANGUAGES, key=lambda one: one[0] != get_language())
        ]

    def clean(self) -> None:
        for code, _name in settings.LANGUAGES:
            names = [f"{code}-{part}" for part in _PARTS]
            if any(self.cleaned_data.get(name) or name in self.errors for name in names):
                self.versions[code] = self._version(code).write()
        if not self.versions:
            raise forms.ValidationError(_("Write the question in at least one language."))
        # A trainee can change language with a question open, and must see the same options.
        if not self.errors and len({len(one["wrong"]) for one in self.versions.values()}) > 1:
            raise forms.ValidationError(_("Give both languages the same number of wrong answers."))

    def _version(self, code: str) -> Version:
        typed = {part: self.cleaned_data.get(f"{code}-{part}", "") for part in _PARTS}
        version = Version(
            typed["text"],
            typed["right"],
            tuple(typed[part] for part in _WRONG if typed[part]),
            typed["why"],
        )
        faults = {}
        if not version.text:
            faults["text"] = _("Write the question.")
        elif folded(version.text) in self._taken:
            faults["text"] = _("That question has been written already.")
        if not version.right:
            faults["right"] = _("Write the right answer.")
        if not version.wrong:
            faults[_WRONG[0]] = _("Write at least one wrong answer.")
        seen = {folded(version.right)}
        for part in filter(typed.get, _WRONG):
            if folded(typed[part]) in seen:
                faults[part] = _("This is the same as an answer above.")
            seen.add(folded(typed[part]))
        for part, message in faults.items():
            if f"{code}-{part}" not in self.errors:
                self.add_error(f"{code}-{part}", message)
        return version
