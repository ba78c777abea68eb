"""The heat map's cells as HTML. A template takes too long over thousands, and most are alike."""

from collections.abc import Callable, Iterable
from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from trainer.course.progress.mastery import Stage

from .heat import Cell


def cell_drawer() -> Callable[[Iterable[Cell]], SafeString]:
    """For one request, since it remembers words in the reader's language."""
    titles = {stage: str(stage.label) for stage in Stage}
    short = _("Below the accuracy target")

    @cache
    def draw(cell: Cell) -> SafeString:
        title = short if cell.is_short else titles[cell.stage]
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

    return lambda cells: SafeString("".join(map(draw, cells)))
