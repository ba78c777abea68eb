"""The form in which an instructor pastes or uploads written rounds."""

import json
from contextlib import suppress

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.errors import BlackjackError
from tables.blackjack.house import House
from tables.blackjack.written import parse_line
from tables.file_text import decode
from tables.wording.problems import explain_in_file

from ..drills.notation import Json
from ..models import Exercise
from ..seat.exercises import UnfitError, checked
from ..seat.options import MOST_ROUNDS
from ..shared_forms import SharedForm

LARGEST_KB = 200
_MOST_ERRORS = 10


class ExerciseForm(SharedForm):
    """An uploaded file's rounds move into the text box, so that an error can be mended there."""

    title = forms.CharField(label=gettext_lazy("Title"), max_length=80)
    rounds = forms.CharField(
        label=gettext_lazy("Written rounds, one a line"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "autocapitalize": "off"}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or add them from a file"), required=False, allow_empty_file=True
    )

    def __init__(
        self,
        house: House,
        exercise: Exercise,
        data: QueryDict | None = None,
        files: "MultiValueDict[str, UploadedFile[bytes]] | None" = None,
    ) -> None:
        self.house, self._file_fault = house, ""
        if data is not None and files and (file := files.get("file")):
            data = data.copy()
            texts = (data.get("rounds", "").rstrip(), self._text_of(file))
            data["rounds"] = "\n".join(text for text in texts if text)
        written = "\n".join(map(json.dumps, exercise.rounds))
        super().__init__(data, initial={"title": exercise.title, "rounds": written})
        self.exercise, self.row_id = exercise, exercise.pk

    def changes_nothing(self) -> bool:
        typed = self.cleaned_data["title"], self.cleaned_data["rounds"]
        return typed == (self.exercise.title, self.exercise.rounds)

    def _text_of(self, file: "UploadedFile[bytes]") -> str:
        if (file.size or 0) > LARGEST_KB * 1024:
            self._file_fault = _("The file is larger than %(size)s KB.") % {"size": LARGEST_KB}
            return ""
        try:
            return decode(file.read()).text
        except BlackjackError as error:
            self._file_fault = explain_in_file(error)
            return ""

    def clean_file(self) -> None:
        if self._file_fault:
            raise forms.ValidationError(self._file_fault)

    def clean_rounds(self) -> list[Json]:
        lines = _lines_of(self.cleaned_data["rounds"])
        if not lines and not self._file_fault:
            raise forms.ValidationError(_("Paste at least one round, or choose a file."))
        if len(lines) > MOST_ROUNDS:
            message = _("An exercise has at most %(most)s rounds, and this has %(count)s lines.")
            raise forms.ValidationError(message % {"most": MOST_ROUNDS, "count": len(lines)})
        rounds, faults = [], []
        for number, line in lines:
            try:
                rounds.append(checked(self.house, parse_line(line), number))
            except BlackjackError as error:
                faults.append(explain_in_file(error, number))
            except UnfitError as error:
                faults.append(str(error))
        if faults:
            raise forms.ValidationError(faults[:_MOST_ERRORS])
        return rounds


def _lines_of(text: str) -> list[tuple[int, str]]:
    """Each round with the number of its line. A single round may be laid out over many."""
    lines = (line.removeprefix("\ufeff") for line in text.split("\n"))
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    with suppress(BlackjackError):
        if isinstance(parse_line(text), dict):
            return [(numbered[0][0], text)]
    return numbered
