"""Which rule sets are one game: one of the house's, and the copies that were made of it."""

import json
from functools import lru_cache

from django.db.models import TextField
from django.db.models.functions import Cast

from tables.blackjack.house.house_rules import House

from .models import RuleVersion

Kin = dict[int, frozenset[int]]


def kin_by_rule_set() -> Kin:
    """By id, and each is its own kin. Two of the house's rule sets never are."""
    saved, text = RuleVersion.objects.order_by("pk"), Cast("document", TextField())
    return _kin_among(tuple(saved.values_list("rule_set", "rule_set__owner", text)))


@lru_cache(maxsize=1)
def _kin_among(saved: tuple[tuple[int, int | None, str], ...]) -> Kin:
    """A copy does not name its source, but began as exactly what its source was at that time."""
    newest: dict[int, House | None] = {}
    origins: dict[int, set[int]] = {}
    for pk, owner_id, text in saved:
        version = RuleVersion(document=json.loads(text))
        house = version.house if version.is_readable else None
        if pk not in origins:
            is_a_copy = house is not None and owner_id is not None
            sources = [other for other in newest if is_a_copy and newest[other] == house]
            origins[pk] = {origin for each in sources for origin in origins[each]} or {pk}
        newest[pk] = house
    return {
        pk: frozenset(other for other, theirs in origins.items() if theirs & own)
        for pk, own in origins.items()
    }
