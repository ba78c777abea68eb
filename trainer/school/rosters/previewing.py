"""What the preview shows of a file, as the instructor has chosen to read it."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from tables.lib.file_text import FileText
from tables.wording.encodings import encoding_choices, read_as, samples_of, words_to_check

from ..models import SchoolClass
from .choices import Choices, chosen_encoding
from .faults import RosterError, refusal
from .importing import plan_import
from .limits import MAX_BYTES
from .reader import TextError, people_in, read_sheet
from .seals import seal, seal_file, unseal_file
from .spellings import Kind


def preview_of(request: HttpRequest, school_class: SchoolClass) -> dict[str, Any]:
    """What it adds to the page, as far as the file could be read."""
    name, content = _file_sent(request, school_class)
    context: dict[str, Any] = {"file_name": name}
    try:
        rows, encoding, text, rivals = read_sheet(content, chosen_encoding(request.POST))
    except TextError as error:
        context |= {"sealed_file": seal_file(content, school_class.pk), "faults": error.lines()}
        return context | _encoding_context(error.encoding)
    except RosterError as error:
        return context | {"faults": error.lines()}
    choices = Choices.made(rows, request.POST)
    context |= {"sealed_file": seal_file(content, school_class.pk), "choices": choices}
    context |= _encoding_context(encoding) if encoding else {}
    context["to_check"] = words_to_check(FileText(text, encoding))
    context["samples"] = samples_of(rivals)
    try:
        listed = people_in(choices.layout, encoding)
    except RosterError as error:
        return context | {"faults": error.lines()}
    plan = plan_import(school_class, listed, request.user)
    context |= {"plan": plan, "has_no_id": Kind.ID not in choices.layout.columns}
    if plan.refused:
        return context | {"faults": RosterError(*plan.refused).lines()}
    # A name in the wrong letters would go on a certificate.
    return context if rivals else context | {"sealed": seal(listed, school_class.pk)}


def _file_sent(request: HttpRequest, school_class: SchoolClass) -> tuple[str, bytes]:
    if file := request.FILES.get("file"):
        return file.name or "", file.read(MAX_BYTES + 1)
    if sealed := request.POST.get("sealed_file"):
        return request.POST.get("file_name", ""), unseal_file(sealed, school_class.pk)
    raise refusal(_("Choose a roster file."))


def _encoding_context(encoding: str) -> dict[str, Any]:
    return {
        "encoding": encoding,
        "encodings": encoding_choices(encoding),
        "read_as": read_as(encoding) if encoding else "",
    }
