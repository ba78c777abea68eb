"""Play every deal of a small shoe through the engine, with exact chances."""

from collections import Counter
from fractions import Fraction

from tables.blackjack import dealer
from tables.blackjack.cards import DECK, RANKS, Card, total_of
from tables.blackjack.moves import OWNER, Action, Bet
from tables.blackjack.round import Stage
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import CLOSE_BETS, Deal, Outcome, Settlement, Step
from tables.odds.simulation import unrounded_bet
from tables.odds.stock import Stock


def stock_of(shoe):
    """`shoe` maps a rank to its number of cards."""
    counts = Counter()
    for rank, copies in shoe.items():
        counts[Card(rank, "S").points] += copies
    ten_ranks = sum(rank in shoe for rank in RANKS[9:])
    return Stock(tuple(counts[points] for points in range(1, 11)), ten_ranks or 1)


class EveryDeal:
    """`seen` gathers what happened in the rounds played, as `what_happens` names it.

    Values are those of `bettor`, who bets behind the owner unless they are the owner.
    """

    def __init__(self, rules, shoe, choose, bettor=OWNER):
        self.rules, self.choose, self.bettor, self.seen = rules, choose, bettor, set()
        self._cards = [Card(rank, "S") for rank in shoe]
        self._copies = tuple(shoe.values())
        self._known = {}

    def house_edge(self):
        return -self.value_after(())

    def value_after(self, cards):
        """For a unit bet, once these cards of the shoe have been dealt."""
        bet = unrounded_bet(self.rules)
        bets = [Bet(1, bet, bettor=each) for each in sorted({OWNER, self.bettor})]
        # The engine only needs to see that there are cards: each is put in as it is dealt.
        round = dealer.apply(dealer.play(dealer.start(self.rules, Shoe(DECK)), *bets), CLOSE_BETS)
        for card in cards:
            round = dealer.apply(round._replace(shoe=Shoe((card, card, card))), round.due[0])
        seen = Counter(card.rank for card in cards)
        left = (
            copies - seen[card.rank] for card, copies in zip(self._cards, self._copies, strict=True)
        )
        return self._still_to_win(round, tuple(left)) / bet

    def _still_to_win(self, round, left):
        won = 0
        while round.stage < Stage.CLEARING:
            due = round.due[0]
            if isinstance(due, Deal):
                return won + self._over_next_card(round, left)
            spot = round.spot(1)
            move = due if isinstance(due, Step) else self.choose(round.up_card, spot, due)
            self.seen.update(what_happens(round, spot, due, move))
            round = dealer.apply(round, move)
            won += round.spot(1).bettor(self.bettor).net - spot.bettor(self.bettor).net
        return won

    def _over_next_card(self, round, left):
        key = (left, _situation(round))
        if key not in self._known:
            assert any(left), "The shoe ran out."
            won = 0
            for place, (card, copies) in enumerate(zip(self._cards, left, strict=True)):
                if copies:
                    dealt = dealer.apply(
                        round._replace(shoe=Shoe((card, card, card))), round.due[0]
                    )
                    fewer = (*left[:place], copies - 1, *left[place + 1 :])
                    won += copies * self._still_to_win(dealt, fewer)
            self._known[key] = Fraction(won, sum(left))
        return self._known[key]


def _situation(round):
    """All that the rest of a round depends on, so that many deals share one answer."""
    hands = round.spot(1).hands
    if round.stage is Stage.DEALING:
        return round.dealer, hands
    playing = round.stage is Stage.PLAYERS
    in_play, finished = [], []
    for index, hand in enumerate(hands):
        if playing and hand.awaits_card:
            in_play.append((hand.cards[0], *sorted(hand.cards), hand.doubled, hand.is_split, index))
            in_play.append(hand.stakes[1:])
        elif hand.is_open:
            total, backers = min(hand.total.best, 22), hand.stakes[1:]
            ending = (total, hand.stake, hand.is_blackjack, hand.surrendered, backers)
            finished.append((*ending, index == 0 and round.rules.blackjack_takes == "original"))
    dealers = round.dealer if playing else tuple(sorted(round.dealer))
    return dealers, tuple(in_play), tuple(sorted(finished)), playing and len(hands)


def what_happens(round, spot, due, move):
    """Names for the rarer parts of the rules that this move uses."""
    if isinstance(move, Settlement):
        hand = spot.hands[move.hand]
        yield from _kinds(str(move.outcome), hand)
        if round.stage is Stage.SETTLING and hand.total.is_bust:
            yield from _kinds("a bust that waited", hand)
        if move.outcome is Outcome.PUSH and total_of(round.dealer).is_bust:
            yield "22 pushes"
        if round.dealer_has_blackjack and round.is_unchecked:
            if move.outcome is Outcome.LOSE:
                share = "whole" if move.amount == hand.stake else "part"
                yield from _kinds(f"blackjack takes {share}", hand)
                if move.hand and round.rules.blackjack_takes != "all":
                    yield "blackjack takes a later hand"
                if hand.surrendered:
                    yield "blackjack takes a surrender"
            elif move.outcome is Outcome.PUSH and hand.is_split:
                yield from _kinds("blackjack returns", hand)
        if len(spot.hands) == 4:
            yield "four hands"
        if move.outcome in {Outcome.WIN, Outcome.LOSE, Outcome.PUSH}:
            ranks = "".join(sorted(card.rank for card in hand.cards))
            if ranks in {"678", "777"} or len(ranks) == 5:
                yield from _kinds("no premium", hand)
        if len(round.dealer) > 2 and {card.rank for card in round.dealer[:2]} == {"A", "6"}:
            yield "dealer hits soft 17"
    elif hasattr(move, "offer") and getattr(move, "accept", False):
        yield f"accepts {move.offer}"
        yield f"accepts {move.offer} against {round.up_card.rank}"
    elif hasattr(move, "action"):
        hand = spot.hands[due.hand]
        yield from _kinds(str(move.action), hand)
        if hand.cards[0].is_ace and (hand.is_split or move.action is Action.SPLIT):
            yield from _kinds(f"aces {move.action}", hand)
        if move.action is Action.DOUBLE:
            yield from _kinds(f"double on {len(hand.cards)} cards", hand)
        if move.action is Action.HIT and hand.total.best == 21:
            yield "hit on soft 21"
        if {card.points for card in hand.cards} == {10}:
            if move.action is Action.SPLIT:
                yield "tens split"
            elif Action.SPLIT not in due.options and len(spot.hands) == 1:
                yield "tens that are no pair"


def _kinds(name, hand):
    yield name
    if hand.is_split:
        yield f"{name} after a split"
    if hand.doubled:
        yield f"{name} after a double"
