"""What lies on a table. A live table, a replay, the dealer's seat, drills and the guide draw this.

`of_round` makes one. Its parts are values, so a caller alters them with `_replace`, and a part
that has not changed need not be drawn again. A `label` or a `note` is the caller's own words.
"""

from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple

from django.utils.translation import gettext, pgettext
from django_stubs_ext import StrOrPromise

from tables.blackjack.cards import Card, Total
from tables.blackjack.house.chips import Pile
from tables.blackjack.money import Amount
from tables.blackjack.moves import OWNER
from tables.blackjack.rules import SPOTS, Rules
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.blackjack.steps import DEALER, Settlement, Take, Wager
from tables.wording.calls import Spoken

from .timeline import Timed

Stack = tuple[Pile, ...]


# Where on the felt's seven places the spots of a smaller table lie.
_PLACES = {
    1: (4,),
    2: (3, 5),
    3: (2, 4, 6),
    4: (2, 3, 5, 6),
    5: (2, 3, 4, 5, 6),
    6: (1, 2, 3, 5, 6, 7),
}


def places_for(spots: int) -> dict[int, int]:
    """By spot. Spots that the table does not have get the places that are left."""
    used = _PLACES.get(spots, SPOTS)
    return dict(zip(SPOTS, (*used, *(place for place in SPOTS if place not in used)), strict=True))


def place_class(wager: str, rules: Rules) -> str:
    """Each of our side bets keeps its circle. A house's own take the first that are free."""
    if wager not in rules.side_bets:
        return wager
    ours = {name: at for at, name in enumerate(SIDE_BETS, 1) if name in rules.side_bets}
    free = (at for at in count(1) if at not in ours.values())
    circles = {name: ours.get(name) or next(free) for name in rules.side_bets}
    return f"circle-{circles[wager]}"


class ShownResult(NamedTuple):
    """`place` is the `place_class` of its wager."""

    name: StrOrPromise
    net: Amount = 0
    place: str = Wager.HAND
    bettor: int = OWNER

    @property
    def classes(self) -> str:
        tone = "won" if self.net > 0 else "lost" if self.net else "even"
        return tone if self.place is Wager.HAND else f"{tone} {self.place}"


class Stake(NamedTuple):
    """The chips on one wager. A double stands beside its bet, so it has two `stacks`.

    They lie there `until` they are taken or handed back, and the `payout` joins them at `paid_at`.
    One that lies beside the hands has its wager's `name`, and its `place_class` as `place`.
    """

    stacks: tuple[Stack, ...] = ()
    spot: int = DEALER
    wager: str = Wager.HAND
    hand: int = 0
    payout: Stack = ()
    settlement: Settlement | None = None
    paid_at: int | None = None
    until: int | None = None
    results: tuple[Timed[ShownResult], ...] = ()
    note: str = ""
    is_covered: bool = False
    bettor: int = OWNER
    place: str = ""
    name: StrOrPromise = ""
    # As it was staked, even once its chips have gone.
    amount: Amount = 0

    @property
    def timed_stacks(self) -> list[Timed[Stack]]:
        paid = [Timed(self.payout, self.paid_at, self.until)] if self.payout else []
        return [*(Timed(stack, None, self.until) for stack in self.stacks), *paid]

    @property
    def returned(self) -> Amount:
        return self.settlement.stake + self.settlement.net if self.settlement else 0

    @property
    def classes(self) -> str:
        """Places any wager but the hand's, and has "taken" if the chips go to the dealer."""
        side = "" if self.wager is Wager.HAND else self.place or self.wager
        return f"{side} taken".strip() if isinstance(self.settlement, Take) else side


class ShownHand(NamedTuple):
    """A card of None lies face down. `endings` are the dealer's, who has no stake to settle."""

    cards: tuple[Timed[Card | None], ...] = ()
    spot: int = DEALER
    number: int = 0
    stakes: tuple[Stake, ...] = ()
    totals: tuple[Timed[Total], ...] = ()
    endings: tuple[Timed[ShownResult], ...] = ()
    is_doubled: bool = False
    is_acting: bool = False
    label: str = ""
    note: str = ""

    @classmethod
    def of(cls, cards: Iterable[Card | None]) -> "ShownHand":
        return cls(tuple(map(Timed, cards)))

    @property
    def lying(self) -> list[Card | None]:
        """The cards once every step has been played."""
        return [card.item for card in self.cards if card.until is None]

    @property
    def results(self) -> list[Timed[ShownResult]]:
        return [*self.endings, *(result for stake in self.stakes for result in stake.results)]


class ShownBacker(NamedTuple):
    """Their stakes lie among the spot's, with this `number` as their `bettor`.

    `next_bet` and `next_beside` are for the next deal. `is_waiting` is for the owner's bet.
    """

    number: int
    bet: Amount = 0
    is_asked: bool = False
    name: str = ""
    next_bet: Amount = 0
    next_beside: Amount = 0
    is_waiting: bool = False


class ShownSpot(NamedTuple):
    """`beside` are each bettor's side bets and then their insurance. `bet` is the owner's.

    `next_stakes` wait for the deal while the last round is still on show.
    """

    number: int
    hands: tuple[ShownHand, ...] = ()
    beside: tuple[Stake, ...] = ()
    name: str = ""
    bet: Amount = 0
    next_stakes: tuple[Stake, ...] = ()
    is_asked: bool = False
    is_free: bool = False
    is_resting: bool = False
    note: str = ""
    backers: tuple[ShownBacker, ...] = ()
    has_room_behind: bool = False
    # Where it lies at a table with fewer spots, and whether new rules have done away with it.
    place: int | None = None
    is_gone: bool = False

    @property
    def stakes(self) -> list[Stake]:
        """Those that have chips on the felt, from the lowest to the uppermost."""
        every = (*self.beside, *(stake for hand in self.hands for stake in hand.stakes))
        lying = (stake for stake in every if stake.stacks)
        return sorted(lying, key=lambda stake: stake.wager is Wager.INSURANCE)

    @property
    def side_results(self) -> list[Timed[ShownResult]]:
        """Only wins: a lost side stake is seen to go, and the felt has little room."""
        return [result for stake in self.beside for result in stake.results if result.item.net > 0]

    def stakes_of(self, bettor: int) -> list[Stake]:
        return [stake for stake in self.stakes if stake.bettor == bettor]

    def beside_of(self, bettor: int) -> Amount:
        """All that they have put on side bets and insurance."""
        return sum(stake.amount for stake in self.beside if stake.bettor == bettor)

    def nets_of(self, bettor: int) -> list[Timed[ShownResult]]:
        """What they have won or lost so far, each time that a stake of theirs is settled."""
        every = (*self.beside, *(stake for hand in self.hands for stake in hand.stakes))
        results = (each for stake in every if stake.bettor == bettor for each in stake.results)
        net, nets = 0, {}
        for result in sorted(results, key=lambda each: each.at or 0):
            net += result.item.net
            nets[result.at] = result.item._replace(net=net, place=Wager.HAND)
        ends = [*nets, None][1:]
        return [Timed(nets[at], at, until) for at, until in zip(nets, ends, strict=True)]

    @property
    def invitation_behind(self) -> str:
        return gettext("Bet behind spot %(number)s") % {"number": self.number}

    @property
    def invitation(self) -> str:
        return gettext("Sit at spot %(number)s") % {"number": self.number}

    @property
    def resting_mark(self) -> str:
        return pgettext("sitting out", "out")

    def with_stakes(self, altered: Callable[[Stake], Stake]) -> "ShownSpot":
        hands = (hand._replace(stakes=tuple(map(altered, hand.stakes))) for hand in self.hands)
        return self._replace(hands=tuple(hands), beside=tuple(map(altered, self.beside)))


class Felt(NamedTuple):
    """`peeked` is for the dealer's eyes: whether there is a blackjack under the hole card."""

    dealer: ShownHand = ShownHand()
    spots: tuple[ShownSpot, ...] = ()
    calls: tuple[Timed[Spoken], ...] = ()
    next_call: Spoken | None = None
    dealer_name: str = ""
    peeked: bool | None = None

    def with_spots(self, altered: Callable[[ShownSpot], ShownSpot]) -> "Felt":
        return self._replace(spots=tuple(map(altered, self.spots)))

    def with_hands(self, altered: Callable[[ShownHand], ShownHand]) -> "Felt":
        """The dealer's too."""
        felt = self.with_spots(lambda spot: spot._replace(hands=tuple(map(altered, spot.hands))))
        return felt._replace(dealer=altered(self.dealer))

    def on_table(self, numbers: Iterable[int]) -> "Felt":
        """With every spot that the table has, whether or not it is in the round."""
        played = {spot.number: spot for spot in self.spots}
        return self._replace(spots=tuple(played.get(n) or ShownSpot(n) for n in numbers))
