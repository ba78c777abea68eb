"""What the game adds to a wallet's pages."""

from typing import Any

from django import template

from tables import refills
from tables.wording.names import ACTIONS, OUTCOMES, WAGERS

register = template.Library()


@register.filter
def stake_words(detail: str) -> str:
    """A transfer's detail, such as "double" or "hand blackjack", in words."""
    names = {**ACTIONS, **WAGERS, **OUTCOMES}
    codes = detail.removeprefix("hand ").split()
    return " · ".join(str(names.get(code, code)) for code in codes)


@register.inclusion_tag("tables/refill.html", takes_context=True)
def refill_offer(context: dict[str, Any], balance: int) -> dict[str, Any]:
    return {"is_due": refills.is_due(balance), "next": context["request"].path}
