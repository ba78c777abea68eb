"""One spot with an owner and backers, dealt and settled by the engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Result, Share, stake_of
from tables.blackjack.moves import OWNER, Act, Action, Answer, Bet, Follow, Offer
from tables.blackjack.round import Round, Spot
from tables.blackjack.scripting import Decide, Script, SpotScript
from tables.blackjack.steps import Outcome, Settlement, Wager
from tables.wording.names import ACTIONS, FOLLOWINGS
from tables.wording.sentences import labelled, list_text
from trainer.dealing.currency import with_money
from trainer.dealing.notation import Json, Stack, read_piles, write_piles
from trainer.drills.exhibits.basic import Bettors, Cards, Chips, Exhibit, Row
from trainer.drills.exhibits.layout import bettor_name
from trainer.drills.rounds import deal_scripted, read_round, write_round

from .method import Counted


@dataclass(frozen=True)
class BackedSpot:
    """`bets` are the opening bets, the owner's first. `asked` is a bettor, or None for them all."""

    house: House
    round: Round
    bets: Sequence[Stack]
    asked: int | None = None

    @classmethod
    def deal(
        cls,
        house: House,
        own: SpotScript,
        dealer: str,
        bets: Sequence[Stack],
        decide: Decide,
        random: Random,
    ) -> Self | None:
        placed = [Bet(1, stake_of(bet), bettor=number) for number, bet in enumerate(bets)]
        round = deal_scripted(house, Script.of(dealer, own), random, placed, decide)
        return cls(house, round, bets) if round else None

    @classmethod
    def read(cls, house: House, given: Json) -> Self:
        bets = [read_piles(bet) for bet in given["stakes"]]
        return cls(house, read_round(house, given["round"]), bets, given["bettor"])

    def write(self) -> dict[str, Json]:
        stakes = [write_piles(bet) for bet in self.bets]
        return {"round": write_round(self.round), "stakes": stakes, "bettor": self.asked}

    @property
    def spot(self) -> Spot:
        return self.round.spot(1)

    @property
    def bettors(self) -> range:
        return range(len(self.bets))

    def settlements(self, wager: Wager, bettor: int | None) -> list[Settlement]:
        """Hand by hand, the owner's first. With no bettor, everybody's."""
        every = self.round.settlements
        found = (step for step in every if step.wager is wager and bettor in (None, step.bettor))
        return sorted(found, key=lambda step: (step.hand, step.bettor))

    def stakes(self, wager: Wager, share: Share) -> list[Counted]:
        """Those that are asked about. Only the opening bets are shown."""
        return [self._counted(step, share) for step in self.settlements(wager, self.asked)]

    def _counted(self, step: Settlement, share: Share) -> Counted:
        result, stack = Result(step.stake, step.net), self.house.chips.stack
        if step.wager is Wager.INSURANCE:
            return Counted.of(stack(step.stake), result, share)
        bet = self.bets[step.bettor]
        added = step.stake - stake_of(bet)
        names = [bettor_name(step.bettor)] * (self.asked is None)
        names += [self.hand_name(step.hand)] * (len(self.spot.hands) > 1)
        return Counted.of(bet, result, share)._replace(
            double=bet if added == stake_of(bet) else stack(added),
            is_double_shown=False,
            name=list_text(names),
        )

    def hand_name(self, place: int) -> str:
        is_split = len(self.spot.hands) > 1
        return _("Hand %(number)s") % {"number": place + 1} if is_split else _("Player")

    def shown(self) -> list[Exhibit]:
        """The cards, then each bettor's insurance, or else their opening bet and their choices."""
        hands = [
            Cards(hand.cards, self.hand_name(place), is_doubled=hand.doubled)
            for place, hand in enumerate(self.spot.hands)
        ]
        is_surrendered = self.spot.hands[0].outcome is Outcome.SURRENDER
        dealer = Cards(self.round.dealer[: 1 if is_surrendered else None], _("Dealer"))
        bets = [
            Chips(bet, bettor_name(number), self._choices_of(number))
            for number, bet in enumerate(self.bets)
        ]
        insurance = [
            Chips(self.house.chips.stack(step.stake), bettor_name(step.bettor), _("Insurance"))
            for step in self.settlements(Wager.INSURANCE, None)
        ]
        is_raised = any(hand.is_split or hand.doubled for hand in self.spot.hands)
        note = _("The chips shown are the opening bets.") if is_raised else ""
        return [Row([*hands, dealer]), Bettors(insurance or bets, note)]

    def _choices_of(self, bettor: int) -> str:
        said, action = [], Action.SPLIT
        for move in self.round.log:
            if isinstance(move, Act) and move.action not in (Action.HIT, Action.STAND):
                action = move.action
                said += [str(ACTIONS[action])] if bettor == OWNER else []
            elif isinstance(move, Follow) and move.bettor == bettor:
                said.append(labelled(str(ACTIONS[action]), self._answer_text(move)))
            elif (
                isinstance(move, Answer)
                and move.bettor == bettor
                and move.offer is Offer.EVEN_MONEY
            ):
                said.append(_("Took even money") if move.accept else _("Declined even money"))
        return list_text(said)

    def _answer_text(self, move: Follow) -> str:
        if move.amount and move.amount < self.spot.bettor(move.bettor).bet:
            return with_money(self.house, _("Added only %(amount)s"), amount=move.amount)
        return str(FOLLOWINGS[move.answer])
