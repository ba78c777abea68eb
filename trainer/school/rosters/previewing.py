"""What the preview shows of a file, as the instructor has chosen to read it."""

from typing import Any

from django.http import HttpRequest

from ..models import SchoolClass
from ..sheets.faults import SheetError
from ..sheets.previewing import read_for_preview
from .importing import plan_import
from .layout import Layout
from .reader import people_in
from .seals import seal, seal_for
from .spellings import Kind


def preview_of(request: HttpRequest, school_class: SchoolClass) -> dict[str, Any]:
    """What it adds to the page, as far as the file could be read."""
    context, layout, encoding = read_for_preview(request, Layout, seal_for(school_class.pk))
    if layout is None:
        return context
    try:
        listed = people_in(layout, encoding)
    except SheetError as error:
        return context | {"faults": error.lines()}
    plan = plan_import(school_class, listed, request.user)
    context |= {"plan": plan, "has_no_id": Kind.ID not in layout.columns}
    if plan.refused:
        return context | {"faults": SheetError(*plan.refused).lines()}
    # A name in the wrong letters would go on a certificate.
    return context if context["samples"] else context | {"sealed": seal(listed, school_class.pk)}
