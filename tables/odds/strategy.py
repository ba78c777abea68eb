"""The value of each move that the engine offers, reckoned from a fresh shoe."""

from dataclasses import dataclass
from io import BytesIO
from typing import Self

import numpy as np

from tables.blackjack.cards import Card
from tables.blackjack.money import INSURANCE_ODDS
from tables.blackjack.moves import (
    OWNER,
    Act,
    Action,
    ActionChoice,
    Answer,
    Choice,
    Follow,
    FollowChoice,
    Following,
    Offer,
    OfferChoice,
)
from tables.blackjack.round import Hand, Spot
from tables.blackjack.rules import Rules

from .backed_splits import BackedSplits
from .closed_splits import closing_chances
from .hands import all_hands
from .multisets import ACE, TEN, Floats, Ints, ratio
from .solution import Solution
from .splits import most_hands
from .stock import Stock
from .terms import SPLIT_ROLES, Role, Terms, first_open_hand_loses, takes_one_bet

Decision = Act | Answer | Follow

_ROLES = list(Role)
_DRAWING = (Action.STAND, Action.HIT, Action.DOUBLE)


def _held(hand: Hand) -> int:
    return all_hands().find(card.points for card in hand.cards)


def _value_of(card: Card) -> int:
    return card.points - 1


@dataclass(frozen=True)
class Strategy:
    """Values are the expected gain for a unit of the bettor's opening bet.

    It is given only the up card and the spot, so it cannot know a hole card. `plays` is
    `[role, stand or hit or double, hand, up]` and `splits` is `[role, pair, up]`. `closes` and
    `backed` are there only if the rules need them.
    """

    rules: Rules
    stock: Stock
    plays: Floats
    splits: Floats
    closes: Floats | None = None
    backed: BackedSplits | None = None

    @classmethod
    def of(cls, solution: Solution) -> Self:
        rules, stock, outlook = solution.rules, solution.stock, solution.outlook
        pairs, closes, backed = all_hands().dealt.diagonal(), None, None

        def gain(back: Floats, live: Floats) -> Floats:
            is_legal = np.isfinite(back)
            return np.where(is_legal, ratio(np.where(is_legal, back, 0), live) - 1, -np.inf)

        # Splitting again is valued as the pair's first split. An earlier hand's loss to a dealer
        # blackjack is no part of a later hand's decision.
        one_bet = outlook.unseen[pairs]
        if rules.max_split_hands > 1 and first_open_hand_loses(rules):
            closes, all_close = closing_chances(rules, stock)
            one_bet = one_bet * (1 - all_close)
        if rules.max_split_hands > 1 and rules.bettors_per_spot > 1:
            backed = BackedSplits.of(rules, stock)
        refunds = np.array([Terms.of(rules, role).refund * one_bet for role in _ROLES])
        plays = [solution.plays[role] for role in _ROLES]
        return cls(
            rules,
            stock,
            gain(np.array([[play.stand, play.hit, play.double] for play in plays]), outlook.live),
            gain(solution.split + refunds, outlook.live[pairs]),
            closes,
            backed,
        )

    def to_bytes(self) -> bytes:
        arrays = {"arr_0": self.plays, "arr_1": self.splits, "closes": self.closes}
        arrays |= self.backed._asdict() if self.backed else {}
        short = {key: each.astype(np.float32) for key, each in arrays.items() if each is not None}
        stored = BytesIO()
        np.savez_compressed(stored, allow_pickle=False, **short)
        return stored.getvalue()

    @classmethod
    def from_bytes(cls, rules: Rules, stored: bytes) -> Self:
        with np.load(BytesIO(stored)) as arrays:
            backed = BackedSplits(arrays["nets"], arrays["chances"]) if "nets" in arrays else None
            stock = Stock.of_decks(rules.decks)
            return cls(rules, stock, arrays["arr_0"], arrays["arr_1"], arrays.get("closes"), backed)

    def values(self, up_card: Card, spot: Spot, choice: Choice) -> dict[Decision, float]:
        """Each move on offer, at its full stake. Insurance is valued by itself, against 0."""
        if isinstance(choice, OfferChoice):
            declined, accepted = self._offer_values(up_card, spot, choice)
            accept = Answer(spot.number, choice.offer, True, bettor=choice.bettor)
            return {choice.default: declined, accept: accepted}
        if isinstance(choice, FollowChoice):
            answers = self._following_values(up_card, spot, choice)
            return {Follow(spot.number, choice.bettor, each): answers[each] for each in answers}
        hand = spot.hands[choice.hand]
        risk, sunk = self._exposure(up_card, spot, choice.hand, OWNER)
        shares = zip(SPLIT_ROLES, (risk, 1 - risk), strict=True)
        mixed = [
            (share, self._action_values(up_card, hand, role))
            for role, share in (shares if hand.is_split else [(Role.ORIGINAL, 1.0)])
        ]
        return {
            Act(spot.number, action): sum(share * values[action] for share, values in mixed) - sunk
            for action in choice.options
        }

    def best(self, up_card: Card, spot: Spot, choice: Choice) -> Decision:
        """The play that the house edge assumes. A pair worth splitting is always split again."""
        if isinstance(choice, ActionChoice):
            return Act(spot.number, self._best_action(up_card, spot, choice))
        if isinstance(choice, OfferChoice) and choice.offer is Offer.INSURANCE:
            return choice.default
        values = self.values(up_card, spot, choice)
        return max(values, key=values.__getitem__)

    def double_for(
        self, up_card: Card, spot: Spot, index: int, added: float, bettor: int = OWNER
    ) -> float:
        """The value of taking one card, with this share of the bet added."""
        hand = spot.hands[index]
        role = Role.LATER_SPLIT if hand.is_split else Role.ORIGINAL
        in_full = self._action_values(up_card, hand, role)[Action.DOUBLE]
        chance = self._unseen_blackjack(up_card, hand)
        if not (chance and takes_one_bet(self.rules)):
            return in_full * (1 + added) / 2
        terms, left = Terms.of(self.rules, role), self._left_after(hand)
        left[[ACE, TEN]] -= 1
        meets_it = chance * float(left[terms.waits_doubled(_held(hand))].sum() / left.sum())
        spared = in_full / 2 + meets_it * (1 - terms.refund_doubled)
        risk, sunk = self._exposure(up_card, spot, index, bettor)
        return spared * (1 + added) - meets_it * risk - sunk

    def _best_action(self, up_card: Card, spot: Spot, choice: ActionChoice) -> Action:
        hand, role = spot.hands[choice.hand], Role.ORIGINAL
        if hand.is_split:
            role = (Role.LATER_SPLIT if choice.hand else Role.FIRST_SPLIT).as_played(self.rules)
        if hand.is_split and Action.SPLIT in choice.options:
            dealt = self._action_values(up_card, hand, Role.ORIGINAL)
            if dealt[Action.SPLIT] > max(dealt[action] for action in _DRAWING):
                return Action.SPLIT
        values = self._action_values(up_card, hand, role)
        return max((each for each in values if each in choice.options), key=values.__getitem__)

    def _exposure(self, up_card: Card, spot: Spot, index: int, bettor: int) -> tuple[float, float]:
        """The chance that a dealer blackjack takes its one bet only because this hand is open.

        Also what the bettor will lose in that way on a later hand, whatever this one does.
        """
        hand = spot.hands[index]
        if self.closes is None:
            return float(hand.stake_of(bettor).is_opening), 0.0
        if any(s.bettor == bettor for earlier in spot.hands[:index] for s in earlier.open_stakes):
            return 0.0, 0.0
        to_come = sum(s.bettor == bettor for later in spot.hands[index + 1 :] for s in later.stakes)
        risk = float(self.closes[_value_of(hand.cards[0]), _value_of(up_card)]) ** to_come
        return risk, (1 - risk) * self._unseen_blackjack(up_card, hand)

    def _left_after(self, hand: Hand) -> Ints:
        left: Ints = np.array(self.stock.counts) - all_hands().counts[_held(hand)]
        return left

    def _blackjack(self, up_card: Card, hand: Hand) -> float:
        """The chance of the dealer's, before any peek."""
        if (up := _value_of(up_card)) not in (ACE, TEN):
            return 0.0
        left = self._left_after(hand)
        return float(left[TEN if up == ACE else ACE] / (left.sum() - 1))

    def _unseen_blackjack(self, up_card: Card, hand: Hand) -> float:
        return 0.0 if self.rules.peeks_under(up_card) else self._blackjack(up_card, hand)

    def _action_values(self, up_card: Card, hand: Hand, role: Role) -> dict[Action, float]:
        up, place = _value_of(up_card), _ROLES.index(role)
        values = dict(zip(_DRAWING, self.plays[place, :, _held(hand), up].tolist(), strict=True))
        if len(hand.cards) == 2:
            values[Action.SPLIT] = float(self.splits[place, _value_of(hand.cards[0]), up])
            waits = self.rules.surrender == "late"
            values[Action.SURRENDER] = -0.5 - waits * self._unseen_blackjack(up_card, hand) / 2
        return values

    def _following_values(
        self, up_card: Card, spot: Spot, choice: FollowChoice
    ) -> dict[Following, float]:
        if choice.action is Action.DOUBLE:
            return {
                answer: self.double_for(up_card, spot, choice.hand, added, choice.bettor)
                for answer, added in ((Following.MATCH, 1), (Following.DECLINE, 0))
            }
        assert self.backed is not None
        pair, up = _value_of(spot.hands[choice.hand].cards[0]), _value_of(up_card)
        risk, sunk = self._exposure(up_card, spot, choice.hand, choice.bettor)
        values = self.backed.values(
            pair,
            up,
            range(len(spot.hands), most_hands(self.rules, pair) + 1),
            is_first=not choice.hand,
            risk=risk,
            passed_on=0.0 if self.closes is None else float(self.closes[pair, up]),
        )
        return {answer: value - sunk for answer, value in values.items()}

    def _offer_values(self, up_card: Card, spot: Spot, choice: OfferChoice) -> tuple[float, float]:
        rules, hand = self.rules, spot.hands[0]
        chance = self._blackjack(up_card, hand)
        match choice.offer:
            case Offer.EVEN_MONEY:
                return (1 - chance) * float(rules.blackjack_pays.ratio), 1.0
            case Offer.INSURANCE:
                share = choice.stake.most / spot.bettor(choice.bettor).bet if choice.stake else 0
                return 0.0, share * (chance * float(INSURANCE_ODDS.multiple) - 1)
            case Offer.EARLY_SURRENDER:
                values = self._action_values(up_card, hand, Role.ORIGINAL)
                (first, second), by_rank = hand.cards, rules.split_by == "rank"
                if not (first.rank == second.rank if by_rank else first.points == second.points):
                    del values[Action.SPLIT]
                return (1 - chance) * max(values.values()) - chance, -0.5
