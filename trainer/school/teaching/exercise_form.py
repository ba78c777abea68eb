"""The form in which an instructor saves rounds that were composed, pasted or uploaded."""

import base64
import json
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats.written import parse_line
from tables.blackjack.house.house_rules import House
from tables.lib.file_text import ENCODINGS, decode, encoding_of, is_legacy
from tables.wording.encodings import encoding_choices, read_as
from tables.wording.problems import explain_in_file
from trainer.dealing.notation import Json
from trainer.models import Exercise
from trainer.school.shared_forms import SharedForm
from trainer.seat.options import MOST_ROUNDS
from trainer.seat.planning.exercises import UnfitError, checked

from .composer.draft import is_unfinished
from .composer.lines import lines_of

LARGEST_KB = 200
_MOST_ERRORS = 10


@dataclass(frozen=True)
class _Upload:
    """The page carries a file whose encoding is in doubt, so that it can be read again."""

    content: bytes
    typed_before: str
    encoding: str

    def packed(self) -> str:
        content = base64.b64encode(self.content).decode()
        return json.dumps([content, self.typed_before, self.encoding])

    @classmethod
    def unpacked(cls, packed: str) -> "_Upload | None":
        with suppress(ValueError, TypeError, RecursionError):
            content, typed_before, encoding = json.loads(packed)
            if encoding in ("", *ENCODINGS):
                return cls(base64.b64decode(content), str(typed_before), encoding)
        return None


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
        in_doubt = None
        if data is not None:
            data = data.copy()
            in_doubt = self._take_file(data, files.get("file") if files else None)
        written = "\n".join(map(json.dumps, exercise.rounds))
        super().__init__(data, initial={"title": exercise.title, "rounds": written})
        self.exercise, self.row_id = exercise, exercise.pk
        if data is not None and in_doubt:
            self._offer_encodings(data, in_doubt)

    def _stored(self) -> dict[str, Any]:
        return {name: self.initial[name] for name in ("title", "rounds")}

    @property
    def has_written_faults(self) -> bool:
        """Whether the part of the page that is folded away needs a look."""
        return "encoding" in self.fields or self.has_error("rounds") or self.has_error("file")

    def changes_nothing(self) -> bool:
        typed = self.cleaned_data["title"], self.cleaned_data["rounds"]
        return typed == (self.exercise.title, self.exercise.rounds)

    def _take_file(self, data: QueryDict, file: "UploadedFile[bytes] | None") -> _Upload | None:
        """Returns the upload, of this request or the last, if its encoding is in doubt."""
        if not file:
            held, chosen = _Upload.unpacked(data.get("upload", "")), data.get("encoding")
            if held and chosen in ENCODINGS and chosen != held.encoding:
                return self._move_in(data, replace(held, encoding=chosen))
            return held
        if (file.size or 0) > LARGEST_KB * 1024:
            self._file_fault = _("The file is larger than %(size)s KB.") % {"size": LARGEST_KB}
            return None
        upload = self._move_in(data, _Upload(file.read(), data.get("rounds", "").rstrip(), ""))
        return upload if self._file_fault or is_legacy(upload.encoding) else None

    def _move_in(self, data: QueryDict, upload: _Upload) -> _Upload:
        text, encoding = "", upload.encoding
        try:
            encoding = encoding or encoding_of(upload.content)
            text = decode(upload.content, encoding).text
        except BlackjackError as error:
            self._file_fault = explain_in_file(error)
        data["rounds"] = "\n".join(filter(None, (upload.typed_before, text)))
        return replace(upload, encoding=encoding)

    def _offer_encodings(self, data: QueryDict, upload: _Upload) -> None:
        """Read wrongly, Shift_JIS has backslashes in it, which JSON refuses."""
        data["upload"], data["encoding"] = upload.packed(), upload.encoding
        self.fields["upload"] = forms.CharField(widget=forms.HiddenInput, required=False)
        self.fields["encoding"] = forms.CharField(
            label=_("Encoding"),
            required=False,
            widget=forms.Select(choices=encoding_choices(upload.encoding)),
            help_text=read_as(upload.encoding) if upload.encoding else "",
        )

    def clean_file(self) -> None:
        if self._file_fault:
            raise forms.ValidationError(self._file_fault)

    def clean_rounds(self) -> list[Json]:
        lines = lines_of(self.cleaned_data["rounds"])
        if not lines and not self._file_fault:
            self.add_error(None, _("Compose at least one round, or paste or upload some."))
        if len(lines) > MOST_ROUNDS:
            message = _("An exercise has at most %(most)s rounds, and this has %(count)s lines.")
            raise forms.ValidationError(message % {"most": MOST_ROUNDS, "count": len(lines)})
        rounds, faults = [], []
        for place, (number, line) in enumerate(lines, 1):
            try:
                if is_unfinished(parsed := parse_line(line)):
                    message = _("Round %(number)s is not finished. Finish it, or remove it.")
                    self.add_error(None, message % {"number": place})
                else:
                    rounds.append(checked(self.house, parsed, number))
            except BlackjackError as error:
                faults.append(explain_in_file(error, number))
            except UnfitError as error:
                faults.append(str(error))
        if faults:
            raise forms.ValidationError(faults[:_MOST_ERRORS])
        return rounds
