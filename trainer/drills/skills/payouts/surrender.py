"""What goes back to a player who surrenders, and what the house takes."""

from collections.abc import Iterator, Sequence
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import TENS, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Result, Share, share_of, stake_of, work_out
from tables.blackjack.money import HALF, Amount
from tables.blackjack.payouts import surrender_refund
from tables.blackjack.scripting import SpotScript
from tables.blackjack.settling import surrender_can_wait
from tables.blackjack.steps import Outcome
from trainer.dealing.bets import AWKWARD, MIXED, ONE_COLOUR, Shape, plain_bet, try_bet
from trainer.dealing.currency import with_money
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json, Stack
from trainer.dealing.rounding import rounding_in
from trainer.drills.exhibits.basic import Cards, Chips, Exhibit, Row
from trainer.drills.exhibits.rule_lines import surrender_printed
from trainer.drills.ranks import shuffled
from trainer.drills.skill import ROUNDING_SETTINGS, Explanation, Kind, Posed, Question

from .method import Counted
from .payout_skill import PayoutSkill, question_for
from .payout_working import colour_grid, ending_in_chips, whole_bet
from .spot import PlayedSpot
from .wrong_amounts import miscounts, rounding_mistakes

_SHAPES = {
    "even_pile": (Shape.EVEN_PILE,),
    "odd_pile": (Shape.ODD_PILE,),
    "mixed": MIXED,
    "mixed_taken": MIXED,
    "awkward": AWKWARD,
    "rounded": (Shape.ROUNDED,),
    "rounded_taken": (Shape.ROUNDED,),
    "blackjack_taken": (*ONE_COLOUR, *MIXED),
}


def _against_blackjack(house: House) -> str:
    if house.rules.surrender == "early":
        return _("An early surrender stands even if the dealer turns out to have blackjack.")
    if surrender_can_wait(house.rules) and house.rules.ever_peeks:
        return _(
            "Against a ten, which is not checked, a late surrender waits for the hole card. "
            "A blackjack then takes the whole bet."
        )
    if surrender_can_wait(house.rules):
        return _(
            "Against an ace or a ten, a late surrender waits for the dealer's second card. "
            "A blackjack then takes the whole bet."
        )
    return _("A late surrender comes only after the dealer has checked and found no blackjack.")


def _halved(bet: Amount, refund: Amount, share: Share) -> Amount:
    return Result(bet, refund - bet).share(share)


def _halving(house: House, bet: Stack, share: Share) -> Explanation:
    working = work_out(house.rules, bet, HALF)
    steps: list[Exhibit] = [colour_grid(house, working, _("Half")), *rounding_in(house, working)]
    amount = _halved(working.stake, working.paid, share)
    if share is Share.TAKEN:
        sentence = _("The house takes the rest: %(bet)s − %(back)s = %(taken)s.")
        stake, back = working.stake, working.paid
        steps.append(with_money(house, sentence, bet=stake, back=back, taken=amount))
    return ending_in_chips(house, steps, [Counted(bet, of_stake=amount)], share)


class Surrender(PayoutSkill):
    name = "surrender"
    place = 40
    depends_on = ("surrender", *ROUNDING_SETTINGS)
    title = gettext_lazy("Surrender")
    kinds = (
        Kind("even_pile", 1, gettext_lazy("One colour, an even number of chips")),
        Kind("odd_pile", 1, gettext_lazy("One colour, an odd number of chips")),
        Kind("mixed", 2, gettext_lazy("What goes back from a mixed stack")),
        Kind("mixed_taken", 2, gettext_lazy("What is taken from a mixed stack")),
        Kind("awkward", 3, gettext_lazy("Half of an odd amount")),
        Kind("rounded", 3, gettext_lazy("What goes back after rounding")),
        Kind("rounded_taken", 3, gettext_lazy("What is taken after rounding")),
        Kind("blackjack_taken", 3, gettext_lazy("Against a dealer blackjack")),
    )
    target_milliseconds = 8000

    def applies_to(self, house: House) -> bool:
        return house.rules.surrender != "none"

    def share(self, kind: str) -> Share:
        return Share.TAKEN if kind.endswith("taken") else Share.RETURNED

    def lesson(self, house: House) -> Iterator[Exhibit]:
        bet = plain_bet(house, HALF)
        hands = [Cards(parse_cards("TS 6H"), _("Player")), Cards(parse_cards("9D"), _("Dealer"))]
        yield _(
            "Before any other action, a player may give up the hand. Half the bet goes "
            "back to the player, and the house takes the rest."
        )
        yield Row([*hands, Chips(bet, _("The bet"))])
        yield _(
            "Cut each colour into two equal piles. Change an odd chip for smaller ones, "
            "and halve those."
        )
        yield from _halving(house, bet, Share.RETURNED).steps
        yield surrender_printed(house)
        yield _against_blackjack(house)
        yield _(
            "Keep to the bet’s own colours, or use the fewest chips. At the top level, needless "
            "small chips are a mistake of method, scored apart from money."
        )

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        rules = house.rules
        waits = surrender_can_wait(rules)
        # Once an ace has been checked, nothing is left to wait for.
        may_be_ace = rules.surrender_against_ace and not (waits and rules.ever_peeks)
        up = random.choice(TENS + "AA" * may_be_ace)
        if kind != "blackjack_taken":
            dealer = ("9" if waits else random.choice((up, up, "9"))) + "8"
        elif rules.surrender == "late" and not waits:
            return None
        elif waits and random.random() < 0.3:
            dealer = up + random.choice("789")
        else:
            dealer = up + (random.choice(TENS) if up == "A" else "A")
        hand = random.choice(("97", "96", random.choice(TENS) + random.choice("566")))
        bet = try_bet(house, _SHAPES[kind], random, HALF)
        own = SpotScript([shuffled(hand, random)], surrenders=True)
        spot = bet and PlayedSpot.deal(house, own, dealer, bet, random)
        if not spot:
            return None
        return question_for(kind, spot.write(), share_of(spot.results, self.share(kind)))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        spot, share = PlayedSpot.read(house, given), self.share(kind)
        is_finished = kind == "blackjack_taken"
        if is_finished:
            prompt = _(
                "The player surrendered before the dealer's second card was known. How much of "
                "the bet does the house take?"
            )
        elif share is Share.TAKEN:
            prompt = _("The player surrenders. How much of the bet does the house take?")
        else:
            prompt = _("The player surrenders. What is the total returned to the player?")
        label = _("Total returned") if share is Share.RETURNED else ""
        shown = [surrender_printed(house), spot.in_one_row(is_finished)]
        return Posed(prompt, shown, self.form(house, kind, label))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        spot, share = PlayedSpot.read(house, given), self.share(kind)
        work = whole_bet if spot.outcomes == [Outcome.LOSE] else _halving
        rule = [_against_blackjack(house)] if kind == "blackjack_taken" else []
        return work(house, spot.bet, share).after(*rule)

    def stakes(self, house: House, kind: str, given: Json) -> Sequence[Counted]:
        return PlayedSpot.read(house, given).stakes(self.share(kind))

    def wrong_amounts(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        spot, share = PlayedSpot.read(house, given), self.share(kind)
        rules, bet = house.rules, stake_of(spot.bet)

        def answer_for(stake: Amount) -> Amount:
            return _halved(stake, surrender_refund(rules, stake), share)

        if spot.outcomes == [Outcome.LOSE]:
            text = _("You took half. A dealer blackjack overrides a late surrender.")
            yield answer_for(bet), Mistake("late_surrender_allowed", text)
            yield from miscounts(house, spot.bet, lambda stake: stake)
            return
        if spot.round.dealer_has_blackjack:
            yield bet, Mistake("early_surrender_overridden", _against_blackjack(house))
        else:
            text = _("That is the whole bet. A surrender costs half of it.")
            yield bet, Mistake("not_halved", text)
        for refund, mistake in rounding_mistakes(house, spot.bet, HALF):
            if share is Share.RETURNED:
                yield refund, mistake
            elif mistake.code == "rounded_wrong_way":
                text = _("That is the player's part. Round that first, and take the rest.")
                yield bet - refund, Mistake("halves_swapped", text)
            elif mistake.code == "not_rounded":
                yield refund, mistake
        yield from miscounts(house, spot.bet, answer_for)
