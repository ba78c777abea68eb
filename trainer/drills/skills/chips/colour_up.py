"""Exchange a player's small chips for the same value in higher ones."""

from collections.abc import Iterator
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.house.cage import betting_chip, by_colour, made_from, whole_chips
from tables.blackjack.house.chips import FULL_STACK, Pile, cut_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.paying import is_in_fewest
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount, format_amount
from trainer.dealing.currency import money, with_money
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Json, Stack, read_piles, write_piles
from trainer.drills.answers import Money, can_be_handed
from trainer.drills.exhibits.basic import Chips, Exhibit, Listed
from trainer.drills.exhibits.cage import CutPiles
from trainer.drills.skill import Explanation, Kind, Posed, Question

from .chip_counts import ChipSkill, chips_in, count_working, miscounts, near_colours

_ONE_COLOUR = ("even", "remainder")


def _choose(house: House, kind: str, random: Random) -> Stack:
    whole = whole_chips(house)
    if kind == "small_chips":
        small = [value for value in house.chips.values if value not in whole]
        values = [random.choice(whole[:3]), random.choice(small)] if small else []
        return by_colour(Pile(value, random.randint(3, 15)) for value in values)
    colours, most = {"two_colours": (2, FULL_STACK), "three_colours": (3, 14)}.get(kind, (1, 40))
    values = near_colours(whole[:-1], colours, random)
    if kind == "even":
        return tuple(Pile(v, random.randrange(cut_of(v), most + 1, cut_of(v))) for v in values)
    return tuple(Pile(value, random.randint(3, most)) for value in values)


def _fewest(house: House, piles: Stack) -> Stack:
    """In whole chips no lower than the player brought, where those can make the amount."""
    amount = stake_of(piles)
    values = [value for value in whole_chips(house) if value >= piles[-1].value]
    return made_from(house.chips.values if amount % values[0] else values, amount)


def _tray(house: House, piles: Stack) -> tuple[Amount, ...]:
    """Whole chips above all those brought, and a lower one only where the amount needs it."""
    higher = {value for value in whole_chips(house) if value > piles[0].value}
    return tuple(sorted(higher | {pile.value for pile in _fewest(house, piles)}))


class ColourUp(ChipSkill):
    name = "colour-up"
    place = 40
    depends_on = ("chips",)
    title = gettext_lazy("Colour-up")
    kinds = (
        Kind("even", 1, gettext_lazy("One colour, with nothing over")),
        Kind("remainder", 1, gettext_lazy("One colour, with chips over")),
        Kind("two_colours", 2, gettext_lazy("Two colours in piles")),
        Kind("three_colours", 3, gettext_lazy("Three colours in piles")),
        Kind("small_chips", 3, gettext_lazy("With fractional chips")),
    )
    target_milliseconds = 15000

    def applies_to(self, house: House) -> bool:
        return len(house.chips.values) > 1

    def lesson(self, house: House) -> Iterator[Exhibit]:
        value = min(betting_chip(house), whole_chips(house)[-2])
        brought = (Pile(value, FULL_STACK + cut_of(value) + 2),)
        amount = money(house, stake_of(brought))
        steps = [
            _("Call the colour-up to the floor supervisor."),
            _("Sort the chips by colour, with the highest first."),
            _("Cut each colour into piles, prove them, and add up the colours."),
            _("Cut out the same value in the fewest chips, and wait for approval."),
            _("Push the higher chips to the player, and put the small ones in the tray."),
        ]
        yield _("A player who is leaving exchanges many small chips for a few higher ones.")
        yield Chips(brought, _("From the player"), amount)
        yield Chips(_fewest(house, brought), _("To the player"), amount)
        yield Listed(steps, is_numbered=True)
        yield _(
            "What will not make a higher chip goes back to the player as it is. These "
            "steps are house practice, so check your own house's."
        )
        yield _(
            "At the top level, more chips than the fewest are a mistake of method, scored apart "
            "from money."
        )

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        piles = _choose(house, kind, random)
        if not piles:
            return None
        amount, fewest = stake_of(piles), _fewest(house, piles)
        has_remainder = fewest[-1].value <= piles[-1].value
        if fewest[0].value <= piles[0].value or amount % _tray(house, piles)[0]:
            return None
        if kind in _ONE_COLOUR and has_remainder != (kind == "remainder"):
            return None
        if not can_be_handed(fewest):
            return None
        return Question(kind, {"chips": write_piles(piles)}, format_amount(amount))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        piles, method = read_piles(given["chips"]), _("Colour up in the fewest chips.")
        return Posed(
            _("Colour up these chips. Hand back their whole value from the tray."),
            [CutPiles(piles)],
            Money(house, _("To the player"), False, _tray(house, piles), method=method),
        )

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        piles = read_piles(given["chips"])
        fewest = _fewest(house, piles)
        paid = Chips(fewest, _("To the player"), money(house, stake_of(fewest)))
        return Explanation([*count_working(house, piles), paid], format_amount(stake_of(fewest)))

    def proper_chips(self, house: House, question: Question) -> Stack:
        return _fewest(house, read_piles(question.given["chips"]))

    def is_proper(self, house: House, question: Question, chips: Stack) -> bool:
        taught = self.proper_chips(house, question)
        return is_in_fewest(house, chips) or chips_in(chips) <= chips_in(taught)

    def errors(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        piles = read_piles(given["chips"])
        yield from miscounts(house, piles)
        over = _fewest(house, piles)[-1]
        # One chip over is already named, as one chip too few.
        if over.value == piles[-1].value and over.chips > 1:
            text = _("That leaves out the %(amount)s that will not make a higher chip.")
            text = with_money(house, text, amount=over.amount)
            yield -over.amount, Mistake("remainder_kept", text)
