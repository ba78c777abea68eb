"""A blackjack against an ace: with even money taken, and with it declined."""

from collections.abc import Iterator, Sequence
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from tables.blackjack.cards import TENS, parse_cards
from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, share_of, stake_of, won_at
from tables.blackjack.money import EVENS
from tables.blackjack.moves import Offer
from tables.blackjack.scripting import SpotScript
from tables.blackjack.steps import Outcome
from tables.wording.names import odds_text
from trainer.dealing.bets import AWKWARD, MIXED, ONE_COLOUR, Shape, plain_bet, try_bet
from trainer.dealing.currency import money
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json
from trainer.drills.exhibits.basic import Cards, Chips, Exhibit, Grid, Row
from trainer.drills.exhibits.rule_lines import blackjack_printed
from trainer.drills.ranks import blackjack
from trainer.drills.skill import ROUNDING_SETTINGS, Explanation, Kind, Posed, Question

from .method import Counted, method_lesson
from .payout_skill import PayoutSkill, question_for
from .payout_working import whole_bet
from .spot import PlayedSpot
from .spot_working import spot_mistakes, work_spot
from .wrong_amounts import at_other_odds

_SHAPES = (ONE_COLOUR, (*MIXED, *AWKWARD), tuple(Shape))


class EvenMoney(PayoutSkill):
    name = "even-money"
    place = 30
    depends_on = ("blackjack_pays", "blackjack_always_wins", *ROUNDING_SETTINGS)
    title = gettext_lazy("Even money")
    kinds = (
        Kind("taken_one_colour", 1, gettext_lazy("Taken, on one colour")),
        Kind("declined_one_colour", 1, gettext_lazy("Declined, on one colour")),
        Kind("taken_mixed", 2, gettext_lazy("Taken, on a mixed stack")),
        Kind("declined_mixed", 2, gettext_lazy("Declined, on a mixed stack")),
        Kind("taken_against_ten", 2, gettext_lazy("Taken, against a ten")),
        Kind("taken_returned", 3, gettext_lazy("Taken: the total returned")),
        Kind("declined_returned", 3, gettext_lazy("Declined: the total returned")),
        Kind("push_returned", 3, gettext_lazy("Declined, and the dealer has blackjack")),
    )
    target_milliseconds = 8000

    def applies_to(self, house: House) -> bool:
        return makes_offer(house, Offer.EVEN_MONEY)

    def lesson(self, house: House) -> Iterator[Exhibit]:
        rules, bet = house.rules, plain_bet(house, house.rules.blackjack_pays)
        taken, declined = (
            money(house, won_at(rules, stake_of(bet), odds).net)
            for odds in (EVENS, rules.blackjack_pays)
        )
        yield _(
            "A player who has blackjack when the dealer shows an ace may take even money: "
            "1:1, paid at once, before anyone knows the dealer's second card."
        )
        if rules.even_money_against_ten:
            yield _("This house offers it against a ten too.")
        hands = [Cards(parse_cards("AH QS"), _("Player")), Cards(parse_cards("AC"), _("Dealer"))]
        yield Row([*hands, Chips(bet, _("The bet"), money(house, stake_of(bet)))])
        yield _(
            "A player who declines is paid in full if the dealer has no blackjack, and "
            "pushes if the dealer has one. These are the winnings on this bet:"
        )
        yield Grid(
            (_("Even money"), _("Both have blackjack"), _("Only the player")),
            [
                (pgettext("even money", "Taken"), taken, taken),
                (pgettext("even money", "Declined"), _("Push"), declined),
            ],
        )
        yield blackjack_printed(house)
        yield from method_lesson(house, bet, EVENS, house.limits.most)

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        bet = try_bet(house, _SHAPES[self.level_of(kind) - 1], random, house.rules.blackjack_pays)
        accepts = Offer.EVEN_MONEY if kind.startswith("taken") else None
        own = SpotScript([blackjack(random)], accepts=accepts)
        dealer = "A" + random.choice(TENS if kind == "push_returned" else "789")
        if kind == "taken_against_ten":
            if not house.rules.even_money_against_ten:
                return None
            dealer = random.choice(TENS) + dealer[1]
        spot = bet and PlayedSpot.deal(house, own, dealer, bet, random)
        if not spot:
            return None
        return question_for(kind, spot.write(), share_of(spot.results, self.share(kind)))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        spot, share = PlayedSpot.read(house, given), self.share(kind)
        taken = spot.hands[0].stakes[0].took_even_money
        if taken and share is Share.WINNINGS:
            prompt = _("The player takes even money. What are the winnings, without the stake?")
        elif taken:
            prompt = _("The player takes even money. What is the total returned, stake included?")
        elif share is Share.WINNINGS:
            prompt = _("The player declined even money. What are the winnings, without the stake?")
        else:
            prompt = _(
                "The player declined even money. What is the total returned, stake included?"
            )
        form = self.form(house, kind)
        return Posed(prompt, [blackjack_printed(house), spot.in_one_row(not taken)], form)

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        spot, share = PlayedSpot.read(house, given), self.share(kind)
        if spot.outcomes == [Outcome.PUSH]:
            opening = _("Both have blackjack: a push. The bet goes back, and wins nothing.")
            return whole_bet(house, spot.bet, share).after(opening)
        if spot.outcomes == [Outcome.EVEN_MONEY]:
            opening = _("Even money is 1:1, whatever the dealer turns out to have.")
        else:
            opening = _("The dealer has no blackjack, so the player's is paid in full.")
        return work_spot(house, spot, share).after(opening)

    def stakes(self, house: House, kind: str, given: Json) -> Sequence[Counted]:
        return PlayedSpot.read(house, given).stakes(self.share(kind))

    def wrong_amounts(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        spot, share = PlayedSpot.read(house, given), self.share(kind)
        yield from spot_mistakes(house, spot, share)
        odds = house.rules.blackjack_pays
        words = {"odds": odds_text(odds)}
        if spot.outcomes == [Outcome.PUSH]:
            text = _("You paid a push. Its stake goes back, and wins nothing.")
            mistake = Mistake("push_paid", text)
        elif spot.outcomes == [Outcome.EVEN_MONEY]:
            text = _("That is %(odds)s; even money pays 1:1.") % words
            mistake = Mistake("even_money_as_blackjack", text)
        else:
            text = _("That is even money, which was declined. The blackjack pays %(odds)s.")
            odds, mistake = EVENS, Mistake("paid_evens", text % words)
        yield from at_other_odds(house, spot.bet, odds, share, mistake)
