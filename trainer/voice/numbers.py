"""Numbers and amounts as dealers say them, and as the model writes them."""

from tables.blackjack.money import HUNDREDTHS, Amount

from .grammar import GAP, Rule, in_turn, maybe, one_of, words

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NAMES = {**dict(enumerate(_SMALL)), **dict(zip(range(20, 100, 10), _TENS, strict=True))}
_SOUND_ALIKE = {1: ("won",), 2: ("to", "too"), 4: ("for", "fore"), 8: ("ate",)}
_AND = maybe(words("and"))
_MOST_DIGITS = 9


def in_words(number: int) -> str:
    """For a number under a hundred."""
    return _NAMES.get(number) or f"{_NAMES[number - number % 10]} {_NAMES[number % 10]}"


def _named(number: int, worth: Amount = 0) -> Rule:
    return words(_NAMES[number], *_SOUND_ALIKE.get(number, ()), adds=number * worth)


def number(value: int) -> Rule:
    """Just this one, under a hundred."""
    figures = words(str(value), f"{GAP}{value}")
    if value in _NAMES:
        return one_of(_named(value), figures)
    return one_of(in_turn(_named(value - value % 10), _named(value % 10)), figures)


def _units(worth: Amount) -> Rule:
    return one_of(*(_named(each, worth) for each in range(1, 10)))


def _ten_to_99(worth: Amount) -> Rule:
    tens = one_of(*(_named(each, worth) for each in range(20, 100, 10)))
    teens = (_named(each, worth) for each in range(10, 20))
    return one_of(*teens, in_turn(tens, maybe(_units(worth))))


def _under_100(worth: Amount) -> Rule:
    return one_of(_units(worth), _ten_to_99(worth))


def _so_many(count: Rule, name: str, worth: Amount, rest: Rule) -> Rule:
    """As "two hundred and five", or "a hundred"."""
    counted = one_of(count, words("a", "", adds=worth))
    return in_turn(counted, words(name), maybe(in_turn(_AND, rest)))


def _under_1000(worth: Amount) -> Rule:
    hundreds = _so_many(_units(100 * worth), "hundred", 100 * worth, _under_100(worth))
    return one_of(_under_100(worth), hundreds)


def _digit(worth: Amount, least: int = 0) -> Rule:
    return one_of(*(words(str(each), adds=each * worth) for each in range(least, 10)))


def _digits(worth: Amount, most: int) -> Rule:
    def of_length(length: int) -> Rule:
        first, *others = (worth * 10**place for place in reversed(range(length)))
        return in_turn(_digit(first, least=1), *map(_digit, others))

    return one_of(*map(of_length, range(1, most + 1)))


def _whole() -> Rule:
    one, hundred, thousand, million = (HUNDREDTHS * 10**power for power in (0, 2, 3, 6))
    count = one_of(_under_1000(thousand), _digits(thousand, 3))
    thousands = _so_many(count, "thousand", thousand, _under_1000(one))
    return one_of(
        _under_1000(one),
        _so_many(_ten_to_99(hundred), "hundred", hundred, _under_100(one)),
        thousands,
        _so_many(_under_1000(million), "million", million, one_of(thousands, _under_1000(one))),
        # "One fifty", "one oh five", "eleven twenty-five".
        in_turn(
            _under_100(hundred), one_of(_ten_to_99(one), in_turn(words("oh", "o"), _units(one)))
        ),
        in_turn(_digits(hundred, 2), words(GAP), _digit(10 * one, least=1), _digit(one)),
        _digits(one, _MOST_DIGITS),
    )


def amount() -> Rule:
    half = HUNDREDTHS // 2
    currency = words("dollars", "dollar", "yen", "chips", "euros", "pounds")
    cents = in_turn(one_of(_under_100(1), _digits(1, 2)), words("cents"))
    decimals = one_of(
        in_turn(words("point"), _units(10), maybe(_units(1), words("zero", "oh"))),
        in_turn(words("point"), _ten_to_99(1)),
        in_turn(words("."), _digit(10), maybe(_digit(1))),
    )
    fifty = words("fifty", "50", f"{GAP}50", adds=half)
    fraction = one_of(fifty, words("and a half", "and half", adds=half), decimals)
    # What 6:5 and quarter chips leave: "seven twenty", "three seventy-five".
    small_change = one_of(
        *(words(in_words(n), str(n), f"{GAP}{n}", adds=n) for n in (20, 25, 40, 60, 75, 80))
    )
    return one_of(
        in_turn(
            _whole(),
            maybe(
                in_turn(fraction, maybe(currency)),
                in_turn(currency, maybe(fifty)),
                in_turn(maybe(currency), _AND, cents),
            ),
        ),
        in_turn(one_of(_under_100(HUNDREDTHS), _digits(HUNDREDTHS, 2)), small_change),
        in_turn(words("zero", "0"), decimals),
        words("fifty cents", "50 cents", "a half", adds=half),
    )
