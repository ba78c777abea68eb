"""The dealer's controls and their keys. A key is named by its place on a US keyboard."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.paying import Payment
from tables.blackjack.money import format_amount
from tables.blackjack.moves import OWNER
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.blackjack.steps import DEALER, Wager
from tables.felt.felt import place_class
from trainer.dealing.currency import money
from trainer.seat.move_words import place_words, spoken, wager_words
from trainer.seat.moves import BLACKJACK, SEAT_CALLS, UNPLACED, Move, Verb, most_chips_of
from trainer.seat.places import EXCHANGE, HAND_PARTS, HOLE, Place, part_for

MENU_KEY = ","
CHIP_KEYS = "QWERTYUIOP[]"
PLACE_KEYS = {
    **{Place(spot): key for spot, key in enumerate("ASDFGHJ", start=1)},
    Place(DEALER): "K",
    Place(DEALER, HOLE): "L",
}
_CALL_KEYS = {
    "place_your_bets": "P",
    "no_more_bets": "N",
    "early_surrender": "S",
    "even_money": "E",
    "insurance": "I",
    "insurance_closed": "C",
    "no_blackjack": "X",
    "dealer_blackjack": "J",
    "dealer_busts": "D",
    "dealer_pushes": "T",
    "void": "V",
    "buy_in": "B",
    "color_up": "U",
    "floor": "F",
}
_ON_CARDS = (Verb.DEAL, Verb.ANNOUNCE, Verb.COLLECT, Verb.ASK_FOR_SIGNAL, Verb.REFUSE)
# From this many of a colour, typing the number first takes fewer presses.
_WORTH_COUNTING = 3
# And from this many, it does even if the number pad has to be brought back.
_WORTH_THE_PAD = 6


class Control(NamedTuple):
    """`does` is "type", "chip", "size_in", "arm", "make", "call", "menu" or "pad".

    `value` says what. `most` is how many of a chip can be held.
    """

    does: str
    value: str
    label: str
    key: str
    gloss: str = ""
    most: int = 0

    @property
    def name(self) -> str:
        return f"{self.does}:{self.value}"


class Controls(NamedTuple):
    keypad: list[Control]
    chips: list[Control]
    settling: list[Control]
    handling: list[Control]
    size_in: Control
    menu: Control
    pad: Control
    misheard: Control
    calls: list[Control]
    more: list[Control]
    # What a spot's key means after so many presses of the down arrow, and of the right arrow.
    beside: list[tuple[str, str]]
    backers: list[tuple[int, str]]

    @property
    def place_keys(self) -> str:
        return " ".join(f"{key}={place}" for place, key in PLACE_KEYS.items())

    @property
    def call_names(self) -> str:
        """Of every call that the seat grades, whether or not this house has a button for it."""
        return " ".join(SEAT_CALLS)

    @property
    def later_hands(self) -> list[tuple[str, str]]:
        return [(part, _("Hand %(hand)s") % {"hand": int(part) + 1}) for part in HAND_PARTS[1:]]


def _verb(verb: Verb, label: str, key: str) -> Control:
    return Control("make" if verb in UNPLACED else "arm", verb, label, key)


def _wagers_beside(house: House) -> list[str]:
    """Our side bets keep their keys at every house that has none of its own."""
    rules = house.rules
    if not any(bet.is_house_built for bet in rules.side_bets.values()):
        return [Wager.INSURANCE, *SIDE_BETS]
    return [Wager.INSURANCE, *sorted(rules.side_bets, key=lambda bet: place_class(bet, rules))]


def controls_of(house: House) -> Controls:
    return _controls_in(get_language(), house)


@lru_cache(maxsize=64)
def _controls_in(language: str, house: House) -> Controls:
    size_in = Control("size_in", "", pgettext("dealer's control", "Size in"), ";")
    said = {name: spoken(house, name) for name in SEAT_CALLS}
    if house.rules.dealer_22 != "push":
        del said["dealer_pushes"]
    shuffle = (
        pgettext("dealer's control", "Feed the shuffler")
        if house.shuffler == "continuous"
        else pgettext("dealer's control", "Shuffle")
    )
    return Controls(
        keypad=[
            *(Control("type", digit, digit, digit) for digit in "1234567890"),
            Control("type", "/", pgettext("dealer's control", "or"), "/"),
            Control("type", BLACKJACK, "BJ", "."),
        ],
        chips=[
            Control(
                "chip", format_amount(value), money(house, value), key, most=most_chips_of(value)
            )
            for value, key in zip(house.chips.values, CHIP_KEYS, strict=False)
        ],
        settling=[
            _verb(Verb.TAKE, pgettext("dealer's control", "Take"), "Z"),
            _verb(Verb.PUSH, pgettext("dealer's control", "Push"), "X"),
            size_in,
            _verb(Verb.COLLECT, pgettext("dealer's control", "Collect cards"), "C"),
        ],
        handling=[
            _verb(Verb.CHECK_BETS, pgettext("dealer's control", "Check bets"), "V"),
            _verb(Verb.BURN, pgettext("dealer's control", "Burn"), "B"),
            _verb(Verb.PEEK, pgettext("dealer's control", "Peek"), "N"),
            _verb(Verb.REVEAL, pgettext("dealer's control", "Turn over"), "M"),
        ],
        size_in=size_in,
        menu=Control("menu", "", pgettext("dealer's control", "Calls, more"), MENU_KEY),
        pad=Control("pad", "", pgettext("dealer's control", "Keypad"), ""),
        misheard=_verb(Verb.MISHEARD, pgettext("dealer's control", "Misheard"), "-"),
        calls=[
            Control("call", name, call.english, _CALL_KEYS[name], call.gloss)
            for name, call in said.items()
        ],
        more=[
            _verb(Verb.SHUFFLE, shuffle, "H"),
            _verb(Verb.GIVE_BACK, pgettext("dealer's control", "Give back"), "G"),
            _verb(Verb.ASK_FOR_MORE, pgettext("dealer's control", "Ask for more"), "M"),
            _verb(Verb.ASK_FOR_SIGNAL, pgettext("dealer's control", "Ask for a signal"), "A"),
            _verb(Verb.REFUSE, pgettext("dealer's control", "Refuse"), "R"),
        ],
        beside=[
            *((part_for(wager), wager_words(house, wager)) for wager in _wagers_beside(house)),
            (EXCHANGE, pgettext("a place on the felt", "Exchange")),
        ],
        backers=[
            (backer, _("Backer %(number)s") % {"number": backer})
            for backer in range(OWNER + 1, house.rules.bettors_per_spot)
        ],
    )


def presses_for(
    house: House, move: Move, payment: Payment | None = None, *, has_pad: bool = True
) -> Iterator[Control]:
    """What makes a move from an empty hand. The last is its place, whose `key` may be several.

    A `payment` is sized in. Without `has_pad`, the number pad is put away.
    """
    controls = controls_of(house)
    keypad = {control.value: control for control in controls.keypad}
    in_menu = [*controls.calls, *controls.more]
    wanted = move.words if move.verb is Verb.CALL else move.verb
    for control in (*controls.settling, *controls.handling, *in_menu):
        if control.value == wanted:
            yield from [controls.menu, control] if control in in_menu else [control]
    if move.verb is Verb.ANNOUNCE:
        signs = [BLACKJACK] if move.words == BLACKJACK else list(move.words)
        yield from (keypad[sign] for sign in signs)
    yield from [controls.size_in] * (payment.times if payment else 0)
    piles = payment.rest if payment else move.chips
    if not has_pad and any(pile.chips >= _WORTH_THE_PAD for pile in piles):
        has_pad = True
        yield controls.pad
    for value, count in piles:
        chip = controls.chips[house.chips.values.index(value)]
        if has_pad and count >= _WORTH_COUNTING:
            yield from (*(keypad[digit] for digit in str(count)), chip)
        else:
            yield from [chip] * count
    if move.place:
        keys = _keys_to(controls, move.place)
        yield Control("place", str(move.place), place_words(house, move.place), keys)


def target_of(move: Move) -> str:
    """Whether it is made on a place's cards, its "hand", or on its chips, its "stake"."""
    is_on_cards = move.verb in _ON_CARDS and move.place and move.place.part in (*HAND_PARTS, HOLE)
    return "hand" if is_on_cards else "stake"


def _keys_to(controls: Controls, place: Place) -> str:
    if place in PLACE_KEYS:
        return PLACE_KEYS[place]
    if place.part in HAND_PARTS:
        arrows = "↑" * int(place.part)
    else:
        arrows = "↓" * ([part for part, _name in controls.beside].index(place.part) + 1)
    return arrows + "→" * place.bettor + PLACE_KEYS[Place(place.spot)]
