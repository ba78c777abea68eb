"""What a spot wins, gets back or loses after a double or a split."""

from collections.abc import Iterator
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import TENS, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, share_of, stake_of
from tables.blackjack.payouts import premiums_made
from tables.blackjack.scripting import SpotScript
from tables.blackjack.steps import Outcome
from tables.wording.rules import hole_card_line
from trainer.dealing.bets import AWKWARD, MIXED, ONE_COLOUR, plain_bet, smaller_stake, try_bet
from trainer.dealing.currency import with_money
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json
from trainer.drills import ranks
from trainer.drills.exhibits.basic import Cards, Chips, Exhibit, Printed, Row
from trainer.drills.skill import Explanation, Kind, Posed, Question

from .payout_skill import PayoutSkill, question_for
from .spot import PlayedSpot
from .spot_working import dealer_text, result_text, spot_mistakes, work_spot

MOST_CARDS = 4
_RETURNED = ("double_returned", "split_mixed", "split_doubled", "resplit")
_STANDING = range(17, 21)


def _is_allowed(house: House, kind: str) -> bool:
    rules = house.rules
    return {
        "double_wins": True,
        "double_returned": True,
        "double_for_less": rules.double_for_less,
        "split_doubled": rules.max_split_hands > 1 and rules.double_after_split,
        "resplit": rules.max_split_hands > 2,
        "dealer_blackjack": not rules.always_peeks,
    }.get(kind, rules.max_split_hands > 1)


def _hands(kind: str, random: Random) -> tuple[SpotScript, str]:
    """The spot's, and the dealer's."""
    up, pair = random.choice("234566" + ranks.STRONG_UP_CARDS), random.choice("236778899")
    dealer = up + random.choice("567" + TENS)
    if random.random() < (0.6 if kind == "split_wins" else 0.25):
        dealer = ranks.busting_from(up, random)
    if kind == "dealer_blackjack":
        dealer = ranks.blackjack(random)
        other = ranks.split_hand("8", dealer[0], random)
        spots = (
            SpotScript([ranks.doubling_hand(random)], doubled=0),
            SpotScript([ranks.split_hand("8", dealer[0], random), other]),
            SpotScript([ranks.split_double("8", random), other], doubled=0),
        )
        return random.choice(spots), dealer
    if kind.startswith("double"):
        hand = ranks.doubling_hand(random)
        total = ranks.total_of_ranks(hand).best
        pushes = kind == "double_returned" and total in _STANDING and random.random() < 0.2
        return SpotScript([hand], doubled=0), ranks.standing_on(total, random) if pushes else dealer
    if kind == "split_21":
        hands = ["A" + random.choice(TENS), "A" + random.choice("789" + TENS)]
        return SpotScript(random.sample(hands, 2)), dealer
    if kind == "split_push":
        hands = [ranks.split_hand(random.choice("89"), "T", random)]
        hands.append(hands[0][0] + random.choice("A" + TENS))
        random.shuffle(hands)
        lower = min(ranks.total_of_ranks(hand).best for hand in hands)
        return SpotScript(hands), ranks.standing_on(lower, random) if lower in _STANDING else dealer
    if kind == "resplit":
        pair = random.choice("89")
        hands = [pair + random.choice("A" + TENS) for _hand in range(2)]
        hands.append(ranks.split_hand(pair, up, random))
        return SpotScript(random.sample(hands, 3)), dealer
    hands = [ranks.split_hand(pair, up, random) for _hand in range(2)]
    totals = sorted(ranks.total_of_ranks(hand).best for hand in hands)
    if kind == "split_mixed" and totals[0] < totals[1] and totals[1] - 1 in _STANDING:
        # A win by one point.
        dealer = ranks.standing_on(totals[1] - 1, random)
    if kind != "split_doubled":
        return SpotScript(hands), dealer
    doubled = random.randrange(2)
    hands[doubled] = ranks.split_double(pair, random)
    return SpotScript(hands, doubled=doubled), dealer


def _fits(house: House, kind: str, spot: PlayedSpot, share: Share) -> bool:
    """Winnings are asked for only where no hand loses, so that no loss could be set off."""
    if (
        any(len(hand.cards) > MOST_CARDS or premiums_made(house.rules, hand) for hand in spot.hands)
        or len(spot.round.dealer) > MOST_CARDS
        or spot.round.dealer_has_blackjack != (kind == "dealer_blackjack")
    ):
        return False
    outcomes = set(spot.outcomes)
    loses = bool(outcomes & {Outcome.LOSE, Outcome.BUST})
    return {
        "split_wins": outcomes == {Outcome.WIN},
        "split_push": outcomes == {Outcome.WIN, Outcome.PUSH},
        "split_mixed": loses,
        "resplit": len(outcomes) > 1,
    }.get(kind, not loses or share is not Share.WINNINGS)


class DoublesSplits(PayoutSkill):
    name = "doubles-splits"
    place = 50
    depends_on = ("blackjack_takes",)
    title = gettext_lazy("Paying doubles and splits")
    kinds = (
        Kind("double_wins", 1, gettext_lazy("The winnings of a double")),
        Kind("double_returned", 1, gettext_lazy("The total returned on a double")),
        Kind("split_wins", 1, gettext_lazy("Both split hands win")),
        Kind("double_for_less", 2, gettext_lazy("A double for less")),
        Kind("split_mixed", 2, gettext_lazy("One split hand loses")),
        Kind("split_push", 2, gettext_lazy("One split hand pushes")),
        Kind("split_21", 2, gettext_lazy("21 on a split ace")),
        Kind("split_doubled", 3, gettext_lazy("A split with a double")),
        Kind("resplit", 3, gettext_lazy("Three split hands")),
        Kind("dealer_blackjack", 3, gettext_lazy("Against a dealer blackjack")),
    )
    target_milliseconds = 12000

    def share(self, kind: str) -> Share:
        if kind == "dealer_blackjack":
            return Share.TAKEN
        return Share.RETURNED if kind in _RETURNED else Share.WINNINGS

    def lesson(self, house: House) -> Iterator[Exhibit]:
        rules, bet = house.rules, plain_bet(house)
        doubled = Cards(parse_cards("6S 5H 9D"), _("Player"), is_doubled=True)
        yield _(
            "A player who doubles puts a second stake beside the bet and gets one card, "
            "dealt sideways. A win pays 1:1 on both: match each stack, colour for colour."
        )
        yield Row([doubled, Chips(bet, _("The bet")), Chips(bet, _("The double"))])
        sums = _(
            "This bet of %(bet)s, doubled, has winnings of %(won)s. With both stakes, "
            "the total returned is %(total)s. Each question says which it wants."
        )
        stake = stake_of(bet)
        yield with_money(house, sums, bet=stake, won=2 * stake, total=4 * stake)
        if rules.double_for_less:
            yield _("Here a double may be for less, so count both stacks.")
        if rules.max_split_hands > 1:
            yield _(
                "A split makes two hands with a bet each. Settle each by itself: pay a "
                "win, leave a push, take a loss. A split 21 is not a blackjack."
            )
            won = Cards(parse_cards("AS KH"), _("Hand %(number)s") % {"number": 1}, _("Wins 1:1"))
            pushed = Cards(parse_cards("AD 8C"), _("Hand %(number)s") % {"number": 2}, _("Push"))
            yield Row([won, pushed, Cards(parse_cards("TC 9S"), _("Dealer"))])
        if not rules.always_peeks:
            yield Printed(hole_card_line(rules))
            yield _blackjack_takes(house)

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        if not _is_allowed(house, kind):
            return None
        shapes = (ONE_COLOUR, (*ONE_COLOUR, *MIXED), (*ONE_COLOUR, *MIXED, *AWKWARD))
        bet = try_bet(house, shapes[self.level_of(kind) - 1], random)
        if bet is None:
            return None
        double = smaller_stake(house, stake_of(bet), random) if kind == "double_for_less" else bet
        spot = double and PlayedSpot.deal(house, *_hands(kind, random), bet, random, double)
        if not spot or not _fits(house, kind, spot, self.share(kind)):
            return None
        return question_for(kind, spot.write(), share_of(spot.results, self.share(kind)))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        spot, share = PlayedSpot.read(house, given), self.share(kind)
        prompt = {
            Share.WINNINGS: _("Settle this spot. What are its winnings, without the stakes?"),
            Share.RETURNED: _("Settle this spot. What is the total returned, stakes included?"),
            Share.TAKEN: _("Settle this spot. How much of its stakes does the house take in all?"),
        }[share]
        printed = [Printed(hole_card_line(house.rules))] if share is Share.TAKEN else []
        shown = [*printed, *spot.in_two_rows()]
        return Posed(prompt, shown, self.form(house, kind))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        spot = PlayedSpot.read(house, given)
        if kind == "dealer_blackjack":
            opening = [_blackjack_takes(house)]
        elif len(spot.hands) == 1:
            opening = [result_text(spot), _("Count the bet and the double together.")]
        else:
            opening = [dealer_text(spot)]
        if kind == "split_21":
            opening.append(_("A split 21 is not a blackjack. It wins 1:1."))
        return work_spot(house, spot, self.share(kind)).after(*opening)

    def wrong_amounts(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        spot = PlayedSpot.read(house, given)
        yield from spot_mistakes(house, spot, self.share(kind))
        if kind != "dealer_blackjack":
            return
        if house.rules.blackjack_takes == "original":
            text = _("You took every stake. Here a blackjack takes only the original bet.")
            yield sum(hand.stake for hand in spot.hands), Mistake("took_every_stake", text)
        else:
            text = _("You took only the original bet. Here a blackjack takes every stake.")
            yield stake_of(spot.bet), Mistake("took_original_only", text)


def _blackjack_takes(house: House) -> str:
    if house.rules.blackjack_takes == "all":
        return _("A dealer blackjack takes every stake on the spot, doubles and splits too.")
    return _(
        "A dealer blackjack takes only the original bet, which is on the first hand. Doubles and "
        "split bets go back, but a hand that went bust has lost its stake already."
    )
