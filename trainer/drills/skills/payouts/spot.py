"""One spot of a real round, dealt to a script and settled by the engine."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Result, Share, stake_of
from tables.blackjack.moves import Bet
from tables.blackjack.round import Hand, Round
from tables.blackjack.scripting import Script, SpotScript
from tables.blackjack.steps import Settlement
from trainer.dealing.notation import Json, Stack, read_piles, write_piles
from trainer.drills.exhibits.basic import Cards, Chips, Row
from trainer.drills.rounds import deal_scripted, read_round, write_round

from .method import Counted

# A second spot stands on these, so that the dealer plays on whatever becomes of the first.
_NEIGHBOUR = SpotScript(["T9"])


@dataclass(frozen=True)
class PlayedSpot:
    """`bet` is the chips on each hand, and `double` those added to one of them."""

    round: Round
    bet: Stack
    double: Stack = ()

    @classmethod
    def deal(
        cls,
        house: House,
        own: SpotScript,
        dealer: str,
        bet: Stack,
        random: Random,
        double: Stack = (),
    ) -> Self | None:
        """None if the rules or the shoe do not allow the hands. A double is full unless given."""
        double = () if own.doubled is None else double or bet
        spots = (replace(own, double_for=stake_of(double)), _NEIGHBOUR)[: house.rules.spots]
        bets = [Bet(1, stake_of(bet)), Bet(2, house.limits.least)][: len(spots)]
        round = deal_scripted(house, Script.of(dealer, *spots), random, bets)
        return cls(round, bet, double) if round else None

    @classmethod
    def read(cls, house: House, given: Json) -> Self:
        round = read_round(house, given["round"])
        return cls(round, read_piles(given["chips"]), read_piles(given.get("double", ())))

    def write(self) -> dict[str, Json]:
        double = {"double": write_piles(self.double)} if self.double else {}
        return {"round": write_round(self.round), "chips": write_piles(self.bet), **double}

    @property
    def hands(self) -> tuple[Hand, ...]:
        return self.round.spot(1).hands

    @property
    def settlements(self) -> list[Settlement]:
        """Hand by hand."""
        mine = (settled for settled in self.round.settlements if settled.spot == 1)
        return sorted(mine, key=lambda settled: settled.hand)

    @property
    def outcomes(self) -> list[str]:
        return [settled.outcome for settled in self.settlements]

    @property
    def results(self) -> list[Result]:
        return [Result(settled.stake, settled.net) for settled in self.settlements]

    def stakes(self, share: Share, is_double_shown: bool = False) -> list[Counted]:
        """Hand by hand."""
        is_split = len(self.hands) > 1
        return [
            Counted.of(self.bet, result, share)._replace(
                double=self.double if hand.doubled else (),
                is_double_shown=is_double_shown,
                name=self.hand_name(place) if is_split else "",
            )
            for place, (hand, result) in enumerate(zip(self.hands, self.results, strict=True))
        ]

    def dealer_shown(self, is_finished: bool = True) -> Cards:
        if is_finished:
            return Cards(self.round.dealer, _("Dealer"))
        hole = [None] if self.round.rules.has_hole_card else []
        return Cards([self.round.up_card, *hole], _("Dealer"))

    def in_one_row(self, is_finished: bool) -> Row:
        return Row([*self.hands_shown(), self.dealer_shown(is_finished), *self.stakes_shown()])

    def in_two_rows(self, is_finished: bool = True) -> list[Row]:
        dealer = self.dealer_shown(is_finished)
        if len(self.hands) > 1:
            return [Row(self.hands_shown()), Row([*self.stakes_shown(), dealer])]
        return [Row([*self.hands_shown(), dealer]), Row(self.stakes_shown())]

    def in_brief(self, is_finished: bool = True) -> list[Row]:
        """For a spot whose double, if any, is full: a caption stands in for its chips."""
        if len(self.hands) > 1 or not self.double:
            return self.in_two_rows(is_finished)
        hand = replace(self.hands_shown()[0], caption=_("Doubled in full"))
        return [Row([hand, self.dealer_shown(is_finished)]), Row(self.stakes_shown()[:1])]

    def hands_shown(self) -> list[Cards]:
        note = _("Doubled in full") if len(self.hands) > 1 else ""
        return [
            Cards(hand.cards, self.hand_name(at), note if hand.doubled else "", hand.doubled)
            for at, hand in enumerate(self.hands)
        ]

    def hand_name(self, place: int) -> str:
        return _("Hand %(number)s") % {"number": place + 1} if len(self.hands) > 1 else _("Player")

    def stakes_shown(self) -> list[Chips]:
        """A split hand's double is always full, and its caption says so to save the room."""
        bet = Chips(self.bet, self.bet_name)
        if self.double and len(self.hands) == 1:
            return [bet, Chips(self.double, _("The double"))]
        return [bet]

    @property
    def bet_name(self) -> str:
        return _("Bet on each hand") if len(self.hands) > 1 else _("The bet")
