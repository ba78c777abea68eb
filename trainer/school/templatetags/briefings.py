from django import template

from ..briefings.lines import lines_of

register = template.Library()
register.filter("briefing_lines", lines_of)
