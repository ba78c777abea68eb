"""Paying premium hands, and the hands that only look like them."""

from collections.abc import Iterator, Sequence
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import BEST_TOTAL, TENS, total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, share_of, won_at
from tables.blackjack.money import EVENS
from tables.blackjack.options import can_double_into
from tables.blackjack.payouts import premiums_made
from tables.blackjack.premium_examples import example_hand, near_miss_ranks, premium_ranks
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.scripting import SpotScript
from tables.blackjack.steps import Outcome, Pay
from tables.wording.names import OUTCOMES, odds_text
from tables.wording.premiums import PREMIUM_WORDS
from trainer.dealing.bets import MIXED, ONE_COLOUR, Shape, plain_bet, try_bet
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json
from trainer.drills.exhibits.basic import Cards, Exhibit, Printed, Row
from trainer.drills.exhibits.rule_lines import odds_line, rounding_rule
from trainer.drills.exhibits.rule_notes import dealer_text
from trainer.drills.ranks import split_hand, standing_on
from trainer.drills.skill import (
    PREMIUM_SETTINGS,
    ROUNDING_SETTINGS,
    Explanation,
    Kind,
    Posed,
    Question,
)

from .method import Counted
from .payout_skill import PayoutSkill, question_for
from .payout_working import pay_lines, worked_example
from .spot import PlayedSpot
from .spot_working import result_text, spot_mistakes, with_instead, work_spot

_SHAPES = (ONE_COLOUR, (*ONE_COLOUR, *MIXED), tuple(Shape))
_LIKELY_TO_WIN = range(19, BEST_TOTAL + 1)


def _hands(house: House, kind: str, random: Random) -> tuple[SpotScript, str] | None:
    rules, paid = house.rules, house.rules.payable_premiums
    premium = kind if kind in PREMIUMS else random.choice(list(paid))
    if premium not in paid or (kind == "doubled" and not can_double_into(rules, premium)):
        return None
    dealer = standing_on(random.randint(17, 20), random)
    if kind == "lookalike":
        return SpotScript(
            [near_miss_ranks(premium, rules.premiums, _LIKELY_TO_WIN, random)]
        ), dealer
    hand = premium_ranks(premium, random)
    if kind == "split" and premium == "twenty_one" and random.random() < 0.5:
        hand = "A" + random.choice(TENS)
    if kind == "split":
        return SpotScript(random.sample([hand, split_hand(hand[0], "T", random)], 2)), dealer
    if kind == "strong_dealer":
        dealer = random.choice(TENS) + random.choice(("65", "56", "47", "38"))
    return SpotScript([hand], doubled=0 if kind == "doubled" else None), dealer


def _most_cards(house: House) -> int:
    """What a phone has room for, unless the premium and a second hand need more."""
    longest = house.rules.premium_for_length
    return max(8, (longest.size or 0) + 3 if longest else 0)


def _printed(house: House) -> Printed:
    rules = house.rules
    lines = (odds_line(OUTCOMES[name], odds) for name, odds in rules.payable_premiums.items())
    if rules.premiums_on == "original":
        where = _("No premium on a split or doubled hand")
    else:
        where = _("Premiums are paid on split and doubled hands too")
    # A double for less can be any number of the smallest chip.
    step = rules.smallest_chip if rules.double_for_less else house.bet_step
    rounding = rounding_rule(house, *rules.payable_premiums.values(), step=step)
    return Printed(pay_lines(lines), f"{where} · {rounding}" if rounding else where)


def _reasons(house: House, spot: PlayedSpot) -> Iterator[str]:
    for hand, settled in zip(spot.hands, spot.settlements, strict=True):
        if isinstance(settled, Pay) and settled.outcome in house.rules.premiums:
            yield _("%(premium)s wins %(odds)s on its whole stake, whatever the dealer has.") % {
                "premium": OUTCOMES[settled.outcome],
                "odds": odds_text(settled.odds),
            }
        elif premiums_made(house.rules, hand):
            yield _("Here a split or doubled hand earns no premium.")
        elif len(spot.hands) == 1:
            yield _("These cards make none of the premium hands.")


class PremiumHands(PayoutSkill):
    name = "premium-hands"
    place = 60
    depends_on = (*PREMIUM_SETTINGS, *ROUNDING_SETTINGS)
    title = gettext_lazy("Paying premium hands")
    kinds = (
        *(Kind(name, 1, OUTCOMES[name]) for name in PREMIUMS),
        Kind("mixed", 2, gettext_lazy("Any premium, on any stack")),
        Kind("strong_dealer", 2, gettext_lazy("Against a dealer's 21")),
        Kind("lookalike", 2, gettext_lazy("Nearly a premium")),
        Kind("doubled", 3, gettext_lazy("On a doubled hand")),
        Kind("split", 3, gettext_lazy("On a split hand")),
    )
    target_milliseconds = 10000
    may_pay_long_odds = True

    def applies_to(self, house: House) -> bool:
        return bool(house.rules.premiums)

    def share(self, kind: str) -> Share:
        return Share.RETURNED if kind == "split" else Share.WINNINGS

    def lesson(self, house: House) -> Iterator[Exhibit]:
        premiums = house.rules.payable_premiums
        name, odds = max(premiums.items(), key=lambda premium: premium[1].ratio)
        yield _(
            "A premium hand is paid as soon as it is made, whatever the dealer has or "
            "later draws. The premium replaces the ordinary win; it is not added to it."
        )
        yield Row(
            [
                Cards(example_hand(each), str(OUTCOMES[each]), str(PREMIUM_WORDS[each].in_brief))
                for each in premiums
            ]
        )
        if "twenty_one" in premiums:
            yield str(PREMIUM_WORDS["twenty_one"].defined)
            if len(premiums) > 1:
                yield _("A hand that makes two premiums is paid only the higher.")
        yield _printed(house)
        check = _("Check for a premium after every card. This is how %(premium)s is paid:")
        yield check % {"premium": OUTCOMES[name]}
        yield from worked_example(house, plain_bet(house, odds), odds, house.limits.most)

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        rules = house.rules
        if kind == "split" and rules.max_split_hands == 1:
            return None
        hands = _hands(house, kind, random)
        bet = hands and try_bet(house, _SHAPES[self.level_of(kind) - 1], random)
        spot = PlayedSpot.deal(house, *hands, bet, random) if hands and bet else None
        if spot is None or sum(len(hand.cards) for hand in spot.hands) > _most_cards(house):
            return None
        if kind in PREMIUMS and spot.outcomes != [kind]:
            return None
        # With no other spot, the dealer does not draw to a hand that has been paid.
        if kind == "strong_dealer" and total_of(spot.round.dealer).best != BEST_TOTAL:
            return None
        if any(premiums_made(rules, hand) for hand in spot.hands) == (kind == "lookalike"):
            return None
        return question_for(kind, spot.write(), share_of(spot.results, self.share(kind)))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        spot, share = PlayedSpot.read(house, given), self.share(kind)
        # Later levels show the dealer's whole hand, or its absence would give a premium away.
        is_finished = self.level_of(kind) > 1
        if share is Share.RETURNED:
            prompt = _(
                "The round is over. What is the total returned to this spot, stakes included?"
            )
        elif is_finished:
            prompt = _("The round is over. What were the winnings, without the stake?")
        else:
            prompt = _("Pay this hand now. What are the winnings, without the stake?")
        shown = [_printed(house), *spot.in_brief(is_finished)]
        return Posed(prompt, shown, self.form(house, kind))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        spot = PlayedSpot.read(house, given)
        opening = list(dict.fromkeys(_reasons(house, spot)))
        if len(spot.hands) > 1:
            opening.append(dealer_text(spot.round))
        elif spot.outcomes == [Outcome.WIN]:
            opening.append(result_text(spot))
        return work_spot(house, spot, self.share(kind)).after(*opening)

    def stakes(self, house: House, kind: str, given: Json) -> Sequence[Counted]:
        return PlayedSpot.read(house, given).stakes(self.share(kind))

    def wrong_amounts(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        spot, share, rules = PlayedSpot.read(house, given), self.share(kind), house.rules
        yield from spot_mistakes(house, spot, share)
        for place, settled in enumerate(spot.settlements):
            if not isinstance(settled, Pay):
                continue
            made = {"premium": OUTCOMES[settled.outcome], "odds": odds_text(settled.odds)}
            if settled.outcome is Outcome.WIN:
                barred = premiums_made(rules, spot.hands[place])
                if barred:
                    text = _("Here a split or doubled hand earns no premium.")
                    paid = {rules.premiums[barred[0]]: Mistake("premium_barred", text)}
                else:
                    text = _("You paid a premium on an ordinary win, which pays 1:1.")
                    paid = dict.fromkeys(
                        rules.payable_premiums.values(), Mistake("no_premium", text)
                    )
            else:
                text = _("Those are another premium's odds. %(premium)s pays %(odds)s.") % made
                paid = dict.fromkeys(
                    rules.payable_premiums.values(), Mistake("wrong_premium", text)
                )
                text = _("That is an ordinary win. This hand is %(premium)s, and pays %(odds)s.")
                paid[EVENS] = Mistake("premium_overlooked", text % made)
            for odds, mistake in paid.items():
                yield with_instead(spot, share, place, won_at(rules, settled.stake, odds)), mistake
