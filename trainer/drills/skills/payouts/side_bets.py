"""Find a side bet's line in the pay table, and pay it."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import Card, format_cards, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of, won_at
from tables.blackjack.side_bets.bets import SIDE_BETS, Line, SideBet
from tables.blackjack.side_bets.deals import (
    cards_that_count,
    decks_for,
    nearly,
    paying_lines,
    plainest_deal,
    some_deal,
)
from tables.wording.names import WAGERS, odds_text
from tables.wording.side_bets import SIDE_BET_WORDS, line_name
from trainer.dealing.bets import MIXED, ONE_COLOUR, Shape, plain_bet, try_bet
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json, Stack, read_piles, write_piles
from trainer.drills.answers import OneOf, Option
from trainer.drills.exhibits.basic import Cards, Chips, Exhibit, Printed, Row
from trainer.drills.exhibits.rule_lines import rounding_rule
from trainer.drills.skill import ROUNDING_SETTINGS, Explanation, Kind, Posed, Question

from .payout_skill import PayoutSkill, question_for
from .payout_working import pay_lines, paying
from .wrong_amounts import at_other_odds, winning_mistakes

LOSES = "loses"
_SHAPES = (ONE_COLOUR, (*ONE_COLOUR, *MIXED), tuple(Shape))
_ROUND_THE_CORNER = "KA2"
_WITH_AN_ACE = ("A23", "QKA", _ROUND_THE_CORNER)


class Deal(NamedTuple):
    """The cards are the spot's two and then the dealer's up card."""

    bet: SideBet
    cards: tuple[Card, ...]
    stake: Stack = ()

    @classmethod
    def read(cls, house: House, given: Json) -> Self:
        bet = house.rules.side_bets[given["side_bet"]]
        return cls(bet, parse_cards(given["cards"]), read_piles(given["chips"]))

    def write(self) -> Json:
        cards, chips = format_cards(self.cards), write_piles(self.stake)
        return {"side_bet": self.bet.name, "cards": cards, "chips": chips}

    @property
    def lines(self) -> list[Line]:
        """The first is the one that is paid."""
        return self.bet.lines_made_by(self.cards)

    @property
    def key(self) -> str:
        return self.lines[0].name if self.lines else LOSES

    def told(self, line: Line) -> dict[str, str]:
        return {"line": line_name(self.bet, line.name), "odds": odds_text(line.pays)}


def _has_straights(bet: SideBet) -> bool:
    return any(line.conditions.straight for line in SIDE_BETS[bet.name].lines)


def _line_working(deal: Deal) -> list[str]:
    if lines := deal.lines:
        sentence = (
            _("The cards fit several lines. The best is %(line)s, at %(odds)s.")
            if len(lines) > 1
            else _("The line is %(line)s, at %(odds)s.")
        )
        steps = [sentence % deal.told(lines[0])]
    else:
        steps = [_("The cards fit no line of this pay table, so the side bet is taken.")]
    if _has_straights(deal.bet) and {card.rank for card in deal.cards} == set(_ROUND_THE_CORNER):
        steps.append(_("K-A-2 is no straight."))
    if not lines and (reminder := SIDE_BET_WORDS[deal.bet.name].if_lost):
        steps.append(str(reminder))
    return steps


def _pay_table(house: House, bet: SideBet) -> Printed:
    lines = pay_lines(f"{line_name(bet, line.name)} {odds_text(line.pays)}" for line in bet.lines)
    rounding = rounding_rule(house, *bet.pay_table.values(), step=house.rules.smallest_chip)
    return Printed(str(WAGERS[bet.name]), f"{lines} · {rounding}" if rounding else lines)


def _example(house: House, bet: SideBet, line: Line) -> Cards:
    return Cards(
        cards_that_count(bet, line, plainest_deal(bet, line, house.rules) or ()),
        line_name(bet, line.name),
        odds_text(line.pays),
    )


def _on_offer(house: House) -> list[SideBet]:
    return [bet for bet in house.rules.side_bets.values() if paying_lines(bet, house.rules)]


def _deal(house: House, kind: str, random: Random) -> Deal | None:
    bets = _on_offer(house)
    if kind in SIDE_BET_WORDS:
        bets = [bet for bet in bets if bet.name == kind]
    elif kind == "aces":
        bets = [bet for bet in bets if _has_straights(bet)]
    if not bets:
        return None
    bet = random.choice(bets)
    cards = some_deal(bet, random.choice(paying_lines(bet, house.rules)), house.rules, random)
    if kind == "aces":
        ranks = random.sample(random.choice(_WITH_AN_ACE), len(cards))
        cards = tuple(Card(rank, card.suit) for rank, card in zip(ranks, cards, strict=True))
    elif kind == "line" and random.random() < 0.5:
        cards = nearly(cards, random)
    return Deal(bet, cards) if decks_for(cards) <= house.rules.decks else None


class SideBets(PayoutSkill):
    name = "side-bets"
    place = 70
    depends_on = ("side_bets", *ROUNDING_SETTINGS)
    title = gettext_lazy("Paying side bets")
    kinds = (
        Kind("line", 1, gettext_lazy("Which line wins, if any")),
        *(Kind(name, 1, words.drill) for name, words in SIDE_BET_WORDS.items()),
        Kind("mixed", 2, gettext_lazy("Any line, on any stack")),
        Kind("several_lines", 2, gettext_lazy("Cards that fit several lines")),
        Kind("aces", 3, gettext_lazy("An ace in 21+3")),
        Kind("awkward", 3, gettext_lazy("Odd stakes")),
        Kind("returned", 3, gettext_lazy("The total returned")),
    )
    target_milliseconds = 12000

    def applies_to(self, house: House) -> bool:
        return bool(_on_offer(house))

    def lesson(self, house: House) -> Iterator[Exhibit]:
        bets = _on_offer(house)
        yield _(
            "A side bet is settled straight after the deal, and the hand plays on. Find "
            "the best line that the cards fit and pay that one only. With no line, take it."
        )
        for bet in bets:
            yield str(SIDE_BET_WORDS[bet.name].lesson)
            yield Row([_example(house, bet, line) for line in paying_lines(bet, house.rules)])
        name, line = bets[0].name, paying_lines(bets[0], house.rules)[0]
        method = _("Multiply colour by colour, then add. For the line %(line)s:")
        yield method % {"line": line_name(bets[0], line.name)}
        stake = plain_bet(house, line.pays, house.side_stakes(name))
        yield from paying(house, stake, line.pays).steps

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        deal = _deal(house, kind, random)
        if deal is None:
            return None
        odds = [line.pays for line in deal.lines]
        if kind == "line":
            # Two lines at the best odds would both be right.
            is_tied = len(odds) > 1 and odds[0].ratio == odds[1].ratio
            return None if is_tied else Question(kind, deal.write(), deal.key)
        if len(odds) < (2 if kind == "several_lines" else 1):
            return None
        shapes = _SHAPES[self.level_of(kind) - 1]
        if kind == "awkward":
            shapes = (Shape.HALF_CHIPS, Shape.ODD_AMOUNT, Shape.ROUNDED)
        stake = try_bet(house, shapes, random, odds[0], house.side_stakes(deal.bet.name))
        if stake is None:
            return None
        won = won_at(house.rules, stake_of(stake), odds[0])
        return question_for(kind, deal._replace(stake=stake).write(), won.share(self.share(kind)))

    def is_realistic(self, house: House, question: Question) -> bool:
        return question.kind == "line" or super().is_realistic(house, question)

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        deal = Deal.read(house, given)
        table = _pay_table(house, deal.bet)
        cards = [Cards(deal.cards[:2], _("Player")), Cards(deal.cards[2:], _("Dealer"))]
        if kind == "line":
            lines = paying_lines(deal.bet, house.rules)
            options = [Option(line.name, line_name(deal.bet, line.name)) for line in lines]
            choice = OneOf([*options, Option(LOSES, _("None: it loses"))])
            return Posed(_("Which line does this side bet win on?"), [table, Row(cards)], choice)
        if kind == "returned":
            prompt = _("What is the total returned on this side bet, stake included?")
        else:
            prompt = _("Pay this side bet. What are the winnings, without the stake?")
        things = Row([*cards, Chips(deal.stake, str(WAGERS[deal.bet.name]))])
        return Posed(prompt, [table, things], self.form(house, kind))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        deal = Deal.read(house, given)
        if kind == "line":
            return Explanation(_line_working(deal), deal.key)
        working = paying(house, deal.stake, deal.lines[0].pays, self.share(kind))
        return working.after(*_line_working(deal))

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        if question.kind != "line":
            return super().diagnose(house, question, answer)
        if question.key == LOSES:
            return Mistake("loser_paid", _("You paid a side bet that loses."))
        if answer == LOSES:
            return Mistake("winner_taken", _("You took a side bet that wins."))
        if any(line.name == answer for line in Deal.read(house, question.given).lines):
            return Mistake("lower_line", _("The cards fit that line, but another pays more."))
        return Mistake("wrong_line", _("The cards do not fit that line."))

    def wrong_amounts(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        deal, share = Deal.read(house, given), self.share(kind)
        right = deal.lines[0]
        yield from winning_mistakes(house, deal.stake, right.pays, share)
        for line in deal.bet.lines:
            text = _("That is the line %(used)s. These cards pay as %(line)s, at %(odds)s.")
            used = line_name(deal.bet, line.name)
            mistake = Mistake("wrong_line", text % {"used": used, **deal.told(right)})
            yield from at_other_odds(house, deal.stake, line.pays, share, mistake)
