"""Which tables a person sees in the lobby, and what it says of their rules."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count, Exists, F, IntegerField, OuterRef, Q, Sum, Value
from django.utils.translation import get_language

from tables.blackjack.house.house_rules import House
from tables.blackjack.rules import SPOTS
from tables.felt.felt import places_for
from tables.felt.printing import Printing
from tables.models import Backer, Seat, Table
from tables.wording import rules as rule_words

# With more public tables than this, the lobby picks a few for each version of the rules.
MOST_SHOWN_WHOLE = 9
PICKS_FOR_EACH_RULES = 2
# Rules that a card names only where a house has them.
_WORTH_KNOWING = ("dealer_22", "shuffler", "bettors_per_spot")


class Listing(NamedTuple):
    """`spot_bits` has bit n set if spot n is taken."""

    pk: int
    name: str
    rules_id: int
    host_id: int | None
    spots: int
    spot_bits: int
    own_spots: int
    is_backing: bool

    @property
    def taken(self) -> list[tuple[int, bool]]:
        """With each spot's place on the felt."""
        places = places_for(self.spots)
        return [(places[spot], bool(self.spot_bits >> spot & 1)) for spot in SPOTS[: self.spots]]

    @property
    def free(self) -> int:
        return self.spots - self.spot_bits.bit_count()

    @property
    def is_own(self) -> bool:
        return bool(self.own_spots or self.is_backing)

    @property
    def is_for_anyone(self) -> bool:
        return not (self.is_own or self.host_id)


def listings_for(user_id: int) -> list[Listing]:
    """The user's seats, their private tables, and then the rest. One query, of a row a table."""
    # A table that is closing stays listed for those who are finishing its round.
    seated_at = Seat.objects.filter(user_id=user_id).values("table_id")
    places = Backer.objects.filter(user_id=user_id)
    rows = (
        Table.objects.joined_by(user_id)
        .filter(Q(is_open=True) | Q(pk__in=seated_at) | Q(pk__in=places.values("table_id")))
        .values_list("pk", "name", "rules_id", "host_id", "spot_count")
        .annotate(
            spot_bits=Sum(
                Value(1).bitleftshift(F("seats__spot")), default=0, output_field=IntegerField()
            ),
            own_spots=Count("seats", filter=Q(seats__user_id=user_id)),
            is_backing=Exists(places.filter(table_id=OuterRef("pk"))),
        )
    )
    found = map(Listing._make, rows)
    return sorted(found, key=lambda each: (not each.is_own, not each.host_id, each.pk))


def shortlist(listings: Sequence[Listing]) -> list[Listing]:
    """Every game on offer, at tables with room. A game with no room has one table, at the end."""
    public = [each for each in listings if each.is_for_anyone]
    if len(public) <= MOST_SHOWN_WHOLE:
        return list(listings)
    by_rules = defaultdict(list)
    for each in public:
        by_rules[each.rules_id].append(each)
    with_room, full = [], []
    for alike in by_rules.values():
        picks = [each for each in alike if each.free][:PICKS_FOR_EACH_RULES]
        with_room += picks
        full += [] if picks else alike[:1]
    return [each for each in listings if not each.is_for_anyone] + with_room + full


class Placard(NamedTuple):
    printing: Printing
    lines: list[str]


def placard_of(house: House) -> Placard:
    return _placard(house, get_language())


@lru_cache(maxsize=256)
def _placard(house: House, language: str | None) -> Placard:
    rules = house.rules
    lines = [
        rule_words.decks_line(rules),
        rule_words.dealer_line(rules),
        rule_words.surrender_line(rules),
        *rule_words.premium_lines(rules),
    ]
    in_full = rule_words.house_lines(house)
    lines += [in_full[key] for key in _WORTH_KNOWING if key in in_full]
    return Placard(Printing.of(house), lines)
