"""Break large chips into smaller ones, or give what is left of them after a bet."""

from collections.abc import Iterator
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from tables.blackjack.house.cage import betting_chip, whole_chips
from tables.blackjack.house.chips import FULL_STACK, Pile
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount, format_amount, parse_amount
from trainer.dealing.currency import money, with_money
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json, Stack, read_piles, write_piles
from trainer.drills.answers import can_be_handed
from trainer.drills.exhibits.basic import Chips, Exhibit, Listed, Row
from trainer.drills.exhibits.cage import CutPiles
from trainer.drills.skill import Explanation, Kind, Posed, Question

from .chip_counts import (
    ChipsToBet,
    Exchange,
    count_working,
    handing_over,
    less,
    miscounts,
    near_colours,
    to_the_player,
)

_AFTER_A_BET = ("round_bet", "odd_bet", "bet_from_several")


def _large_chips(house: House) -> list[Amount]:
    above = [value for value in whole_chips(house) if value > betting_chip(house)]
    return above or list(house.chips.values[1:])


def _choose(house: House, kind: str, random: Random) -> Stack:
    values = near_colours(_large_chips(house), 2 if kind == "two_colours" else 1, random)
    counts = {"one_colour": (2, 5), "two_colours": (1, 3), "bet_from_several": (2, 4)}
    least, most = counts.get(kind, (1, 1))
    return tuple(Pile(value, random.randint(least, most)) for value in values)


def _choose_bet(house: House, kind: str, piles: Stack, random: Random) -> Amount | None:
    """It breaks into the last chip, so that every chip put down is needed."""
    value, betting = piles[0].value, betting_chip(house)
    units = [chip for chip in whole_chips(house) if chip < value and chip * FULL_STACK * 5 >= value]
    units = [chip for chip in units if (chip < betting) == (kind == "odd_bet")]
    if not units:
        return None
    unit = random.choice(units[-2:])
    bet = stake_of(piles) - value + random.randrange(unit, value, unit)
    is_odd = bet % betting != 0
    return bet if bet in house.bets and is_odd == (kind == "odd_bet") else None


def _owed(given: Json) -> Amount:
    return stake_of(read_piles(given["chips"])) - parse_amount(given["bet"])


def _form(house: House, piles: Stack, bet: Amount = 0) -> ChipsToBet:
    tray = tuple(value for value in house.chips.values if value < piles[-1].value)
    # A player who breaks chips far above the minimum wants the next colours down.
    is_for_betting = not bet and stake_of(piles) <= FULL_STACK * betting_chip(house)
    return to_the_player(house, tray, is_for_betting)


class Change(Exchange):
    name = "change"
    place = 30
    title = pgettext_lazy("breaking large chips", "Change")
    kinds = (
        Kind("one_colour", 1, gettext_lazy("Large chips of one colour")),
        Kind("two_colours", 1, gettext_lazy("Large chips of two colours")),
        Kind("one_chip", 2, gettext_lazy("One large chip")),
        Kind("round_bet", 2, gettext_lazy("What is left after a round-number bet")),
        Kind("odd_bet", 3, gettext_lazy("What is left after an odd bet")),
        Kind("bet_from_several", 3, gettext_lazy("A bet out of several large chips")),
    )
    target_milliseconds = 10000

    def applies_to(self, house: House) -> bool:
        return len(house.chips.values) > 1

    def lesson(self, house: House) -> Iterator[Exhibit]:
        large = (Pile(_large_chips(house)[:2][-1], 1),)
        small = _form(house, large).fewest(stake_of(large))
        steps = [
            _("Bring the large chips in on your left. Nothing passes from hand to hand."),
            _("Call the amount to the floor supervisor."),
            _("Cut out the chips on your right and prove them: show that the piles are equal."),
            _("Push the small chips to the player, and put the large ones in the tray."),
        ]
        yield _("Change is large chips exchanged for smaller ones of the same total value.")
        yield Row([Chips(large, _("From the player")), Chips(small, _("To the player"))])
        yield Listed(steps, is_numbered=True)
        yield from handing_over(house, small)
        yield _(
            "A player may name a bet to come out of a large chip. The bet goes on the "
            "spot and the player gets the rest: the two must add up to the chip."
        )
        yield _("Whether you go on after the call or wait for approval is house practice.")

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        piles = _choose(house, kind, random)
        bet = _choose_bet(house, kind, piles, random) if kind in _AFTER_A_BET else 0
        if not piles or bet is None:
            return None
        given = {"chips": write_piles(piles), "bet": format_amount(bet)}
        if not can_be_handed(_form(house, piles, bet).fewest(_owed(given))):
            return None
        return Question(kind, given, format_amount(_owed(given)))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        piles, bet = read_piles(given["chips"]), parse_amount(given["bet"])
        prompt = _("A player asks for change. Hand over the same value in smaller chips.")
        if bet:
            sentence = _("A player bets %(bet)s out of this. Hand back only what is left.")
            prompt = with_money(house, sentence, bet=bet)
        return Posed(prompt, [CutPiles(piles, _("From the player"))], _form(house, piles, bet))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        piles, bet, owed = read_piles(given["chips"]), parse_amount(given["bet"]), _owed(given)
        steps = count_working(house, piles)
        if bet:
            taken = less(house, stake_of(piles), bet)
            steps.append(_("Take off the bet: %(sum)s.") % {"sum": taken})
        chips = self.handed(house, given)
        steps.append(Chips(chips, _("One way to hand it over"), money(house, owed)))
        return Explanation(steps, format_amount(owed))

    def handed(self, house: House, given: Json) -> Stack:
        form = _form(house, read_piles(given["chips"]), parse_amount(given["bet"]))
        return form.fewest(_owed(given))

    def errors(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        yield from miscounts(house, read_piles(given["chips"]))
        if bet := parse_amount(given["bet"]):
            text = _("That is the whole amount. The bet stays on the spot.")
            yield bet, Mistake("bet_not_taken", text)
            text = _("That is the bet, not what is left.")
            yield bet - _owed(given), Mistake("bet_returned", text)
