"""The premium hands, which are paid as soon as they are made."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .cards import BEST_TOTAL, Card, total_of
from .conditions import Conditions, Span
from .money import Odds


class Premium(NamedTuple):
    """Its name is also its setting, and the outcome of a hand that earns it."""

    name: str
    usual_odds: Odds
    conditions: Conditions

    @property
    def size(self) -> int | None:
        """How many cards it has. None if any number will do."""
        return self.conditions.count.least if self.conditions.count else None

    @property
    def is_for_length(self) -> bool:
        """Whether any cards will do, if there are enough of them."""
        return self.conditions == Conditions(count=self.conditions.count)

    def is_made_by(self, cards: Sequence[Card]) -> bool:
        return self.conditions.hold_for(cards) and not total_of(cards).is_bust


# Of two that a hand makes, the higher-paying counts, and of equal payers the earlier here.
PREMIUMS = {
    premium.name: premium
    for premium in (
        Premium("five_under", Odds(1, 1), Conditions(count=Span.of(5))),
        Premium("six_under", Odds(1, 1), Conditions(count=Span.of(6))),
        Premium("seven_under", Odds(1, 1), Conditions(count=Span.of(7))),
        Premium("six_seven_eight", Odds(2, 1), Conditions(count=Span.of(3), ranks="678")),
        Premium("triple_seven", Odds(3, 1), Conditions(count=Span.of(3), ranks="777")),
        Premium("twenty_one", Odds(1, 1), Conditions(total=Span.of(BEST_TOTAL))),
    )
}


# A round asks this of the same cards at almost every step.
@lru_cache(maxsize=4096)
def premiums_in(cards: tuple[Card, ...]) -> tuple[str, ...]:
    """Those that the cards make, be they on in a house or not. A blackjack earns none of them."""
    return tuple(name for name, premium in PREMIUMS.items() if premium.is_made_by(cards))
