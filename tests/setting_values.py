"""The values that settings can have, from the engine's own entries, so a new one is drawn too."""

from random import Random

from tables.blackjack.cards import RANKS, SUITS
from tables.blackjack.formats.kinds import Choice, Flag, WholeNumber
from tables.blackjack.house.conduct import PROCEDURE_SETTINGS
from tables.blackjack.rules import GAME_SETTINGS
from tables.blackjack.side_bets.bets import LooksAt
from tables.blackjack.side_bets.published import PUBLISHED
from tables.blackjack.side_bets.written import SIDE_BET_TABLES, conditions_for


def _choices(table):
    return {key: table.kinds[key].values for key in table.keys_of(Choice)}


CHOICES = _choices(GAME_SETTINGS)
PROCEDURE_CHOICES = _choices(PROCEDURE_SETTINGS)


def plain_values(dice, table, chance_of_true=0.5):
    """A value for each flag, choice and whole number."""
    numbers = {key: table.kinds[key] for key in table.keys_of(WholeNumber)}
    return {
        **{key: dice.random() < chance_of_true for key in table.keys_of(Flag)},
        **{key: dice.choice(values) for key, values in _choices(table).items()},
        **{key: dice.randint(kind.least, kind.most) for key, kind in numbers.items()},
    }


def double_on(dice):
    is_listed = dice.random() < 0.3
    return (
        sorted(dice.sample(range(4, 21), dice.randint(1, 9)))
        if is_listed
        else dice.choice(CHOICES["double_on"])
    )


def _span(dice, least, most):
    ends = sorted(dice.randint(least, most) for _ in range(2))
    return ends[0] if dice.random() < 0.5 or ends[0] == ends[1] else ends


def pay_line(dice, cards):
    """Mostly one that comes up, and now and then one that never can."""
    is_dealers = cards == LooksAt.DEALER
    values = {
        "total": _span(dice, *((17, 26) if is_dealers else (8, 22))),
        "count": _span(dice, 2, 7 if is_dealers else 3),
        "matches": dice.randint(0, 2),
        "suited_matches": dice.randint(0, 2),
        "ranks": "".join(dice.choices(RANKS, k=dice.choice([1, 1, 2, 3]))),
        "of_a_kind": dice.choice([2, 2, 3]),
        "suit": dice.choice(SUITS),
    }
    keys = dice.sample(conditions_for(cards), dice.choice([1, 1, 2, 2, 3]))
    line = {key: values.get(key, True) for key in keys}
    if "ranks" in line:
        line.pop("of_a_kind", None)
    named = {"name": f"<b>役 {dice.randrange(100)}</b>"} if dice.random() < 0.3 else {}
    return {**named, "pays": f"{dice.randint(1, 30)}:{dice.randint(1, 2)}", **line}


def house_built_bet(dice):
    cards = dice.choice(list(LooksAt))
    lines = [pay_line(dice, cards) for _ in range(dice.randint(1, 4))]
    titled = {"title": "<i>幸運</i> 100%"} if dice.random() < 0.3 else {}
    return {**titled, "cards": cards.value, "lines": lines}


# Counting a new bet's deals takes a while, so random rules share these few.
_DICE = Random(15)
_BUILT = {name: house_built_bet(_DICE) for name in ("hand", "insurance", "a", "b7", "c_c", "d")}
_BUILT |= {name: SIDE_BET_TABLES.write({name: bet})[name] for name, bet in PUBLISHED.items()}


def house_built_bets(dice):
    """At most two, which leaves room for both of the usual ones."""
    return {name: _BUILT[name] for name in dice.sample(list(_BUILT), dice.choice([0, 0, 1, 2]))}
