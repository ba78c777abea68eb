"""The value of each move that the engine offers, reckoned from a fresh shoe."""

from dataclasses import dataclass
from io import BytesIO
from typing import Self

import numpy as np

from tables.blackjack.cards import Card
from tables.blackjack.money import INSURANCE_ODDS
from tables.blackjack.moves import Act, Action, ActionChoice, Answer, Choice, Offer, OfferChoice
from tables.blackjack.round import Spot
from tables.blackjack.rules import Rules

from .hands import all_hands
from .multisets import Floats, ratio
from .play import Role, Terms
from .solution import Solution
from .stock import Stock

_ROLES = list(Role)
_DRAWING = (Action.STAND, Action.HIT, Action.DOUBLE)


def _role_of(spot: Spot, index: int) -> Role:
    if index:
        return Role.LATER_SPLIT
    return Role.FIRST_SPLIT if spot.hands[0].is_split else Role.ORIGINAL


@dataclass(frozen=True)
class Strategy:
    """Values are the expected gain for a unit of the opening bet, given all that has been seen.

    `plays` is `[role, stand or hit or double, hand, up]`, `splits` is `[role, pair, up]`, and
    `blackjack` is the chance of the dealer's, by two-card hand and up card.
    """

    rules: Rules
    plays: Floats
    splits: Floats
    blackjack: Floats

    @classmethod
    def of(cls, solution: Solution) -> Self:
        rules, hands, outlook = solution.rules, all_hands(), solution.outlook
        pairs, two = hands.dealt.diagonal(), slice(hands.of_size[2].stop)

        def gain(back: Floats, live: Floats) -> Floats:
            is_legal = np.isfinite(back)
            return np.where(is_legal, ratio(np.where(is_legal, back, 0), live) - 1, -np.inf)

        plays = [solution.plays[role] for role in _ROLES]
        # Splitting again is valued as the pair's first split. The first hand's loss to a dealer
        # blackjack is no part of a later hand's decision.
        refunds = [Terms.of(rules, role).refund * outlook.blackjack[pairs] for role in _ROLES]
        return cls(
            rules,
            gain(np.array([[play.stand, play.hit, play.double] for play in plays]), outlook.live),
            gain(solution.split + np.array(refunds), outlook.live[pairs]),
            ratio(outlook.blackjack[two], outlook.up[two]),
        )

    def to_bytes(self) -> bytes:
        stored = BytesIO()
        arrays = (self.plays, self.splits, self.blackjack)
        np.savez_compressed(stored, *(array.astype(np.float32) for array in arrays))
        return stored.getvalue()

    @classmethod
    def from_bytes(cls, rules: Rules, stored: bytes) -> Self:
        with np.load(BytesIO(stored)) as arrays:
            return cls(rules, *(arrays[f"arr_{number}"] for number in range(3)))

    def values(self, up_card: Card, spot: Spot, choice: Choice) -> dict[Act | Answer, float]:
        """Each move on offer, at its full stake. Insurance is valued by itself, against 0."""
        if isinstance(choice, OfferChoice):
            declined, accepted = self._offer_values(up_card, spot, choice)
            return {choice.default: declined, Answer(spot.number, choice.offer, True): accepted}
        values = self._action_values(up_card, spot, choice.hand)
        return {Act(spot.number, action): values[action] for action in choice.options}

    def best(self, up_card: Card, spot: Spot, choice: Choice) -> Act | Answer:
        """The play that the house edge assumes. A pair worth splitting is always split again."""
        if isinstance(choice, ActionChoice) and Action.SPLIT in choice.options:
            pair, up = spot.hands[choice.hand].cards[0].points, up_card.points - 1
            unsplit = self.plays[0, :, all_hands().find((pair, pair)), up].max()
            if len(spot.hands) > 1 and self.splits[0, pair - 1, up] > unsplit:
                return Act(spot.number, Action.SPLIT)
        if isinstance(choice, OfferChoice) and choice.offer is Offer.INSURANCE:
            return choice.default
        values = self.values(up_card, spot, choice)
        return max(values, key=values.__getitem__)

    def double_for(self, up_card: Card, spot: Spot, index: int, added: float) -> float:
        """The value of a double that adds only this share of the bet."""
        in_proportion = self._action_values(up_card, spot, index)[Action.DOUBLE] * (1 + added) / 2
        terms, hands = Terms.of(self.rules, _role_of(spot, index)), all_hands()
        held = hands.find(card.points for card in spot.hands[index].cards)
        chance = float(self.blackjack[held, up_card.points - 1])
        if not chance or terms.refund == terms.refund_doubled:
            return in_proportion
        # A dealer blackjack takes the whole bet and gives back only what was added.
        left = np.array(Stock.of_decks(self.rules.decks).counts) - hands.counts[held]
        left[[0, -1]] -= 1
        waits = float(left[terms.waits_doubled(held)].sum() / left.sum())
        return in_proportion - chance * waits * (1 - added) / 2

    def _action_values(self, up_card: Card, spot: Spot, index: int) -> dict[Action, float]:
        hand, up, role = spot.hands[index], up_card.points - 1, _role_of(spot, index)
        held = all_hands().find(card.points for card in hand.cards)
        values = dict(
            zip(_DRAWING, self.plays[_ROLES.index(role), :, held, up].tolist(), strict=True)
        )
        if len(hand.cards) == 2:
            pair = hand.cards[0].points - 1
            values[Action.SPLIT] = float(self.splits[_ROLES.index(role), pair, up])
            waits = self.rules.surrender == "late" and not self.rules.always_peeks
            values[Action.SURRENDER] = -0.5 - waits * float(self.blackjack[held, up]) / 2
        return values

    def _offer_values(self, up_card: Card, spot: Spot, choice: OfferChoice) -> tuple[float, float]:
        rules, (first, second) = self.rules, spot.hands[0].cards
        held = all_hands().find((first.points, second.points))
        chance = float(self.blackjack[held, up_card.points - 1])
        match choice.offer:
            case Offer.EVEN_MONEY:
                return (1 - chance) * float(rules.blackjack_pays.ratio), 1.0
            case Offer.INSURANCE:
                share = choice.stake.most / spot.bet if choice.stake else 0
                return 0.0, share * (chance * float(INSURANCE_ODDS.multiple) - 1)
            case Offer.EARLY_SURRENDER:
                values = self._action_values(up_card, spot, 0)
                by_rank = rules.split_by == "rank"
                if not (first.rank == second.rank if by_rank else first.points == second.points):
                    del values[Action.SPLIT]
                return (1 - chance) * max(values.values()) - chance, -0.5
