"""The cards of a side bet: those that make a line, and those that just miss it."""

from collections.abc import Iterator
from dataclasses import fields, replace
from random import Random
from typing import NamedTuple, Self

from tables.blackjack.cards import (
    DECK,
    SUITS,
    Card,
    format_cards,
    is_two_card_21,
    parse_cards,
    total_of,
)
from tables.blackjack.conditions import Conditions, Span
from tables.blackjack.house.house_rules import House
from tables.blackjack.procedure import dealer_must_draw
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import Line, LooksAt, SideBet
from tables.blackjack.side_bets.deals import decks_for, nearly, some_deal
from trainer.dealing.notation import Json, Stack, read_piles, write_piles

Dealt = tuple[Card, ...]

LOSES = "loses"
_SMALL_CHANGES = 6
_CHANGES = 30


class Deal(NamedTuple):
    """The cards are the spot's two and then the dealer's, as many as decide the bet.

    `missed` names the line of which they are a near miss, if they were drawn as one.
    """

    bet: SideBet
    cards: Dealt
    stake: Stack = ()
    missed: str = ""

    @classmethod
    def read(cls, house: House, given: Json) -> Self:
        bet, cards = house.rules.side_bets[given["side_bet"]], parse_cards(given["cards"])
        return cls(bet, cards, read_piles(given["chips"]), given.get("missed", ""))

    def write(self) -> Json:
        cards, chips = format_cards(self.cards), write_piles(self.stake)
        missed = {"missed": self.missed} if self.missed else {}
        return {"side_bet": self.bet.name, "cards": cards, "chips": chips, **missed}

    @property
    def lines(self) -> list[Line]:
        """The first is the one that is paid."""
        return self.bet.lines_made_by(self.cards)

    @property
    def key(self) -> str:
        return self.lines[0].name if self.lines else LOSES

    @property
    def waits(self) -> bool:
        return self.bet.waits(self.cards)


def making(bet: SideBet, line: Line, rules: Rules, random: Random) -> Deal:
    return Deal(bet, _decided(bet, some_deal(bet, line, rules, random), rules, random))


def just_missing(bet: SideBet, line: Line, rules: Rules, random: Random) -> Deal | None:
    """With one card changed, by as little as will do. None if no change comes close."""
    cards = making(bet, line, rules, random).cards
    for attempt in range(_CHANGES):
        place = random.randrange(2 if bet.cards is LooksAt.DEALER else 0, len(cards))
        if attempt >= _SMALL_CHANGES:
            other = random.choice(DECK)
        elif random.random() < 0.5:
            other = Card(cards[place].rank, random.choice(SUITS))
        else:
            (other,) = nearly(cards[place : place + 1], random)
        changed = _decided(bet, (*cards[:place], other, *cards[place + 1 :]), rules, random)
        if decks_for(changed) <= rules.decks and comes_close(bet, line, changed):
            return Deal(bet, changed, missed=line.name)
    return None


def comes_close(bet: SideBet, line: Line, cards: Dealt) -> bool:
    """The cards fail just one condition: a total or a count by one, or any other by one card."""

    def meet(conditions: Conditions, dealt: Dealt) -> bool:
        return bool(replace(bet, lines=(line._replace(conditions=conditions),)).winning_line(dealt))

    if meet(line.conditions, cards):
        return False
    if any(meet(wider, cards) for wider in _wider_by_one(line.conditions)):
        return True
    changes = ((*cards[:at], card, *cards[at + 1 :]) for at in range(len(cards)) for card in DECK)
    return any(meet(fewer, cards) for fewer in _with_one_dropped(line.conditions)) and any(
        meet(line.conditions, changed) for changed in changes
    )


def _wider_by_one(conditions: Conditions) -> Iterator[Conditions]:
    if total := conditions.total:
        yield replace(conditions, total=Span(total.least - 1, total.most + 1))
    if count := conditions.count:
        yield replace(conditions, count=Span(count.least - 1, count.most + 1))


def _with_one_dropped(conditions: Conditions) -> Iterator[Conditions]:
    for field in fields(conditions):
        if field.name not in ("total", "count"):
            yield replace(conditions, **{field.name: getattr(Conditions(), field.name)})


def _decided(bet: SideBet, cards: Dealt, rules: Rules, random: Random) -> Dealt:
    """With no more of the dealer's cards than the bet waits for, and no fewer.

    A second card that is only added gives no blackjack, so the line stays the same.
    """
    if not bet.waits(cards):
        return cards[:3]
    if bet.cards is not LooksAt.DEALER:
        plain = [card for card in _left(cards, rules) if not is_two_card_21((cards[2], card))]
        return (*cards, random.choice(plain))[:4]
    dealt = cards[:3]
    while dealer_must_draw(rules, total_of(dealt[2:])):
        planned = cards[len(dealt) : len(dealt) + 1]
        dealt += planned or (random.choice(_left(dealt, rules)),)
    return dealt


def _left(dealt: Dealt, rules: Rules) -> list[Card]:
    return [card for card in DECK if dealt.count(card) < rules.decks]
