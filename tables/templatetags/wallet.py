"""What the game adds to a wallet's pages."""

from collections.abc import Iterable

from django import template
from django.utils.translation import gettext as _

from tables.live import refills
from tables.live.recovery.breakdown import RETURNED
from tables.models import RoundResult
from tables.wallets.models import Entry
from tables.wording.names import ACTIONS, OUTCOMES, WAGERS

register = template.Library()


@register.filter
def stake_words(detail: str) -> str:
    """A transfer's detail, such as "double" or "hand blackjack", in words."""
    if detail == RETURNED:
        return _("Stake returned: the round was interrupted")
    names = {**ACTIONS, **WAGERS, **OUTCOMES}
    codes = detail.removeprefix("hand ").split()
    return " · ".join(str(names.get(code, code)) for code in codes)


@register.inclusion_tag("tables/refill.html")
def refill_offer(user_id: int, balance: int, back_to: str) -> dict[str, object]:
    return {"is_due": refills.is_due(user_id, balance), "next": back_to}


@register.simple_tag
def finished_rounds(entries: Iterable[Entry], user_id: int) -> set[int]:
    """Those of a statement's rounds that have a replay."""
    numbers = {entry.transfer.round_number for entry in entries if entry.transfer.round_number}
    results = RoundResult.objects.filter(user_id=user_id, round_id__in=numbers)
    return set(results.values_list("round_id", flat=True))
