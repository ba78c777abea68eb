"""For drawings of cash and trays."""

from django import template

from tables.blackjack.house.house_rules import House
from trainer.drills.exhibits.basic import Exhibit

register = template.Library()


@register.filter
def in_words(exhibit: Exhibit, house: House) -> str:
    """What a screen reader says in place of the drawing."""
    return exhibit.text(house)
