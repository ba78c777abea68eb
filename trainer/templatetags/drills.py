"""Exhibits and answer forms, for the pages that show questions."""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tables.blackjack.house.chips import cut_of
from trainer.dealing.currency import money
from trainer.dealing.method_words import method_in_full
from trainer.drills.exhibits.basic import Exhibit, Picture, in_words, piles_text
from trainer.drills.exhibits.chip_film import Lying
from trainer.drills.exhibits.layout import as_cards, cards_at, chips_at

register = template.Library()

register.filter(as_cards)
register.filter(cards_at)
register.filter(chips_at)
register.filter(cut_of)
register.filter(in_words)
register.filter(method_in_full)
register.filter(money)
register.filter(piles_text)


@register.simple_tag(takes_context=True)
def show(context: template.Context, shown: Picture | Iterable[Exhibit]) -> SafeString:
    """Needs `house` in the context, and an element around it with `data-chip-set`."""
    assert context.template is not None
    parts = []
    for exhibit in shown if isinstance(shown, Iterable) else [shown]:
        name = "text" if isinstance(exhibit, str) else exhibit.template
        found = context.template.engine.get_template(f"trainer/exhibits/{name}.html")
        parts.append(found.render(context.new({"exhibit": exhibit, "house": context["house"]})))
    return SafeString("".join(parts))


@register.filter
def drawn(lying: Lying) -> SafeString:
    """A film shows the same few piles over and over, and they have no words."""
    return _drawn(lying)


@lru_cache(maxsize=2048)
def _drawn(lying: Lying) -> SafeString:
    return render_to_string("trainer/exhibits/chip_film_place.html", {"lying": lying})


@register.filter
def seconds(milliseconds: int) -> str:
    """To a tenth, rounded up, so that it never shows a target as met that is not."""
    whole, tenths = divmod(-(-milliseconds // 100), 10)
    return f"{whole}.{tenths}" if tenths else str(whole)
