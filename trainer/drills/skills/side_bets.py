"""Find a side bet's line in the pay table, and pay it."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import RANKS, SUITS, Card, format_cards, parse_cards
from tables.blackjack.house import House
from tables.blackjack.money import Odds
from tables.blackjack.pay_lines import PLAINEST_DEALS, paying_lines
from tables.blackjack.side_bets import SideBet, winning_line
from tables.blackjack.working import Share, stake_of, won_at
from tables.wording.names import PAY_LINES, WAGERS, odds_text

from ..bets import MIXED, ONE_COLOUR, Shape, plain_bet, try_bet
from ..exhibits import Cards, Chips, Exhibit, Printed, Row, Text
from ..notation import Json, Stack, read_piles, write_piles
from ..payouts.base import PayoutSkill, Worked, question_for, share_label
from ..payouts.slips import Slip, at_other_odds, winning_slips
from ..payouts.steps import pay_lines, paying, rounding_rule
from ..skill import Kind, Mistake, Posed, Question

_SHAPES = (ONE_COLOUR, (*ONE_COLOUR, *MIXED), tuple(Shape))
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


def _cards_for(line: str, kind: str, random: Random) -> tuple[Card, ...]:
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


def _stakes(house: House, bet: SideBet) -> range:
    limits = house.side_bet_limits[bet]
    return range(limits.least, limits.most + 1, house.rules.smallest_chip)


def _share(kind: str) -> Share:
    return Share.RETURNED if kind == "returned" else Share.WINNINGS


def _rounding(house: House, bet: SideBet) -> str:
    odds = house.rules.side_bets[bet].values()
    return rounding_rule(house, *odds, step=house.rules.smallest_chip)


def _pay_table(house: House, bet: SideBet) -> Printed:
    table = house.rules.side_bets[bet].items()
    lines = pay_lines(f"{PAY_LINES[line]} {odds_text(odds)}" for line, odds in table)
    rounding = _rounding(house, bet)
    return Printed(str(WAGERS[bet]), f"{lines} · {rounding}" if rounding else lines)


def _illustrated(house: House, bet: SideBet) -> list[Exhibit]:
    if bet is SideBet.PAIRS:
        shown, words = 2, _("Pairs wins if the player's first two cards are of the same rank.")
    else:
        shown = 3
        words = _(
            "21+3 joins the player's two cards to the dealer's up card. A flush is one suit, and "
            "a straight is three ranks in a row. An ace is high or low, but K-A-2 is no straight."
        )
    table = house.rules.side_bets[bet]
    examples = [
        Cards(PLAINEST_DEALS[line][:shown], str(PAY_LINES[line]), odds_text(table[line]))
        for line in paying_lines(house.rules, bet)
    ]
    return [Text(words), Row(examples)]


class SideBets(PayoutSkill):
    name = "side-bets"
    place = 70
    title = gettext_lazy("Paying side bets")
    kinds = (
        Kind("pairs", 1, gettext_lazy("Pairs, on one colour")),
        Kind("three_card", 1, gettext_lazy("21+3, on one colour")),
        Kind("mixed", 2, gettext_lazy("Any line, on any stack")),
        Kind("several_lines", 2, gettext_lazy("Cards that fit several lines")),
        Kind("aces", 3, gettext_lazy("An ace in 21+3")),
        Kind("awkward", 3, gettext_lazy("Odd stakes")),
        Kind("returned", 3, gettext_lazy("The total returned")),
    )
    target_milliseconds = 12000

    def applies_to(self, house: House) -> bool:
        return bool(self._on_offer(house))

    def _on_offer(self, house: House) -> list[SideBet]:
        return [bet for bet in house.rules.side_bets if paying_lines(house.rules, bet)]

    def lesson(self, house: House) -> list[Exhibit]:
        bets = self._on_offer(house)
        line = paying_lines(house.rules, bets[0])[0]
        odds = house.rules.side_bets[bets[0]][line]
        return [
            Text(
                _(
                    "A side bet is settled straight after the deal, and the hand plays on. Find "
                    "the best line that the cards fit and pay that one only. With no line, take it."
                )
            ),
            *(exhibit for bet in bets for exhibit in _illustrated(house, bet)),
            Text(
                _("Multiply colour by colour, then add. For the line %(line)s:")
                % {"line": PAY_LINES[line]}
            ),
            *paying(house, plain_bet(house, odds, _stakes(house, bets[0])), odds).steps,
        ]

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        on_offer = self._on_offer(house)
        only = {
            "pairs": SideBet.PAIRS,
            "three_card": SideBet.THREE_CARD,
            "aces": SideBet.THREE_CARD,
        }
        bet = only.get(kind) or random.choice(on_offer)
        if bet not in on_offer:
            return None
        cards = _cards_for(random.choice(paying_lines(house.rules, bet)), kind, random)
        deal = Deal(bet, cards, ())
        if max(map(cards.count, cards)) > house.rules.decks or not deal.line(house):
            return None
        if kind == "several_lines" and len(deal.lines(house)) < 2:
            return None
        shapes = _SHAPES[self.level_of(kind) - 1]
        if kind == "awkward":
            shapes = (Shape.HALF_CHIPS, Shape.ODD_AMOUNT, Shape.ROUNDED)
        stake = try_bet(house, shapes, random, deal.odds(house), _stakes(house, bet))
        if stake is None:
            return None
        given = {"side_bet": str(bet), "cards": format_cards(cards), "chips": write_piles(stake)}
        won = won_at(house.rules, stake_of(stake), deal.odds(house))
        return question_for(kind, given, won.share(_share(kind)))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        deal, share = Deal.read(given), _share(kind)
        if share is Share.RETURNED:
            prompt = _("What is the total returned on this side bet, stake included?")
        else:
            prompt = _("Pay this side bet. What are the winnings?")
        things = [
            Cards(deal.cards[:2], _("Player")),
            Cards(deal.cards[2:], _("Dealer")),
            Chips(deal.stake, str(WAGERS[deal.bet])),
        ]
        form = self.form(house, kind, share_label(share))
        return Posed(prompt, [_pay_table(house, deal.bet), Row(things)], form)

    def work(self, house: House, kind: str, given: Json) -> Worked:
        deal = Deal.read(given)
        words = {"line": PAY_LINES[deal.line(house)], "odds": odds_text(deal.odds(house))}
        if len(deal.lines(house)) > 1:
            sentence = _("The cards fit several lines. The best is %(line)s, at %(odds)s.")
        else:
            sentence = _("The line is %(line)s, at %(odds)s.")
        opening = [Text(sentence % words)]
        if deal.bet is SideBet.THREE_CARD and {card.rank for card in deal.cards} == set("KA2"):
            opening.append(Text(_("K-A-2 is no straight.")))
        steps, amount = paying(house, deal.stake, deal.odds(house), _share(kind))
        return Worked([*opening, *steps], amount)

    def slips(self, house: House, kind: str, given: Json) -> Iterator[Slip]:
        deal, share = Deal.read(given), _share(kind)
        yield from winning_slips(house, deal.stake, deal.odds(house), share)
        right = {"line": PAY_LINES[deal.line(house)], "odds": odds_text(deal.odds(house))}
        for line, odds in house.rules.side_bets[deal.bet].items():
            text = _("That is the line %(used)s. These cards pay as %(line)s, at %(odds)s.")
            mistake = Mistake("wrong_line", text % {"used": PAY_LINES[line], **right})
            yield from at_other_odds(house, deal.stake, odds, share, mistake)


SKILLS = [SideBets()]
