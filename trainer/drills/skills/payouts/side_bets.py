"""Find a side bet's line in the pay table, and pay it."""

from collections.abc import Iterator
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import Card
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, stake_of, won_at
from tables.blackjack.side_bets.bets import SideBet
from tables.blackjack.side_bets.deals import (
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
from trainer.dealing.notation import Json
from trainer.drills.answers import OneOf, Option
from trainer.drills.exhibits.basic import Cards, Chips, Exhibit, Printed, Row, Text
from trainer.drills.exhibits.rule_lines import rounding_rule
from trainer.drills.skill import ROUNDING_SETTINGS, Explanation, Kind, Posed, Question

from .payout_skill import PayoutSkill, Worked, question_for, share_label
from .payout_working import pay_lines, paying
from .side_deal import LOSES, ROUND_THE_CORNER, Deal, has_straights, line_working
from .wrong_amounts import at_other_odds, winning_mistakes

_SHAPES = (ONE_COLOUR, (*ONE_COLOUR, *MIXED), tuple(Shape))
_WITH_AN_ACE = ("A23", "QKA", ROUND_THE_CORNER)


def _share(kind: str) -> Share:
    return Share.RETURNED if kind == "returned" else Share.WINNINGS


def _pay_table(house: House, bet: SideBet) -> Printed:
    lines = pay_lines(
        f"{line_name(bet.name, line.name)} {odds_text(line.pays)}" for line in bet.lines
    )
    rounding = rounding_rule(house, *bet.pay_table.values(), step=house.rules.smallest_chip)
    return Printed(str(WAGERS[bet.name]), f"{lines} · {rounding}" if rounding else lines)


def _illustrated(house: House, bet: SideBet) -> list[Exhibit]:
    examples = [
        Cards(plainest_deal(bet, line), line_name(bet.name, line.name), odds_text(line.pays))
        for line in paying_lines(bet, house.rules.decks)
    ]
    return [Text(str(SIDE_BET_WORDS[bet.name].lesson)), Row(examples)]


def _on_offer(house: House) -> list[SideBet]:
    return [bet for bet in house.rules.side_bets.values() if paying_lines(bet, house.rules.decks)]


def _deal(house: House, kind: str, random: Random) -> Deal | None:
    bets = _on_offer(house)
    if kind in SIDE_BET_WORDS:
        bets = [bet for bet in bets if bet.name == kind]
    elif kind == "aces":
        bets = [bet for bet in bets if has_straights(bet)]
    if not bets:
        return None
    bet = random.choice(bets)
    cards = some_deal(bet, random.choice(paying_lines(bet, house.rules.decks)), random)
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

    def lesson(self, house: House) -> list[Exhibit]:
        bets = _on_offer(house)
        line = paying_lines(bets[0], house.rules.decks)[0]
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
                % {"line": line_name(bets[0].name, line.name)}
            ),
            *paying(
                house, plain_bet(house, line.pays, house.side_stakes(bets[0].name)), line.pays
            ).steps,
        ]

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
        return question_for(kind, deal._replace(stake=stake).write(), won.share(_share(kind)))

    def is_realistic(self, house: House, question: Question) -> bool:
        return question.kind == "line" or super().is_realistic(house, question)

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        deal, share = Deal.read(house, given), _share(kind)
        table = _pay_table(house, deal.bet)
        cards = [Cards(deal.cards[:2], _("Player")), Cards(deal.cards[2:], _("Dealer"))]
        if kind == "line":
            lines = paying_lines(deal.bet, house.rules.decks)
            options = [Option(line.name, line_name(deal.bet.name, line.name)) for line in lines]
            choice = OneOf([*options, Option(LOSES, _("None: it loses"))])
            return Posed(_("Which line does this side bet win on?"), [table, Row(cards)], choice)
        if share is Share.RETURNED:
            prompt = _("What is the total returned on this side bet, stake included?")
        else:
            prompt = _("Pay this side bet. What are the winnings, without the stake?")
        things = Row([*cards, Chips(deal.stake, str(WAGERS[deal.bet.name]))])
        return Posed(prompt, [table, things], self.form(house, kind, share_label(share)))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        if kind != "line":
            return super().explain(house, kind, given)
        deal = Deal.read(house, given)
        return Explanation(line_working(deal), deal.key)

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

    def work(self, house: House, kind: str, given: Json) -> Worked:
        deal = Deal.read(house, given)
        steps, amount = paying(house, deal.stake, deal.lines[0].pays, _share(kind))
        return Worked([*line_working(deal), *steps], amount)

    def wrong_amounts(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        deal, share = Deal.read(house, given), _share(kind)
        right = deal.lines[0]
        yield from winning_mistakes(house, deal.stake, right.pays, share)
        for line in deal.bet.lines:
            text = _("That is the line %(used)s. These cards pay as %(line)s, at %(odds)s.")
            used = line_name(deal.bet.name, line.name)
            mistake = Mistake("wrong_line", text % {"used": used, **deal.told(right)})
            yield from at_other_odds(house, deal.stake, line.pays, share, mistake)


SKILLS = [SideBets()]
