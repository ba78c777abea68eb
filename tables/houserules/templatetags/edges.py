from django import template

from tables.houserules.analysis.edges import signed_points

register = template.Library()

register.filter("points", signed_points)
