"""The three cards that decide a side bet: dealt to make a line, or to just miss them all."""

from random import Random
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from tables.blackjack.cards import RANKS, SUITS, Card, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Odds
from tables.blackjack.side_bets import SideBet, winning_line
from tables.wording.names import PAY_LINES, odds_text
from trainer.dealing.notation import Json, Stack, read_piles
from trainer.drills.exhibits.basic import Text

_SUITED = ("suited", "flush", "straight_flush", "suited_trips")


class Deal(NamedTuple):
    """The cards are the spot's two and then the dealer's up card."""

    bet: SideBet
    cards: tuple[Card, ...]
    stake: Stack

    @classmethod
    def read(cls, given: Json) -> Self:
        cards = parse_cards(given["cards"])
        return cls(SideBet(given["side_bet"]), cards, read_piles(given["chips"]))

    def line(self, house: House) -> str:
        """Empty if the bet loses."""
        return winning_line(self.bet, house.rules.side_bets[self.bet], *self.cards) or ""

    def odds(self, house: House) -> Odds:
        return house.rules.side_bets[self.bet][self.line(house)]

    def lines(self, house: House) -> list[str]:
        """Every line that the cards satisfy."""
        table = house.rules.side_bets[self.bet].items()
        return [line for line, odds in table if winning_line(self.bet, {line: odds}, *self.cards)]


def cards_for(line: str, kind: str, random: Random) -> tuple[Card, ...]:
    """Likely to make the line; the engine has the last word."""
    low = random.randrange(1, len(RANKS) - 2)
    if kind == "aces":
        ranks = random.sample(random.choice(("A23", "QKA", "KA2")), 3)
    elif line.startswith("straight"):
        ranks = random.sample(RANKS[low : low + 3], 3)
    elif line == "flush":
        ranks = random.choices(RANKS, k=3)
    else:
        rank = random.choice(RANKS)
        ranks = [rank, rank, rank if line.endswith("trips") else random.choice(RANKS)]
    suits = random.choices(SUITS, k=3)
    if line in _SUITED:
        suits = [suits[0], suits[0], suits[2] if line == "suited" else suits[0]]
    elif line == "same_color":
        suits[:2] = random.sample(random.choice(("SC", "HD")), 2)
    return tuple(map(Card, ranks, suits))


def nearly(cards: tuple[Card, ...], random: Random) -> tuple[Card, ...]:
    """With one card moved a rank or to another suit, or the dealer's changed with a player's."""
    if random.random() < 0.25:
        return cards[::-1]
    place = random.randrange(len(cards))
    rank = RANKS[(RANKS.index(cards[place].rank) + random.choice((1, -1))) % len(RANKS)]
    return (*cards[:place], Card(rank, random.choice(SUITS)), *cards[place + 1 :])


def line_working(house: House, deal: Deal) -> list[Text]:
    if line := deal.line(house):
        sentence = (
            _("The cards fit several lines. The best is %(line)s, at %(odds)s.")
            if len(deal.lines(house)) > 1
            else _("The line is %(line)s, at %(odds)s.")
        )
        steps = [Text(sentence % {"line": PAY_LINES[line], "odds": odds_text(deal.odds(house))})]
    else:
        steps = [Text(_("The cards fit no line of this pay table, so the side bet is taken."))]
    if deal.bet is SideBet.THREE_CARD and {card.rank for card in deal.cards} == set("KA2"):
        steps.append(Text(_("K-A-2 is no straight.")))
    if deal.bet is SideBet.PAIRS and not line:
        steps.append(Text(_("Only the player's two cards count for Pairs.")))
    return steps
