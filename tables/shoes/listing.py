"""A table's shoes, which are as many as its rounds if it has a continuous shuffler."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Max, Min, Q, QuerySet

from tables.models import Round, Shoe, Table

_ROUND_NUMBER = re.compile("[0-9]{1,18}")
_START_OF_A_HASH = re.compile("[0-9a-f]{6,64}")


class Listed(NamedTuple):
    shoe: Shoe
    first_round: int | None = None
    last_round: int | None = None


def shoes_of(table: Table, sought: str) -> QuerySet[Shoe]:
    """Newest first: all, or those with this round number or this start to their hash."""
    shoes = table.shoes.defer("seed").order_by("-pk")
    tidied = "".join(unicodedata.normalize("NFKC", sought).lower().split())
    if not tidied:
        return shoes
    found = Q(pk__in=[])
    if _ROUND_NUMBER.fullmatch(tidied):
        found |= Q(pk__in=table.rounds.filter(pk=int(tidied)).values("shoe_id"))
    if _START_OF_A_HASH.fullmatch(tidied):
        found |= Q(seed_hash__startswith=tidied)
    return shoes.filter(found)


def with_their_rounds(shoes: Iterable[Shoe]) -> list[Listed]:
    shown = list(shoes)
    rounds = Round.objects.filter(shoe__in=shown).values_list("shoe_id").order_by()
    spans = {pk: span for pk, *span in rounds.annotate(first=Min("pk"), last=Max("pk"))}
    return [Listed(shoe, *spans.get(shoe.pk, ())) for shoe in shown]
