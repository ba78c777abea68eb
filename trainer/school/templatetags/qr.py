import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

register = template.Library()

PIXELS_A_MODULE = 3


@register.simple_tag
def qr_code(url: str) -> SafeString:
    """Inline SVG of class `qr`, black on white with its quiet zone. A style sheet can resize it."""
    code = segno.make_qr(url, error="m")
    modules, _height = code.symbol_size()
    drawing = code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return format_html(
        '<svg class="qr" role="img" aria-label="{label}" width="{size}" height="{size}"'
        ' shape-rendering="crispEdges"{rest}',
        label=_("QR code of the link"),
        size=modules * PIXELS_A_MODULE,
        # Only geometry: the link itself is not written into the drawing.
        rest=mark_safe(drawing.removeprefix("<svg")),
    )
