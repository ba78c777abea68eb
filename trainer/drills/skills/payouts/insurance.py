"""The most that a bet may be insured for, and what insurance pays."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import TENS, format_cards, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import may_need_rounding, stake_of, won_at, work_out
from tables.blackjack.money import EVENS, HALF, INSURANCE_ODDS, format_amount
from tables.blackjack.payouts import most_insurance, winnings
from tables.wording.names import odds_text
from tables.wording.rules import house_lines
from trainer.dealing.bets import (
    AWKWARD,
    MIXED,
    ONE_COLOUR,
    Shape,
    plain_bet,
    smaller_stake,
    try_bet,
)
from trainer.dealing.currency import money
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json, Stack, read_piles, write_piles
from trainer.drills.exhibits.basic import Cards, Chips, Exhibit, Printed, Row, count_grid
from trainer.drills.exhibits.rule_lines import odds_line
from trainer.drills.rounds import cards_of
from trainer.drills.skill import Explanation, Kind, Posed, Question

from .method import Counted
from .payout_skill import NO_NEEDLESS_CHANGE, PayoutSkill, question_for
from .payout_working import colour_grid, paying, winning, worked_example
from .wrong_amounts import at_other_odds, miscounts, winning_mistakes

_SHAPES = {
    "most_one_colour": ONE_COLOUR,
    "pays_one_colour": ONE_COLOUR,
    "most_mixed": MIXED,
    "pays_mixed": MIXED,
    "pays_for_less": (*ONE_COLOUR, *MIXED),
    "most_awkward": AWKWARD,
    "most_rounded": (Shape.ROUNDED,),
    "returned": (*ONE_COLOUR, *MIXED, *AWKWARD),
}


def _is_for_whole_bet(house: House) -> bool:
    return house.rules.insurance_limit == "full"


def _printed(house: House) -> Printed:
    chip = {"chip": money(house, house.rules.smallest_chip)}
    may_round = may_need_rounding(house.rules, house.bet_step, HALF)
    small = _("The smallest chip is %(chip)s.") % chip if may_round else ""
    small = house_lines(house).get("insurance_limit", small)
    return Printed(odds_line(_("Insurance"), INSURANCE_ODDS), small)


def _the_most(house: House, bet: Stack) -> Counted:
    return Counted(bet, of_stake=most_insurance(house.rules, stake_of(bet)))


def _work_the_most(house: House, bet: Stack) -> Explanation:
    if _is_for_whole_bet(house):
        said = _("At this house insurance may be as much as the whole bet.")
        return Explanation([said, count_grid(house, bet, _("Stake"))], format_amount(stake_of(bet)))
    working, most = work_out(house.rules, bet, HALF), most_insurance(house.rules, stake_of(bet))
    steps: list[Exhibit] = [colour_grid(house, working, _("Half"))]
    amounts = {"exact": money(house, working.exact), "most": money(house, most)}
    if most != working.exact:
        sentence = _(
            "The chips cannot make %(exact)s, and insurance is never more than half, so go down "
            "to %(most)s."
        )
        steps.append(sentence % amounts)
    steps.append(Chips(_the_most(house, bet).chips(house), _("At most %(most)s") % amounts))
    return Explanation(steps, format_amount(most))


def _mistakes_in_the_most(house: House, bet: Stack) -> Iterator[WrongAmount]:
    rules, stake = house.rules, stake_of(bet)
    if _is_for_whole_bet(house):
        text = _("That is half the bet. This house insures up to the whole of it.")
        half = most_insurance(replace(rules, insurance_limit="half"), stake)
        yield half, Mistake("insured_half_only", text)
        yield from miscounts(house, bet, lambda other: other)
        return
    text = _("That is the whole bet. Insurance is at most half of it.")
    yield stake, Mistake("insured_whole_bet", text)
    text = _("That is more than half the bet. Insurance is always rounded down.")
    rounded_up = winnings(replace(rules, rounding="up"), stake, HALF)
    yield rounded_up, Mistake("insurance_rounded_up", text)
    text = _("You did not round. The smallest chip is %(chip)s.")
    chip = {"chip": money(house, rules.smallest_chip)}
    yield work_out(rules, bet, HALF).exact, Mistake("not_rounded", text % chip)
    by_colour = sum(most_insurance(rules, pile.amount) for pile in bet)
    text = _("You rounded each colour. Add first, then round once.")
    yield by_colour, Mistake("rounded_by_colour", text)
    yield from miscounts(house, bet, lambda other: most_insurance(rules, other))


class Insurance(PayoutSkill):
    name = "insurance"
    place = 20
    depends_on = ("smallest_chip", "insurance_limit")
    title = gettext_lazy("Insurance")
    kinds = (
        Kind("most_one_colour", 1, gettext_lazy("The most on one colour")),
        Kind("pays_one_colour", 1, gettext_lazy("Paying full insurance on one colour")),
        Kind("most_mixed", 2, gettext_lazy("The most on a mixed stack")),
        Kind("pays_mixed", 2, gettext_lazy("Paying full insurance on a mixed stack")),
        Kind("pays_for_less", 2, gettext_lazy("Paying insurance for less")),
        Kind("most_awkward", 3, gettext_lazy("The most on an odd amount")),
        Kind("most_rounded", 3, gettext_lazy("The most where half cannot be made")),
        Kind("returned", 3, gettext_lazy("The total returned")),
    )
    target_milliseconds = 8000

    def applies_to(self, house: House) -> bool:
        return house.rules.insurance

    def lesson(self, house: House) -> Iterator[Exhibit]:
        bet = plain_bet(house, HALF)
        insurance = _the_most(house, bet).chips(house)
        is_whole = _is_for_whole_bet(house)
        yield (
            _(
                "When the dealer's up card is an ace, a player may bet that the dealer has "
                "blackjack. This is insurance. Most houses allow half the bet at most."
            )
            if is_whole
            else _(
                "When the dealer's up card is an ace, a player may bet that the dealer has "
                "blackjack. This is insurance, and it may be any amount up to half the bet."
            )
        )
        yield Row([Cards(parse_cards("AS"), _("Dealer")), Chips(bet, _("The bet"))])
        if not is_whole:
            yield _("Halve the bet colour by colour, then add. Never round insurance up.")
        yield from _work_the_most(house, bet).steps
        yield _printed(house)
        yield _(
            "If the dealer has blackjack, pay twice the insurance; if not, take it. "
            "Insurance of exactly half wins as much as the bet, which is a quick check. "
            "Players may insure for less, so always pay from the insurance chips."
        )
        if insurance:
            most = most_insurance(house.rules, house.limits.most)
            yield from worked_example(house, insurance, INSURANCE_ODDS, most)

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        if kind == "most_rounded" and _is_for_whole_bet(house):
            return None
        bet = try_bet(house, _SHAPES[kind], random, HALF)
        dealer = cards_of(house, "A" + random.choice(TENS), random)
        if bet is None or dealer is None:
            return None
        most = most_insurance(house.rules, stake_of(bet))
        given = {"dealer": format_cards(dealer[:1]), "chips": write_piles(bet)}
        if kind.startswith("most"):
            return question_for(kind, given, most)
        for_less = kind == "pays_for_less" or (kind == "returned" and random.random() < 0.5)
        staked = smaller_stake(house, most, random) if for_less else house.chips.stack(most)
        if not staked:
            return None
        given |= {"dealer": format_cards(dealer), "insurance": write_piles(staked)}
        won = won_at(house.rules, stake_of(staked), INSURANCE_ODDS)
        return question_for(kind, given, won.share(self.share(kind)))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        dealer = Cards(parse_cards(given["dealer"]), _("Dealer"))
        # The cards keep the two stakes apart.
        things = [Chips(read_piles(given["chips"]), _("The bet")), dealer]
        if "insurance" not in given:
            prompt = _("What is the most that this bet may be insured for?")
            form = self.form(house, kind, _("The most insurance"))
        else:
            things.append(Chips(read_piles(given["insurance"]), _("Insurance")))
            form = self.form(house, kind)
            prompt = (
                _("What is the total returned on the insurance alone, its stake included?")
                if kind == "returned"
                else _("Pay the insurance. What are its winnings, without the stake?")
            )
        return Posed(prompt, [_printed(house), Row(things)], form)

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        if "insurance" not in given:
            return _work_the_most(house, read_piles(given["chips"]))
        working = paying(house, read_piles(given["insurance"]), INSURANCE_ODDS, self.share(kind))
        return working.after(_("The dealer has blackjack, so the insurance wins twice its stake."))

    def method(self, house: House, kind: str) -> str:
        return str(NO_NEEDLESS_CHANGE) if kind.startswith("most") else super().method(house, kind)

    def stakes(self, house: House, kind: str, given: Json) -> Sequence[Counted]:
        if "insurance" not in given:
            return [_the_most(house, read_piles(given["chips"]))]
        return [winning(house, read_piles(given["insurance"]), INSURANCE_ODDS, self.share(kind))]

    def wrong_amounts(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        rules, bet, share = house.rules, read_piles(given["chips"]), self.share(kind)
        if "insurance" not in given:
            yield from _mistakes_in_the_most(house, bet)
            return
        staked = read_piles(given["insurance"])
        yield from winning_mistakes(house, staked, INSURANCE_ODDS, share)
        for used in (EVENS, rules.blackjack_pays):
            words = {"used": odds_text(used), "odds": odds_text(INSURANCE_ODDS)}
            text = _("That is %(used)s; insurance pays %(odds)s.") % words
            yield from at_other_odds(house, staked, used, share, Mistake("insurance_odds", text))
        full = won_at(rules, most_insurance(rules, stake_of(bet)), INSURANCE_ODDS)
        text = _("That is for full insurance. This player insured for less.")
        yield full.share(share), Mistake("full_insurance_paid", text)
        if _is_for_whole_bet(house):
            return
        text = _("You paid 2:1 on the bet. Only the insurance wins.")
        on_the_bet = won_at(rules, stake_of(bet), INSURANCE_ODDS)
        yield on_the_bet.share(share), Mistake("insurance_paid_on_bet", text)
