"""The heat map's cells as HTML. A template takes too long over thousands, and most are alike."""

from collections.abc import Callable, Iterable
from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from ...progress.mastery import STAGE_TITLES
from .heat import Cell


def cell_drawer() -> Callable[[Iterable[Cell]], SafeString]:
    """For one request, since it remembers words in the reader's language."""
    titles = {stage: str(title) for stage, title in STAGE_TITLES.items()}
    short, at_level = _("Below the accuracy target"), _("Level %(level)s")

    @cache
    def draw(cell: Cell) -> SafeString:
        title = short if cell.is_short else titles[cell.stage]
        return format_html(
            '<td class="{}" title="{}">{}<span class="visually-hidden"> {}</span></td>',
            "below" if cell.is_short else cell.stage,
            f"{title} · {at_level % {'level': cell.level}}" if cell.level else title,
            "" if cell.percent is None else cell.percent,
            title,
        )

    return lambda cells: SafeString("".join(map(draw, cells)))
