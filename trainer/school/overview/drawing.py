"""The heat map's rows as HTML. Most are as they were at the last poll, and most cells are alike."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from .board import Row, Running
from .heat import Cell
from .readiness import BestSitting, State


class _Shown(NamedTuple):
    """All that a row shows."""

    pk: int
    name: str
    username: str
    is_ready: bool
    needs_recheck: bool
    owes_briefing: bool
    overdue: int
    idle_days: int
    running: Running | None
    results: tuple[BestSitting, ...]
    sign_off: State | None
    certificate: State | None
    mastered: int
    required: int
    cells: tuple[Cell, ...]


def draw_row(row: Row, required: int) -> SafeString:
    user, readiness = row.enrolment.user, row.readiness
    shown = _Shown(
        pk=row.enrolment.pk,
        name=user.name,
        username=user.username,
        is_ready=readiness.is_ready,
        needs_recheck=bool(readiness.to_recheck),
        owes_briefing=readiness.owes_briefing,
        overdue=row.overdue,
        idle_days=row.idle_days,
        running=row.running,
        results=tuple(readiness.results.values()),
        sign_off=readiness.sign_off,
        certificate=readiness.certificate,
        mastered=row.mastered,
        required=required,
        cells=tuple(row.cells),
    )
    return _row(shown, get_language())


@lru_cache(maxsize=1024)
def _row(row: _Shown, language: str) -> SafeString:
    cells = SafeString("".join(_cell(cell, language) for cell in row.cells))
    return render_to_string("school/overview/row.html", {"row": row, "cells": cells})


@lru_cache(maxsize=4096)
def _cell(cell: Cell, language: str) -> SafeString:
    title = _("Below the accuracy target") if cell.is_short else str(cell.stage.label)
    if cell.level:
        basis = ngettext(
            "%(count)s answer at level %(level)s",
            "%(count)s answers at level %(level)s",
            cell.answered,
        ) % {"count": cell.answered, "level": cell.level}
        title = f"{title} · {basis}"
    return format_html(
        '<td class="{}" title="{}">{}<span class="visually-hidden"> {}</span></td>',
        "below" if cell.is_short else cell.stage,
        title,
        "" if cell.percent is None else cell.percent,
        title,
    )
