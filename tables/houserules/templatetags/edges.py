from django import template

from tables.houserules.edges import signed_points

register = template.Library()

register.filter("points", signed_points)
