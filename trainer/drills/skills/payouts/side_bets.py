"""Find a side bet's line in the pay table, and pay it."""

from collections.abc import Iterator
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import Card, format_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, stake_of, won_at
from tables.blackjack.pay_lines import PLAINEST_DEALS, paying_lines
from tables.blackjack.side_bets import SideBet
from tables.wording.names import PAY_LINES, WAGERS, odds_text
from trainer.dealing.bets import MIXED, ONE_COLOUR, Shape, plain_bet, try_bet
from trainer.dealing.notation import Json, write_piles
from trainer.drills.answers import OneOf, Option
from trainer.drills.exhibits.basic import Cards, Chips, Exhibit, Printed, Row, Text
from trainer.drills.payouts.base import PayoutSkill, Worked, question_for, share_label
from trainer.drills.payouts.slips import Slip, at_other_odds, winning_slips
from trainer.drills.payouts.steps import pay_lines, paying, rounding_rule
from trainer.drills.skill import ROUNDING_SETTINGS, Explanation, Kind, Mistake, Posed, Question

from .side_deal import Deal, cards_for, line_working, nearly

_SHAPES = (ONE_COLOUR, (*ONE_COLOUR, *MIXED), tuple(Shape))
LOSES = "loses"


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


def _which_line(
    house: House, bet: SideBet, cards: tuple[Card, ...], random: Random
) -> Question | None:
    deal = Deal(bet, nearly(cards, random) if random.random() < 0.5 else cards, ())
    odds = [house.rules.side_bets[bet][line].ratio for line in deal.lines(house)]
    # Two lines at the best odds would both be right.
    is_tied = bool(odds) and odds.count(max(odds)) > 1
    if is_tied or max(map(deal.cards.count, deal.cards)) > house.rules.decks:
        return None
    given = {"side_bet": str(bet), "cards": format_cards(deal.cards), "chips": []}
    return Question("line", given, deal.line(house) or LOSES)


class SideBets(PayoutSkill):
    name = "side-bets"
    place = 70
    depends_on = ("side_bets", *ROUNDING_SETTINGS)
    title = gettext_lazy("Paying side bets")
    kinds = (
        Kind("line", 1, gettext_lazy("Which line wins, if any")),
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
        cards = cards_for(random.choice(paying_lines(house.rules, bet)), kind, random)
        if kind == "line":
            return _which_line(house, bet, cards, random)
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

    def is_realistic(self, house: House, question: Question) -> bool:
        return question.kind == "line" or super().is_realistic(house, question)

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        deal, share = Deal.read(given), _share(kind)
        table = _pay_table(house, deal.bet)
        cards = [Cards(deal.cards[:2], _("Player")), Cards(deal.cards[2:], _("Dealer"))]
        if kind == "line":
            lines = paying_lines(house.rules, deal.bet)
            options = [Option(line, str(PAY_LINES[line])) for line in lines]
            choice = OneOf([*options, Option(LOSES, _("None: it loses"))])
            return Posed(_("Which line does this side bet win on?"), [table, Row(cards)], choice)
        if share is Share.RETURNED:
            prompt = _("What is the total returned on this side bet, stake included?")
        else:
            prompt = _("Pay this side bet. What are the winnings, without the stake?")
        things = Row([*cards, Chips(deal.stake, str(WAGERS[deal.bet]))])
        return Posed(prompt, [table, things], self.form(house, kind, share_label(share)))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        if kind != "line":
            return super().explain(house, kind, given)
        deal = Deal.read(given)
        return Explanation(line_working(house, deal), deal.line(house) or LOSES)

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        if question.kind != "line":
            return super().diagnose(house, question, answer)
        if question.key == LOSES:
            return Mistake("loser_paid", _("You paid a side bet that loses."))
        if answer == LOSES:
            return Mistake("winner_taken", _("You took a side bet that wins."))
        if answer in Deal.read(question.given).lines(house):
            return Mistake("lower_line", _("The cards fit that line, but another pays more."))
        return Mistake("wrong_line", _("The cards do not fit that line."))

    def work(self, house: House, kind: str, given: Json) -> Worked:
        deal = Deal.read(given)
        steps, amount = paying(house, deal.stake, deal.odds(house), _share(kind))
        return Worked([*line_working(house, deal), *steps], amount)

    def slips(self, house: House, kind: str, given: Json) -> Iterator[Slip]:
        deal, share = Deal.read(given), _share(kind)
        yield from winning_slips(house, deal.stake, deal.odds(house), share)
        right = {"line": PAY_LINES[deal.line(house)], "odds": odds_text(deal.odds(house))}
        for line, odds in house.rules.side_bets[deal.bet].items():
            text = _("That is the line %(used)s. These cards pay as %(line)s, at %(odds)s.")
            mistake = Mistake("wrong_line", text % {"used": PAY_LINES[line], **right})
            yield from at_other_odds(house, deal.stake, odds, share, mistake)


SKILLS = [SideBets()]
