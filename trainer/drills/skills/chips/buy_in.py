"""Count a player's cash, and hand over its value in chips."""

from collections.abc import Iterator
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.house.cage import Notes, betting_chip, cash_total
from tables.blackjack.house.chips import FULL_STACK, Pile, cut_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount, format_amount
from trainer.dealing.cash import (
    NOTES_IN_A_ROW,
    Wad,
    choose_cash,
    notes_of,
    read_cash,
    spread_cash,
    write_cash,
)
from trainer.dealing.currency import money
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json, Stack, read_piles, write_piles
from trainer.drills.answers import can_be_handed
from trainer.drills.exhibits.basic import Chips, Exhibit, Grid, Listed, Row
from trainer.drills.skill import Explanation, Kind, Posed, Question

from .chip_counts import ChipsToBet, Exchange, handing_over, less, to_the_player


def _form(house: House, *, is_part_cut: bool = False) -> ChipsToBet:
    return to_the_player(house, house.chips.values, not is_part_cut)


def _notes_to_spread(house: House) -> list[Amount]:
    """Those of which more than a row can be changed into the house's chips, or else the lowest."""
    notes, form = notes_of(house), _form(house)
    fitting = [note for note in notes if can_be_handed(form.fewest(note * (NOTES_IN_A_ROW + 1)))]
    return fitting or notes[:1]


def _choose(house: House, kind: str, random: Random) -> Wad | None:
    match kind:
        case "one_value":
            return choose_cash(house, random, 1, NOTES_IN_A_ROW)
        case "two_values" | "part_cut":
            return choose_cash(house, random, 2)
        case "three_values":
            return choose_cash(house, random, 3)
    *lower, high = _notes_to_spread(house)
    rows = Notes(high, random.randint(NOTES_IN_A_ROW + 1, 3 * NOTES_IN_A_ROW))
    if kind == "rows":
        return (rows,)
    others = sorted(random.sample(lower, min(2, len(lower))), reverse=True)
    return (rows, *(Notes(value, random.randint(1, 4)) for value in others)) if others else None


def _owed(given: Json) -> Amount:
    return cash_total(read_cash(given["cash"])) - stake_of(read_piles(given["cut"]))


class BuyIn(Exchange):
    name = "buy-in"
    place = 20
    title = gettext_lazy("Buy-in")
    kinds = (
        Kind("one_value", 1, gettext_lazy("Notes of one value")),
        Kind("two_values", 1, gettext_lazy("Notes of two values")),
        Kind("three_values", 2, gettext_lazy("Notes of three values")),
        Kind("rows", 2, gettext_lazy("Rows of five notes")),
        Kind("mixed_rows", 3, gettext_lazy("Many notes of mixed values")),
        Kind("part_cut", 3, gettext_lazy("The rest, with some chips cut out")),
    )
    target_milliseconds = 12000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        cash = [Notes(_notes_to_spread(house)[-1], 3)]
        total, chips = money(house, cash_total(cash)), _form(house).fewest(cash_total(cash))
        steps = [
            _("Have the player put the cash on the felt. Nothing passes from hand to hand."),
            _("Spread the notes on your left, sorted by value, and count them."),
            _("Call the amount to the floor supervisor."),
            _("Cut out the chips on your right and prove them: show that the piles are equal."),
            _("Push the chips to the player, and only then drop the cash in the box."),
        ]
        yield _("A buy-in is a player's cash exchanged for chips of the same value.")
        yield Listed(steps, is_numbered=True)
        yield Row([spread_cash(house, cash, total), Chips(chips, total)])
        yield from handing_over(house, chips)
        yield _("How notes are laid out, and which amounts wait for approval, are house practice.")

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        cash = _choose(house, kind, random)
        if not cash or cash_total(cash) < house.limits.least:
            return None
        cut = []
        if kind == "part_cut":
            value = betting_chip(house)
            cut = [Pile(value, random.randrange(FULL_STACK, 0, -cut_of(value)))]
        given = {"cash": write_cash(cash), "cut": write_piles(cut)}
        owed = _owed(given)
        if owed <= 0 or not can_be_handed(_form(house, is_part_cut=bool(cut)).fewest(owed)):
            return None
        return Question(kind, given, format_amount(owed))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        shown: list[Exhibit] = [spread_cash(house, read_cash(given["cash"]))]
        prompt = _("A player buys in with this cash.\nHand over the chips.")
        if given["cut"]:
            shown.append(Chips(read_piles(given["cut"]), _("Cut out already")))
            prompt = _("A player buys in with this cash.\nAdd the chips that are still owed.")
        return Posed(prompt, shown, _form(house, is_part_cut=bool(given["cut"])))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        cash, cut, owed = read_cash(given["cash"]), read_piles(given["cut"]), _owed(given)
        rows = [(f"{money(house, n.value)} × {n.notes}", money(house, n.amount)) for n in cash]
        total = [_("Total"), money(house, cash_total(cash))] if len(cash) > 1 else []
        steps: list[Exhibit] = [Grid([_("Banknotes"), _("Amount")], rows, total)]
        if cut:
            taken = less(house, cash_total(cash), stake_of(cut))
            steps.append(_("Take off the chips cut out already: %(sum)s.") % {"sum": taken})
        chips = self.handed(house, given)
        steps.append(Chips(chips, _("One way to hand it over"), money(house, owed)))
        return Explanation(steps, format_amount(owed))

    def handed(self, house: House, given: Json) -> Stack:
        return _form(house, is_part_cut=bool(given["cut"])).fewest(_owed(given))

    def errors(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        cash = read_cash(given["cash"])
        for notes in cash:
            named = {"value": money(house, notes.value)}
            text = _("That is one %(value)s note too many.") % named
            yield notes.value, Mistake("note_over", text)
            text = _("That is one %(value)s note too few.") % named
            yield -notes.value, Mistake("note_short", text)
            if notes.notes > 1 and len(cash) > 1:
                text = _("That leaves out the %(value)s notes.") % named
                yield -notes.amount, Mistake("notes_left_out", text)
            if notes.notes > NOTES_IN_A_ROW:
                text = _("That is out by one row of five %(value)s notes.") % named
                for sign in (1, -1):
                    yield sign * NOTES_IN_A_ROW * notes.value, Mistake("row_miscounted", text)
        if given["cut"]:
            text = _("That is the whole buy-in. Some of it is cut out already.")
            yield stake_of(read_piles(given["cut"])), Mistake("paid_twice", text)
