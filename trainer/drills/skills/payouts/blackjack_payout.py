"""What does this blackjack win? At the house's odds, and at 3:2 and 6:5 by choice."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import DECK, format_cards, is_two_card_21, parse_cards
from tables.blackjack.house.chips import Pile
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, stake_of, work_out
from tables.blackjack.money import EVENS, THREE_TO_TWO, Odds, format_amount
from tables.wording.names import odds_text
from trainer.dealing.bets import Shape, betting_chips, plain_bet, try_bet
from trainer.dealing.currency import money
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json, read_piles, write_piles
from trainer.drills.exhibits.basic import Cards, Chips, Exhibit, Grid, Row
from trainer.drills.exhibits.rule_lines import blackjack_printed
from trainer.drills.skill import ROUNDING_SETTINGS, Explanation, Kind, Posed, Question

from .method import Counted
from .payout_skill import PayoutSkill, question_for
from .payout_working import paying, winning, worked_example
from .wrong_amounts import at_other_odds, winning_mistakes

SIX_TO_FIVE = Odds(6, 5)
BLACKJACKS = [cards for cards in permutations(DECK, 2) if is_two_card_21(cards)]


def _shortcut(odds: Odds) -> str:
    if odds.ratio == THREE_TO_TWO.ratio:
        return _(
            "3:2 is the bet plus half of it. In chips, every two get three, and an odd chip "
            "gets itself and a half."
        )
    if odds.ratio == SIX_TO_FIVE.ratio:
        return _(
            "For 6:5, take a tenth of the bet, double it, and add that to the bet. In chips, "
            "every five get six."
        )
    return _("At %(odds)s, every %(stake)s staked wins %(profit)s.") % {
        "odds": odds_text(odds),
        "stake": odds.stake,
        "profit": odds.profit,
    }


def _price_list(house: House, odds: Odds) -> Grid:
    one_of_each = [Pile(value, 1) for value in betting_chips(house)[:4]]
    colours = reversed(work_out(house.rules, one_of_each, odds).colours)
    rows = [(colour.pile, money(house, colour.wins)) for colour in colours]
    return Grid((_("Chips"), _("Wins at %(odds)s") % {"odds": odds_text(odds)}), rows)


class BlackjackPayout(PayoutSkill):
    name = "blackjack-payout"
    place = 10
    depends_on: Sequence[str] = ("blackjack_pays", *ROUNDING_SETTINGS)
    title = gettext_lazy("Blackjack payouts")
    kinds = (
        Kind(Shape.EVEN_PILE.value, 1, gettext_lazy("One colour, an even number of chips")),
        Kind(Shape.ODD_PILE.value, 1, gettext_lazy("One colour, an odd number of chips")),
        Kind(Shape.TWO_COLOURS.value, 2, gettext_lazy("Two colours")),
        Kind(Shape.MANY_COLOURS.value, 2, gettext_lazy("Three colours or more")),
        Kind(Shape.HALF_CHIPS.value, 3, gettext_lazy("With half-value chips")),
        Kind(Shape.ODD_AMOUNT.value, 3, gettext_lazy("With small change")),
        Kind(Shape.ROUNDED.value, 4, gettext_lazy("Amounts that need rounding")),
    )
    last_typed_level = 2
    target_milliseconds = 8000
    mixed_up = gettext_lazy("That is %(used)s; this table pays %(odds)s.")

    def odds(self, house: House) -> Odds:
        return house.rules.blackjack_pays

    def prompt(self, house: House) -> str:
        return _("Pay this blackjack. What are the winnings, without the stake?")

    def opening(self, house: House) -> str:
        return _(
            "An ace and a ten-value card as the first two cards are a blackjack. You pay the "
            "winnings beside the bet, and the player keeps the bet as well."
        )

    def lesson(self, house: House) -> Iterator[Exhibit]:
        odds = self.odds(house)
        bet = plain_bet(house, odds)
        yield self.opening(house)
        yield blackjack_printed(house, odds)
        yield _shortcut(odds)
        yield _("Learn what one chip of each colour wins.")
        yield _price_list(house, odds)
        yield _("Pay a mixed stack colour by colour, then add. Round only the total.")
        yield Row([Cards(parse_cards("AS KH")), Chips(bet, _("The bet"))])
        yield from worked_example(house, bet, odds, house.limits.most)

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        bet = try_bet(house, [Shape(kind)], random, self.odds(house))
        if bet is None:
            return None
        given = {
            "cards": format_cards(random.choice(BLACKJACKS)),
            "bet": format_amount(stake_of(bet)),
            "chips": write_piles(bet),
        }
        return question_for(kind, given, work_out(house.rules, bet, self.odds(house)).paid)

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        spot = Row([Cards(parse_cards(given["cards"])), Chips(read_piles(given["chips"]))])
        form = self.form(house, kind)
        return Posed(self.prompt(house), [blackjack_printed(house, self.odds(house)), spot], form)

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        return paying(house, read_piles(given["chips"]), self.odds(house))

    def stakes(self, house: House, kind: str, given: Json) -> Sequence[Counted]:
        return [winning(house, read_piles(given["chips"]), self.odds(house))]

    def wrong_amounts(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        bet, odds = read_piles(given["chips"]), self.odds(house)
        yield from winning_mistakes(house, bet, odds, Share.WINNINGS)
        for used in (EVENS, THREE_TO_TWO, SIX_TO_FIVE, house.rules.blackjack_pays):
            if used.ratio == odds.ratio:
                continue
            words = {"used": odds_text(used), "odds": odds_text(odds)}
            if used == EVENS:
                text = _("That is 1:1; a blackjack pays %(odds)s.")
                mistake = Mistake("paid_evens", text % words)
            else:
                mistake = Mistake("other_odds", self.mixed_up % words)
            yield from at_other_odds(house, bet, used, Share.WINNINGS, mistake)


class AtChosenOdds(BlackjackPayout):
    """The house's chips and limits, at odds that it may not deal."""

    is_elective = True
    depends_on = ROUNDING_SETTINGS
    mixed_up = gettext_lazy("That is %(used)s; this drill pays %(odds)s.")
    chosen: Odds

    def odds(self, house: House) -> Odds:
        return self.chosen

    def prompt(self, house: House) -> str:
        prompt = _("Pay this blackjack at %(odds)s. What are the winnings, without the stake?")
        return prompt % {"odds": odds_text(self.chosen)}

    def opening(self, house: House) -> str:
        own = house.rules.blackjack_pays
        if own.ratio == self.chosen.ratio:
            return super().opening(house)
        return _(
            "This house pays a blackjack %(own)s. In this drill it pays %(odds)s, as at many "
            "other tables."
        ) % {"own": odds_text(own), "odds": odds_text(self.chosen)}


class ThreeToTwo(AtChosenOdds):
    name = "three-to-two"
    place = 80
    title = gettext_lazy("Blackjack at 3:2")
    chosen = THREE_TO_TWO


class SixToFive(AtChosenOdds):
    name = "six-to-five"
    place = 90
    title = gettext_lazy("Blackjack at 6:5")
    chosen = SIX_TO_FIVE
