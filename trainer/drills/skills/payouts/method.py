"""The stakes that an answer is made of, and the chips that a dealer would make it in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from tables.blackjack.house.cage import by_colour
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.paying import (
    Part,
    Payment,
    colour_for_colour,
    is_made_properly,
    parts_of,
    payment_for,
)
from tables.blackjack.house.working import Result, Share, stake_of, won_at
from tables.blackjack.money import EVENS, Amount, Odds
from trainer.dealing.method_words import method_in_full
from trainer.dealing.notation import Stack
from trainer.drills.answers import can_be_handed
from trainer.drills.exhibits.basic import Exhibit
from trainer.drills.exhibits.chip_film import ChipFilm, film_of

_TALL_ENOUGH = 4


class Counted(NamedTuple):
    """One stake's part in an answer: what it `wins`, and how much `of_stake` itself.

    A double that the question only tells of is taken to match the bet, but nobody is held to that.
    """

    bet: Stack
    wins: Amount = 0
    of_stake: Amount = 0
    double: Stack = ()
    is_double_shown: bool = True
    name: str = ""

    @classmethod
    def of(cls, bet: Stack, result: Result, share: Share) -> Self:
        wins = 0 if share is Share.TAKEN else result.share(Share.WINNINGS)
        return cls(bet, wins, result.share(share) - wins)

    @property
    def amount(self) -> Amount:
        return self.wins + self.of_stake

    def payment(self, house: House) -> Payment:
        return payment_for(house, (*self.bet, *self.double), self.wins)

    def chips(self, house: House) -> Stack:
        own = colour_for_colour(house, self._lying, self.of_stake).chips
        return by_colour((*own, *self.payment(house).chips))

    def parts(self, house: House) -> Iterator[Part]:
        if self.wins:
            on_bet, *on_double = parts_of(house, by_colour(self.bet), self.double, self.wins)
            yield on_bet
            yield from (part._replace(is_bound=self.is_double_shown) for part in on_double)
        if self.of_stake:
            yield Part(self._lying, self.of_stake)

    @property
    def _lying(self) -> Stack:
        """A blackjack may take the bet and leave the double."""
        is_bet_alone = self.of_stake == stake_of(self.bet)
        return by_colour(self.bet if is_bet_alone else (*self.bet, *self.double))


def is_a_payout(stakes: Sequence[Counted]) -> bool:
    """No dealer takes a stake, or half of one, out of the tray, so no method binds such a sum."""
    return not any(stake.of_stake for stake in stakes)


def chips_to_teach(house: House, stakes: Sequence[Counted]) -> Stack:
    chips = by_colour(pile for stake in stakes for pile in stake.chips(house))
    if is_a_payout(stakes) or can_be_handed(chips):
        return chips
    return house.chips.stack(stake_of(chips))


def are_proper(house: House, stakes: Sequence[Counted], chips: Stack) -> bool:
    parts = [part for stake in stakes for part in stake.parts(house)]
    if not is_a_payout(stakes):
        parts = [part._replace(is_bound=False) for part in parts]
    return is_made_properly(house, parts, by_colour(chips))


def method_lesson(
    house: House, bet: Stack = (), odds: Odds = EVENS, most: Amount = 0
) -> Iterator[Exhibit]:
    """The house's method, with a film of it if there is a `bet`, which may grow up to `most`."""
    how = {
        "fewest": _("Work out the amount first, and then start from the highest chip that fits."),
        "colour": _("Size into each colour of the bet, and set the rest beside it."),
        "either": _("Begin with colour for colour: size into the bet, and set the rest beside it."),
    }[house.procedure.pay_method]
    yield method_in_full(house, how)
    if bet:
        yield from _film(house, bet, odds, most)
    yield _(
        "At the top level, the right amount in chips that no dealer here would use is a mistake "
        "of method. It is scored apart from money."
    )


def _film(house: House, bet: Stack, odds: Odds, most: Amount) -> list[ChipFilm]:
    """Piles of one or two chips are too low to be seen to be equal, so the bet is multiplied."""
    times = min(-(-_TALL_ENOUGH // max(pile.chips for pile in bet)), most // stake_of(bet))
    for shown in (bet * max(times, 1), bet):
        wins = won_at(house.rules, stake_of(shown), odds).net
        if films := film_of(house, payment_for(house, shown, wins)):
            return films
    return []
