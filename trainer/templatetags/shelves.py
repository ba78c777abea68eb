from django import template

from trainer.school.teaching.shelf import Shelf

register = template.Library()


@register.simple_tag
def shelf_url(shelf: Shelf, page: str, *ids: int) -> str:
    return shelf.url(page, *ids)
