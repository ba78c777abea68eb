"""What any preview shows of a file, as the instructor has chosen to read it."""

from typing import Any, TypeVar, cast

from django.http import HttpRequest

from tables.lib.file_text import FileText
from tables.wording.encodings import encoding_choices, read_as, samples_of, words_to_check

from .choices import Choices, chosen_encoding
from .faults import SheetError, refusal
from .layout import Listing, SheetLayout
from .limits import MAX_BYTES
from .reading import TextError, read_sheet
from .seals import Seal

Layout = TypeVar("Layout", bound=SheetLayout[Any])


def upload_context(listing: Listing) -> dict[str, Any]:
    return {"max_bytes": MAX_BYTES, "too_large": listing.wording().too_large}


def read_for_preview(
    request: HttpRequest, listing: type[Layout], seal: Seal
) -> tuple[dict[str, Any], Layout | None, str]:
    """The context of `columns.html`, the layout if the file could be read, and its encoding.

    While the context has `samples`, the letters are in doubt and nothing may be imported.
    """
    name, content = _file_sent(request, listing, seal)
    context: dict[str, Any] = {"file_name": name}
    try:
        rows, encoding, text, rivals = read_sheet(content, listing, chosen_encoding(request.POST))
    except TextError as error:
        context |= {"sealed_file": seal.of_file(content), "faults": error.lines()}
        return context | _encoding_context(error.encoding), None, error.encoding
    except SheetError as error:
        return context | {"faults": error.lines()}, None, ""
    choices = Choices.made(listing, rows, request.POST)
    context |= {"sealed_file": seal.of_file(content), "choices": choices}
    context |= _encoding_context(encoding) if encoding else {}
    context["to_check"] = words_to_check(FileText(text, encoding))
    context["samples"] = samples_of(rivals)
    return context, cast(Layout, choices.layout), encoding


def _file_sent(request: HttpRequest, listing: Listing, seal: Seal) -> tuple[str, bytes]:
    if file := request.FILES.get("file"):
        return file.name or "", file.read(MAX_BYTES + 1)
    if sealed := request.POST.get("sealed_file"):
        return request.POST.get("file_name", ""), seal.open_file(sealed)
    raise refusal(listing.wording().no_file)


def _encoding_context(encoding: str) -> dict[str, Any]:
    return {
        "encoding": encoding,
        "encodings": encoding_choices(encoding),
        "read_as": read_as(encoding) if encoding else "",
    }
