from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from tables.lib.exports.streaming import attachment
from tables.lib.sent import shows_or_saves, whole_number
from tables.wording.sentences import list_text
from trainer.school.sheets.faults import SheetError, excerpt
from trainer.school.sheets.previewing import read_for_preview, upload_context
from trainer.school.sheets.seals import Seal

from ..shelf import Shelf, on_a_shelf, refusal, shelf_page
from .importing import check_lesson, import_questions, plan_import
from .layout import Layout
from .reader import Listed, questions_in
from .sample import sample_workbook

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@on_a_shelf
@shows_or_saves
def import_file(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    """A file is previewed, and the preview's own form imports it."""
    if shelf.why_fixed(request.user):
        return refusal(request, shelf, shows_what_was_typed=False)
    lesson_id = whole_number((request.POST or request.GET).get("lesson", ""))
    context = upload_context(Layout)
    context |= {"lessons": shelf.lessons.only("titles"), "lesson_id": lesson_id}
    try:
        if "questions" in request.POST:
            return _import(request, shelf)
        if request.method == "POST":
            read, layout, encoding = read_for_preview(request, Layout, _seal_for(shelf))
            context |= read
            if layout:
                check_lesson(shelf, lesson_id)
                context |= _preview(shelf, layout, encoding, context)
    except SheetError as error:
        context["faults"] = error.lines()
    return shelf_page(request, "question_files/import", shelf, **context)


def _seal_for(shelf: Shelf) -> Seal:
    return Seal(f"questions.{shelf.rule_set.pk}.{shelf.school_class and shelf.school_class.pk}")


def _preview(shelf: Shelf, layout: Layout, encoding: str, read: dict[str, Any]) -> dict[str, Any]:
    listed = questions_in(layout, encoding)
    unused = [layout.title(column) for column in layout.unused]
    context = {"plan": plan_import(shelf, listed), "unused": list_text(unused) if unused else ""}
    if read["samples"]:
        return context
    sealed = _seal_for(shelf).of_list([excerpt(read["file_name"]), read["lesson_id"], listed])
    return context | {"sealed": sealed}


def _import(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    file_name, lesson_id, rows = _seal_for(shelf).open_list(request.POST["questions"])
    listed = [Listed(*row) for row in rows]
    plan = import_questions(shelf, listed, lesson_id, file_name, request.user)
    if added := len(plan.new):
        text = ngettext("%(count)s question was added.", "%(count)s questions were added.", added)
        messages.success(request, text % {"count": added})
    else:
        messages.info(request, _("Every question in this file is already there."))
    if differing := len(plan.differing):
        text = ngettext(
            "%(count)s saved question differs from the file, and was left as it is.",
            "%(count)s saved questions differ from the file, and were left as they are.",
            differing,
        )
        messages.warning(request, text % {"count": differing})
    return redirect(shelf.url("lesson", lesson_id) if lesson_id else shelf.url("questions"))


@on_a_shelf
@require_safe
def sample(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    return HttpResponse(sample_workbook(), headers=attachment("cutcard-questions.xlsx", _XLSX))
