"""What a spot wins, gets back or loses after a double or a split."""

from collections.abc import Iterator, Sequence
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import TENS, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, share_of, stake_of
from tables.blackjack.money import Amount
from tables.blackjack.payouts import premiums_made
from tables.blackjack.scripting import SpotScript
from tables.blackjack.steps import Outcome
from tables.wording.rules import hole_card_line
from tables.wording.sentences import in_a_row
from trainer.dealing.bets import AWKWARD, MIXED, ONE_COLOUR, plain_bet, smaller_stake, try_bet
from trainer.dealing.currency import with_money
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json
from trainer.drills import ranks
from trainer.drills.exhibits.basic import Cards, Chips, Exhibit, Printed, Row
from trainer.drills.exhibits.rule_notes import (
    blackjack_takes_note,
    dealer_22_note,
    dealer_22_printed,
    dealer_text,
    some_busts_wait,
    waiting_bust_note,
)
from trainer.drills.exhibits.sketches import model_cards
from trainer.drills.rounds import under_other_rules
from trainer.drills.skill import Explanation, Kind, Posed, Question

from .method import Counted, method_lesson
from .payout_skill import PayoutSkill, question_for
from .spot import PlayedSpot
from .spot_working import result_text, spot_mistakes, work_spot

MOST_CARDS = 4
_RETURNED = ("double_returned", "split_mixed", "split_doubled", "resplit", "dealer_22")
_AGAINST_BLACKJACK = ("dealer_blackjack", "bust_and_blackjack")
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
        "bust_and_blackjack": not rules.always_peeks
        and rules.blackjack_takes in ("busted_plus_one", "one_bet"),
        "dealer_22": rules.dealer_22 == "push",
    }.get(kind, rules.max_split_hands > 1)


def _with_a_bust(house: House, random: Random) -> SpotScript:
    bust = "8" + random.choice("567") + random.choice(TENS)
    doubled = ranks.split_double(house, "8", random)
    return random.choice(
        (
            SpotScript([bust, "8" + random.choice("9" + TENS)]),
            SpotScript([bust, "8" + random.choice("9" + TENS)][::-1]),
            SpotScript([bust, doubled], doubled=1),
            SpotScript([ranks.doubling_two(house, random, ("T2", "93")) + "K"], doubled=0),
        )
    )


def _hands(house: House, kind: str, random: Random) -> tuple[SpotScript, str]:
    """The spot's, and the dealer's."""
    up, pair = random.choice("234566" + ranks.STRONG_UP_CARDS), random.choice("236778899")
    dealer = up + random.choice("567" + TENS)
    if random.random() < (0.6 if kind == "split_wins" else 0.25):
        dealer = ranks.busting_from(up, random)
    if kind == "bust_and_blackjack":
        return _with_a_bust(house, random), ranks.blackjack(random)
    if kind == "dealer_22":
        spot, _dealer = _hands(house, random.choice(("double_wins", "split_wins")), random)
        return spot, random.choice(("2KT", "3Q9", "4J8", "5T7", "6K6", "T48", "958"))
    if kind == "dealer_blackjack":
        dealer = ranks.blackjack(random)
        other = ranks.split_hand("8", dealer[0], random)
        spots = (
            SpotScript([ranks.doubling_hand(house, random)], doubled=0),
            SpotScript([ranks.split_hand("8", dealer[0], random), other]),
            SpotScript([ranks.split_double(house, "8", random), other], doubled=0),
        )
        return random.choice(spots), dealer
    if kind.startswith("double"):
        hand = ranks.doubling_hand(house, random)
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
    hands[doubled] = ranks.split_double(house, pair, random)
    return SpotScript(hands, doubled=doubled), dealer


def _fits(house: House, kind: str, spot: PlayedSpot, share: Share) -> bool:
    """Winnings are asked for only where no hand loses, so that no loss could be set off."""
    if (
        any(len(hand.cards) > MOST_CARDS or premiums_made(house.rules, hand) for hand in spot.hands)
        or len(spot.round.dealer) > MOST_CARDS
        or spot.round.dealer_has_blackjack != (kind in _AGAINST_BLACKJACK)
    ):
        return False
    outcomes = set(spot.outcomes)
    loses = bool(outcomes & {Outcome.LOSE, Outcome.BUST})
    return {
        "split_wins": outcomes == {Outcome.WIN},
        "split_push": outcomes == {Outcome.WIN, Outcome.PUSH},
        "split_mixed": loses,
        "resplit": len(outcomes) > 1,
        "bust_and_blackjack": any(hand.total.is_bust for hand in spot.hands),
    }.get(kind, not loses or share is not Share.WINNINGS)


class DoublesSplits(PayoutSkill):
    name = "doubles-splits"
    place = 50
    depends_on = ("blackjack_takes", "dealer_22", "twenty_one")
    title = gettext_lazy("Paying doubles and splits")
    kinds = (
        Kind("double_wins", 1, gettext_lazy("The winnings of a double")),
        Kind("double_returned", 1, gettext_lazy("The total returned on a double")),
        Kind("split_wins", 1, gettext_lazy("Both split hands win")),
        Kind("double_for_less", 2, gettext_lazy("A double for less")),
        Kind("split_mixed", 2, gettext_lazy("One split hand loses")),
        Kind("split_push", 2, gettext_lazy("One split hand pushes")),
        Kind("split_21", 2, gettext_lazy("21 on a split ace")),
        Kind("dealer_22", 2, gettext_lazy("The dealer has 22")),
        Kind("split_doubled", 3, gettext_lazy("A split with a double")),
        Kind("resplit", 3, gettext_lazy("Three split hands")),
        Kind("dealer_blackjack", 3, gettext_lazy("Against a dealer blackjack")),
        Kind("bust_and_blackjack", 3, gettext_lazy("A bust, then a dealer blackjack")),
    )
    target_milliseconds = 12000

    def share(self, kind: str) -> Share:
        if kind in _AGAINST_BLACKJACK:
            return Share.TAKEN
        return Share.RETURNED if kind in _RETURNED else Share.WINNINGS

    def lesson(self, house: House) -> Iterator[Exhibit]:
        rules, bet = house.rules, plain_bet(house)
        doubled = Cards(model_cards(house), _("Player"), is_doubled=True)
        yield _(
            "A player who doubles puts a second stake beside the bet and gets one card, "
            "dealt sideways. A win pays 1:1 on both, and you may pay each stack by itself."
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
            winner = "AS 9H" if rules.twenty_one else "AS KH"
            won = Cards(parse_cards(winner), _("Hand %(number)s") % {"number": 1}, _("Wins 1:1"))
            pushed = Cards(parse_cards("AD 8C"), _("Hand %(number)s") % {"number": 2}, _("Push"))
            yield Row([won, pushed, Cards(parse_cards("TC 9S"), _("Dealer"))])
        if rules.dealer_22 == "push":
            yield dealer_22_note()
        if not rules.always_peeks:
            yield Printed(hole_card_line(rules))
            yield blackjack_takes_note(rules)
        if some_busts_wait(rules):
            yield waiting_bust_note(rules)
        yield from method_lesson(house)

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        if not _is_allowed(house, kind):
            return None
        shapes = (ONE_COLOUR, (*ONE_COLOUR, *MIXED), (*ONE_COLOUR, *MIXED, *AWKWARD))
        bet = try_bet(house, shapes[self.level_of(kind) - 1], random)
        if bet is None:
            return None
        double = smaller_stake(house, stake_of(bet), random) if kind == "double_for_less" else bet
        spot = double and PlayedSpot.deal(house, *_hands(house, kind, random), bet, random, double)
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
        takes = [Printed(hole_card_line(house.rules))]
        printed = takes if share is Share.TAKEN else dealer_22_printed(house)
        shown = [*printed, *spot.in_two_rows()]
        return Posed(prompt, shown, self.form(house, kind))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        spot = PlayedSpot.read(house, given)
        if kind in _AGAINST_BLACKJACK:
            opening = [blackjack_takes_note(house.rules)]
        elif len(spot.hands) == 1:
            opening = [result_text(spot), _("Count the bet and the double together.")]
        else:
            opening = [dealer_text(spot.round)]
        if kind == "split_21":
            opening.append(_("A split 21 is not a blackjack. It wins 1:1."))
        return work_spot(house, spot, self.share(kind)).after(*opening)

    def stakes(self, house: House, kind: str, given: Json) -> Sequence[Counted]:
        spot = PlayedSpot.read(house, given)
        return spot.stakes(self.share(kind), is_double_shown=len(spot.hands) == 1)

    def wrong_amounts(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        spot = PlayedSpot.read(house, given)
        yield from spot_mistakes(house, spot, self.share(kind))
        if kind in _AGAINST_BLACKJACK:
            yield from _taken_elsewhere(house, spot).items()


def _taken_elsewhere(house: House, spot: PlayedSpot) -> dict[Amount, Mistake]:
    """What the dealer's blackjack would take at each other kind of house."""
    takes = house.rules.blackjack_takes
    every = {
        "original": _("You took every stake. Here a blackjack takes only the original bet."),
        "one_bet": _("You took every stake. Here a blackjack takes one bet in all."),
    }.get(takes, _("You took every stake. Here a blackjack takes the busts and one bet more."))
    only_one = (
        _("You took only the original bet. Here a blackjack takes every stake.")
        if takes == "all"
        else _("You took only one bet. Here a hand that went bust has lost its own stake too.")
    )
    found = {
        sum(hand.stake for hand in spot.hands): Mistake("took_every_stake", every),
        stake_of(spot.bet): Mistake("took_original_only", only_one),
    }
    text = in_a_row(_("That is another house’s rule."), blackjack_takes_note(house.rules))
    for other in ("original", "busted_plus_one"):
        if round := under_other_rules(house, spot.round, blackjack_takes=other):
            found.setdefault(-round.spot(1).net, Mistake("taken_as_elsewhere", text))
    return found
