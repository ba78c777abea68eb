"""Find a side bet's line in the pay table, and pay it."""

from collections.abc import Iterator, Sequence
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import Card, total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import may_need_rounding, stake_of, won_at
from tables.blackjack.side_bets.bets import SIDE_BETS, Line, LooksAt, SideBet
from tables.blackjack.side_bets.deals import (
    cards_that_count,
    decks_for,
    nearly,
    paying_lines,
    plainest_deal,
)
from tables.wording.names import odds_text
from tables.wording.sentences import in_a_row, labelled
from tables.wording.side_bets import CARDS_LOOKED_AT, SIDE_BET_WORDS, line_name, side_bet_words
from trainer.dealing.bets import MIXED, ONE_COLOUR, Shape, plain_bet, try_bet
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json
from trainer.drills.answers import OneOf, Option
from trainer.drills.exhibits.basic import Cards, Chips, Exhibit, Printed, Row
from trainer.drills.exhibits.pay_tables import PayTable, line_in_full, line_label, spelled_out
from trainer.drills.exhibits.rule_lines import rounding_rule
from trainer.drills.skill import ROUNDING_SETTINGS, Explanation, Kind, Posed, Question

from .method import Counted
from .payout_skill import PayoutSkill, question_for
from .payout_working import pay_lines, paying, winning, worked_example
from .side_deals import LOSES, Deal, just_missing, making
from .wrong_amounts import at_other_odds, winning_mistakes

_SHAPES = (ONE_COLOUR, (*ONE_COLOUR, *MIXED), tuple(Shape))
_BY_LINE = ("line", "near_miss")
_PAY, _TAKE, _WAIT = "pay", "take", "wait"
_ROUND_THE_CORNER = "KA2"
_WITH_AN_ACE = ("A23", "QKA", _ROUND_THE_CORNER)


def _told(bet: SideBet, line: Line) -> dict[str, str]:
    return {"line": line_in_full(bet, line), "odds": odds_text(line.pays)}


def _has_straights(bet: SideBet) -> bool:
    lines = bet.lines if bet.is_house_built else SIDE_BETS[bet.name].lines
    return any(line.conditions.straight for line in lines)


def line_working(deal: Deal) -> list[str]:
    if lines := deal.lines:
        sentence = (
            _("The cards fit several lines. The best is %(line)s, at %(odds)s.")
            if len(lines) > 1
            else _("The line is %(line)s, at %(odds)s.")
        )
        steps = [sentence % _told(deal.bet, lines[0])]
    else:
        steps = [_("The cards fit no line of this pay table, so the side bet is taken.")]
    if _has_straights(deal.bet) and {card.rank for card in deal.cards[:3]} == set(
        _ROUND_THE_CORNER
    ):
        steps.append(_("K-A-2 is no straight."))
    if deal.missed:
        line = line_in_full(deal.bet, deal.bet.line(deal.missed))
        steps.append(_("They come close to %(line)s, but do not make it.") % {"line": line})
    if deal.bet.cards is LooksAt.DEALER:
        counted = _("The dealer’s %(count)s cards total %(total)s.")
        own = deal.cards[2:]
        steps.insert(0, counted % {"count": len(own), "total": total_of(own).best})
    if not lines and (reminder := side_bet_words(deal.bet).if_lost):
        steps.append(str(reminder))
    return steps


def _why_it_waits(bet: SideBet) -> str:
    if bet.cards is LooksAt.DEALER:
        words = _("%(name)s always waits until your hand is finished.")
    else:
        words = _(
            "%(name)s waits until your hand is finished only if you show an ace or a ten, and a "
            "dealer blackjack is all that one of its lines still needs."
        )
    return words % {"name": side_bet_words(bet).name}


def _after_the_deal(deal: Deal) -> str:
    return _WAIT if deal.waits else _PAY if deal.lines else _TAKE


def _pay_table(house: House, bet: SideBet) -> Exhibit:
    name = str(side_bet_words(bet).name)
    lines = [(line_label(bet, line), odds_text(line.pays)) for line in bet.lines]
    rounding = rounding_rule(house, *bet.pay_table.values(), step=house.rules.smallest_chip)
    about = (
        str(CARDS_LOOKED_AT[bet.cards]) if bet.is_house_built else pay_lines(map(" ".join, lines))
    )
    small = f"{about} · {rounding}" if rounding else about
    return PayTable(name, small, lines) if bet.is_house_built else Printed(name, small)


def on_the_felt(deal: Deal) -> list[Cards]:
    dealer = Cards(deal.cards[2:], _("Dealer"))
    if deal.bet.cards is LooksAt.DEALER and len(deal.cards) > 3:
        return [dealer]
    return [Cards(deal.cards[:2], _("Player")), dealer]


def _example(house: House, bet: SideBet, line: Line) -> Cards:
    cards = cards_that_count(bet, line, plainest_deal(bet, line, house.rules) or ())
    odds = odds_text(line.pays)
    return Cards(cards, line_name(bet, line.name), labelled(spelled_out(line), odds))


def on_offer(house: House) -> list[SideBet]:
    return [bet for bet in house.rules.side_bets.values() if paying_lines(bet, house.rules)]


def _bets_for(house: House, kind: str) -> list[SideBet]:
    def suits(bet: SideBet) -> bool:
        return {
            "aces": _has_straights(bet) and not bet.is_house_built,
            "house_built": bet.is_house_built,
            "near_miss": bet.is_house_built,
            "timing": bet.can_wait,
        }.get(kind, kind not in SIDE_BETS or bet.name == kind)

    return list(filter(suits, on_offer(house)))


def _deal(house: House, kind: str, random: Random) -> Deal | None:
    rules, bets = house.rules, _bets_for(house, kind)
    if not bets:
        return None
    # Bets that are settled at once are set beside those that wait.
    bet = random.choice(bets if kind != "timing" or random.random() < 0.6 else on_offer(house))
    lines = paying_lines(bet, rules)
    if kind == "timing" and random.random() < 0.6:
        lines = [line for line in lines if line.conditions.dealer_blackjack] or lines
    line = random.choice(lines)
    cards = making(bet, line, rules, random).cards
    if kind == "aces":
        ranks = random.sample(random.choice(_WITH_AN_ACE), len(cards))
        cards = tuple(Card(rank, card.suit) for rank, card in zip(ranks, cards, strict=True))
    elif kind in (*_BY_LINE, "timing") and random.random() < (0.8 if kind == "near_miss" else 0.5):
        if bet.is_house_built:
            return just_missing(bet, line, rules, random)
        cards = nearly(cards, random)
    return Deal(bet, cards) if decks_for(cards) <= rules.decks else None


class SideBets(PayoutSkill):
    name = "side-bets"
    place = 70
    depends_on = ("side_bets", *ROUNDING_SETTINGS)
    title = gettext_lazy("Paying side bets")
    kinds = (
        Kind("line", 1, gettext_lazy("Which line wins, if any")),
        *(Kind(name, 1, words.drill) for name, words in SIDE_BET_WORDS.items()),
        Kind("house_built", 1, gettext_lazy("The house’s own bets, on one colour")),
        Kind("near_miss", 2, gettext_lazy("Cards that just miss a line")),
        Kind("timing", 2, gettext_lazy("Settle now, or wait")),
        Kind("mixed", 2, gettext_lazy("Any line, on any stack")),
        Kind("several_lines", 2, gettext_lazy("Cards that fit several lines")),
        Kind("aces", 3, gettext_lazy("An ace in 21+3")),
        Kind("awkward", 3, gettext_lazy("Odd stakes")),
        Kind("returned", 3, gettext_lazy("The total returned")),
    )
    target_milliseconds = 12000
    may_pay_long_odds = True

    def applies_to(self, house: House) -> bool:
        return bool(on_offer(house))

    def lesson(self, house: House) -> Iterator[Exhibit]:
        bets = on_offer(house)
        yield (
            _(
                "Settle a side bet straight after the deal, unless your hand has yet to decide "
                "it. Find the best line that the cards fit and pay that one only. With no line, "
                "take it."
            )
            if any(bet.can_wait for bet in bets)
            else _(
                "A side bet is settled straight after the deal, and the hand plays on. Find "
                "the best line that the cards fit and pay that one only. With no line, take it."
            )
        )
        for bet in bets:
            yield in_a_row(
                str(side_bet_words(bet).lesson), _why_it_waits(bet) if bet.can_wait else ""
            )
            if bet.cards is LooksAt.DEALER and house.rules.dealer_22 == "push":
                yield _("A dealer’s 22 pushes the hands, but this bet goes by its own lines.")
            examples = [_example(house, bet, line) for line in paying_lines(bet, house.rules)]
            has_both = bet.cards is not LooksAt.DEALER and any(e.cards[2:] for e in examples)
            if bet.is_house_built and has_both:
                yield _("In each example, the player’s two cards come first, and then yours.")
            yield Row(examples)
        name, line = bets[0].name, paying_lines(bets[0], house.rules)[0]
        method = _("Multiply colour by colour, then add. For the line %(line)s:")
        yield method % {"line": line_name(bets[0], line.name)}
        stake = plain_bet(house, line.pays, house.usual_side_stakes(name))
        yield from worked_example(house, stake, line.pays, house.side_bet_limits[name].most)

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        deal = _deal(house, kind, random)
        if deal is None:
            return None
        odds = [line.pays for line in deal.lines]
        if kind == "timing":
            dealt = Deal(deal.bet, deal.cards[:3])
            return Question(kind, dealt.write(), _after_the_deal(dealt))
        if kind in _BY_LINE:
            # Two lines at the best odds would both be right.
            is_tied = len(odds) > 1 and odds[0].ratio == odds[1].ratio
            return None if is_tied else Question(kind, deal.write(), deal.key)
        if len(odds) < (2 if kind == "several_lines" else 1):
            return None
        shapes = _SHAPES[self.level_of(kind) - 1]
        if kind == "awkward":
            shapes = (Shape.HALF_CHIPS, Shape.ODD_AMOUNT, Shape.ROUNDED)
        stakes = house.usual_side_stakes(deal.bet.name)
        if kind == "awkward" and may_need_rounding(house.rules, house.rules.smallest_chip, odds[0]):
            stakes = house.side_stakes(deal.bet.name)
        stake = try_bet(house, shapes, random, odds[0], stakes)
        if stake is None:
            return None
        won = won_at(house.rules, stake_of(stake), odds[0])
        return question_for(kind, deal._replace(stake=stake).write(), won.share(self.share(kind)))

    def is_realistic(self, house: House, question: Question) -> bool:
        return question.kind in (*_BY_LINE, "timing") or super().is_realistic(house, question)

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        deal = Deal.read(house, given)
        table = _pay_table(house, deal.bet)
        cards = on_the_felt(deal)
        if kind == "timing":
            labels = {_PAY: _("Pay it now"), _TAKE: _("Take it now"), _WAIT: _("Leave it for now")}
            prompt = _("The deal is just done. What do you do with this side bet?")
            return Posed(
                prompt, [table, Row(cards)], OneOf([Option(*each) for each in labels.items()])
            )
        if kind in _BY_LINE:
            options = [
                Option(line.name, line_label(deal.bet, line), spelled_out(line))
                for line in paying_lines(deal.bet, house.rules)
            ]
            choice = OneOf([*options, Option(LOSES, _("None: it loses"))])
            return Posed(_("Which line does this side bet win on?"), [table, Row(cards)], choice)
        if kind == "returned":
            prompt = _("What is the total returned on this side bet, stake included?")
        else:
            prompt = _("Pay this side bet. What are the winnings, without the stake?")
        things = Row([*cards, Chips(deal.stake, str(side_bet_words(deal.bet).name))])
        return Posed(prompt, [table, things], self.form(house, kind))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        deal = Deal.read(house, given)
        if kind == "timing":
            when = [_why_it_waits(deal.bet)] if deal.bet.can_wait else []
            steps = when if deal.waits else [*when, *line_working(deal)]
            return Explanation(steps, _after_the_deal(deal))
        if kind in _BY_LINE:
            return Explanation(line_working(deal), deal.key)
        working = paying(house, deal.stake, deal.lines[0].pays, self.share(kind))
        return working.after(*line_working(deal))

    def stakes(self, house: House, kind: str, given: Json) -> Sequence[Counted]:
        if kind in (*_BY_LINE, "timing"):
            return []
        deal = Deal.read(house, given)
        return [winning(house, deal.stake, deal.lines[0].pays, self.share(kind))]

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        if question.kind not in (*_BY_LINE, "timing"):
            return super().diagnose(house, question, answer)
        if question.key == _WAIT:
            return Mistake("settled_too_soon", _("Your hand has yet to decide this side bet."))
        if answer == _WAIT:
            text = _("Nothing that you draw can change this side bet, so settle it now.")
            return Mistake("left_waiting", text)
        if question.key in (LOSES, _TAKE):
            return Mistake("loser_paid", _("You paid a side bet that loses."))
        if answer in (LOSES, _TAKE):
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
            used = line_label(deal.bet, line)
            mistake = Mistake("wrong_line", text % {"used": used, **_told(deal.bet, right)})
            yield from at_other_odds(house, deal.stake, line.pays, share, mistake)
