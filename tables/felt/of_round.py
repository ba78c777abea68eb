"""The felt of a round, from its public view. So it can hold no face-down card."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext_lazy as _

from tables.blackjack.cards import Card, Total, total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount
from tables.blackjack.moves import OWNER, Act, Action, ActionChoice, Answer, Bet, Follow
from tables.blackjack.round import HandStake, Round, Spot
from tables.blackjack.steps import (
    DEALER,
    Announce,
    Collect,
    Deal,
    Pay,
    Peek,
    Reveal,
    Settlement,
    Take,
    Wager,
)
from tables.blackjack.view import RoundView, public_view
from tables.wording.calls import Spoken, call_for
from tables.wording.names import OUTCOMES, wager_name

from .felt import Felt, ShownBacker, ShownHand, ShownResult, ShownSpot, Stake, place_class
from .timeline import Timed, from_step, in_succession

Dealt = list[tuple[Card, int]]


def felt_of(
    house: House,
    view: RoundView,
    since: int = 0,
    *,
    is_told: bool = False,
    is_compact: bool = False,
) -> Felt:
    """With the steps from `since` on still to be played. Its words are lazy, for any language.

    Only a felt that `is_told` has totals, results and calls. A compact one stacks a double on
    its bet.
    """
    laying = _Laying(house, view, since, is_told, is_compact)
    return Felt(laying.dealer(), tuple(map(laying.spot, view.spots)), laying.calls())


def dealers_felt(house: House, round: Round, *, is_compact: bool = False) -> Felt:
    """Nothing is told but what a peek has found, and what has been collected is gone."""
    felt = felt_of(house, public_view(round), is_compact=is_compact)
    collected = {move.spot for move in round.log if isinstance(move, Collect)}
    has_peeked = round.hole_card_down and Peek() in round.log
    return felt._replace(
        dealer=ShownHand() if DEALER in collected else felt.dealer,
        peeked=round.dealer_has_blackjack if has_peeked else None,
    ).with_spots(lambda spot: ShownSpot(spot.number) if spot.number in collected else spot)


@dataclass
class _Laying:
    house: House
    view: RoundView
    since: int
    is_told: bool
    is_compact: bool

    def dealer(self) -> ShownHand:
        face_up: Dealt = []
        cards: list[Timed[Card | None]] = []
        endings = []
        for index, move in enumerate(self.view.log):
            match move:
                case Deal(spot=spot, card=card) if spot == DEALER:
                    cards.append(Timed(card, index))
                    face_up += [(card, index)] if card else []
                case Reveal(card=Card() as card):
                    cards[1:] = [Timed(None, cards[1].at, until=index), Timed(card, index)]
                    face_up.append((card, index))
                case Announce() if move.spot == DEALER and (move.blackjack or move.total.is_bust):
                    name = _("Blackjack") if move.blackjack else _("Bust")
                    name = _("Push") if move.pushes else name
                    endings.append(Timed(ShownResult(name), index))
        return ShownHand(
            from_step(self.since, cards),
            totals=from_step(self.since, self._totals(face_up, (DEALER, 0) in self._finished)),
            endings=from_step(self.since, endings if self.is_told else ()),
        )

    def spot(self, spot: Spot) -> ShownSpot:
        choices = [choice for choice in self.view.choices if choice.spot == spot.number]
        acting = {choice.hand for choice in choices if isinstance(choice, ActionChoice)}
        hands = []
        for number, hand in enumerate(spot.hands):
            dealt = self._dealt[spot.number][number]
            totals = self._totals(dealt, hand.stood or (spot.number, number) in self._finished)
            hands.append(
                ShownHand(
                    from_step(self.since, (Timed(card, at) for card, at in dealt)),
                    spot.number,
                    number,
                    stakes=tuple(self._on_hand(spot, number, stake) for stake in hand.stakes),
                    totals=from_step(self.since, totals[1:] or totals),
                    is_doubled=hand.doubled,
                    is_acting=number in acting,
                )
            )
        beside = (
            self._stake([amount], spot.number, wager, 0, bettor.number)
            for bettor in spot.bettors
            for wager, amount in self._staked_beside[spot.number, bettor.number].items()
        )
        asked = {choice.bettor for choice in choices}
        bets: Counter[int] = Counter()
        for hand in spot.hands:
            bets.update({stake.bettor: stake.amount for stake in hand.stakes})
        backers = (each.number for each in spot.backers)
        return ShownSpot(
            spot.number,
            tuple(hands),
            tuple(beside),
            bet=bets[OWNER],
            is_asked=OWNER in asked,
            backers=tuple(ShownBacker(each, bets[each], each in asked) for each in backers),
        )

    def calls(self) -> tuple[Timed[Spoken], ...]:
        """Each stands until the next, or until the dealer turns to their own hand."""
        log = self.view.log if self.is_told else ()
        calls = in_succession(
            (call, index)
            for index, move in enumerate(log)
            if (call := call_for(move, self.house.calls))
        )
        turn = next((i for i, move in enumerate(log) if isinstance(move, Reveal | Collect)), None)
        if turn is not None:
            calls = [
                call._replace(until=min(turn, call.until or turn))
                if (call.at or 0) < turn
                else call
                for call in calls
            ]
        return from_step(self.since, calls)

    def _totals(self, dealt: Dealt, is_finished: bool) -> list[Timed[Total]]:
        """The total after each card: a soft one both ways, until the hand is finished."""
        totals = []
        for count, (_card, at) in enumerate(dealt if self.is_told else (), 1):
            total = total_of(card for card, _at in dealt[:count])
            totals.append((total.as_called(is_last=is_finished and count == len(dealt)), at))
        return in_succession(totals)

    def _on_hand(self, spot: Spot, hand: int, stake: HandStake) -> Stake:
        bet = spot.bettor(stake.bettor).bet
        is_apart = stake.amount > bet and not self.is_compact
        amounts = [bet, stake.amount - bet] if is_apart else [stake.amount]
        return self._stake(amounts, spot.number, Wager.HAND, hand, stake.bettor)

    def _stake(self, amounts: list[Amount], spot: int, wager: str, hand: int, bettor: int) -> Stake:
        chips, rules = self.house.chips, self.view.rules
        stacks = tuple(map(chips.stack, amounts))
        stake = Stake(
            stacks,
            spot,
            wager,
            hand,
            bettor=bettor,
            place=place_class(wager, rules),
            amount=sum(amounts),
        )
        if wager is not Wager.HAND:
            stake = stake._replace(name=wager_name(rules, wager))
        if (spot, wager, hand, bettor) not in self._settled:
            return stake
        index, step = self._settled[spot, wager, hand, bettor]
        until = index if isinstance(step, Take) or self.view.is_void else self._handed_back(index)
        is_gone = until is not None and until < self.since
        name = OUTCOMES[step.outcome] if wager is Wager.HAND else stake.name
        result = ShownResult(name, step.net, stake.place, bettor)
        results = [Timed(result, index)] if self.is_told else []
        return stake._replace(
            stacks=() if is_gone else stacks,
            payout=chips.stack(step.amount) if isinstance(step, Pay) and not is_gone else (),
            settlement=step,
            paid_at=index if index >= self.since else None,
            until=until,
            results=from_step(self.since, results),
        )

    def _handed_back(self, settled: int) -> int | None:
        """Winnings lie on the felt until somebody next decides, or the round is cleared."""
        for index, move in enumerate(self.view.log[settled:], settled):
            if isinstance(move, Answer | Act | Follow) or move == Collect(DEALER):
                return index
        return None

    @cached_property
    def _dealt(self) -> dict[int, list[Dealt]]:
        hands: dict[int, list[Dealt]] = defaultdict(lambda: [[]])
        acting = 0
        for index, move in enumerate(self.view.log):
            match move:
                case Deal(spot=spot, card=Card() as card) if spot != DEALER:
                    hands[spot][move.hand].append((card, index))
                case Announce():
                    acting = move.hand
                case Act(action=Action.SPLIT):
                    hands[move.spot].insert(acting + 1, [hands[move.spot][acting].pop()])
        return hands

    @cached_property
    def _finished(self) -> set[tuple[int, int]]:
        """The spot and hand of each that has had its last total called."""
        return {(m.spot, m.hand) for m in self.view.log if isinstance(m, Announce) and m.is_last}

    @cached_property
    def _staked_beside(self) -> dict[tuple[int, int], dict[str, Amount]]:
        """From the log, since a spot forgets a stake once it is settled."""
        staked = {}
        for move in self.view.log:
            if isinstance(move, Bet):
                staked[move.spot, move.bettor] = dict(move.side_bets)
            elif isinstance(move, Answer) and move.amount:
                staked[move.spot, move.bettor][Wager.INSURANCE] = move.amount
        return staked

    @cached_property
    def _settled(self) -> dict[tuple[int, str, int, int], tuple[int, Settlement]]:
        return {
            (move.spot, move.wager, move.hand, move.bettor): (index, move)
            for index, move in enumerate(self.view.log)
            if isinstance(move, Settlement)
        }
