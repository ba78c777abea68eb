"""Basic strategy by totals. A row is ten plays, for up cards 2 to 10 and then the ace."""

from collections.abc import Mapping

import numpy as np

from tables.blackjack.moves import Action

from .hands import all_hands
from .multisets import ACE, POINTS, VALUES, Flags, Floats
from .solution import Solution
from .terms import Role, most_cards_doubled

Rows = dict[str, str]
Chart = dict[str, Rows]

UP_CARDS = (*VALUES[1:], ACE)
# For rows by number of cards: up to one short of the longest premium hand.
CHARTED_SIZES = range(3, 7)
_LETTERS = {Action.STAND: "S", Action.HIT: "H", Action.SPLIT: "P"}
_TOTALS = {"hard": range(5, 22), "soft": range(13, 22)}
_SIX_SEVEN_EIGHT_STARTS = ((6, 7), (6, 8), (7, 8))
_ALWAYS_STAND = " ".join("S" * len(UP_CARDS))
# Lets a hand that best play never reaches decide a cell that no other hand does.
_TRACE = 1e-9


def _name(value: int) -> str:
    return "A" if value == ACE else str(POINTS[value])


def _play(values: Mapping[Action, float]) -> str:
    """The best action. A double or a surrender also names what to do where it is not allowed."""
    best = max(values, key=values.__getitem__)
    if best in _LETTERS:
        return _LETTERS[best]
    otherwise = max((action for action in _LETTERS if action in values), key=values.__getitem__)
    return ("D" if best is Action.DOUBLE else "R") + _LETTERS[otherwise].lower()


def _row(values: Mapping[Action, Floats]) -> str:
    by_up = np.array(list(values.values())).T.tolist()
    return " ".join(_play(dict(zip(values, by_up[up], strict=True))) for up in UP_CARDS)


def _row_of(opening: Mapping[Action, Floats], chances: Floats, dealt: Flags) -> str:
    """The best play on average over these two-card hands."""
    dealt = dealt & (chances > 0)
    if not dealt.any():
        return _ALWAYS_STAND
    return _row({action: chances[dealt] @ values[dealt] for action, values in opening.items()})


def _only(*starts: tuple[int, int]) -> Flags:
    dealt = np.zeros((10, 10), dtype=bool)
    for first, second in starts:
        dealt[first - 1, second - 1] = dealt[second - 1, first - 1] = True
    return dealt


def _premium_starts(solution: Solution) -> tuple[tuple[int, int], ...]:
    return _SIX_SEVEN_EIGHT_STARTS if solution.rules.six_seven_eight else ()


def two_card_chart(solution: Solution) -> Chart:
    """`hard`, `soft` and `pairs`. A total leaves out the hands that have a row of their own."""
    hands, opening, chances = all_hands(), solution.opening(), solution.deal_chances()
    unsplit: dict[Action, Floats] = {
        action: values for action, values in opening.items() if action is not Action.SPLIT
    }
    own_row = np.eye(10, dtype=bool) | _only(*_premium_starts(solution))
    chart: Chart = {}
    for kind, totals in _TOTALS.items():
        chart[kind] = {}
        for total in totals:
            dealt = ((hands.best == total) & (hands.is_soft == (kind == "soft")))[hands.dealt]
            others = dealt & ~own_row
            chart[kind][str(total)] = _row_of(unsplit, chances, others if others.any() else dealt)
    chart["pairs"] = {
        _name(pair): _row_of(opening, chances, _only((pair + 1, pair + 1))) for pair in UP_CARDS
    }
    return chart


def premium_exceptions(solution: Solution, chart: Chart, plain_sevens: str | None) -> Rows:
    """Two cards that 6-7-8 or 7-7-7 makes one play otherwise than their total, such as "6-7".

    `plain_sevens` is the row for 7-7 without its premium, if that is on.
    """
    opening, chances = solution.opening(), solution.deal_chances()
    rows = {}
    for first, second in _premium_starts(solution):
        row = _row_of(opening, chances, _only((first, second)))
        if row != chart["hard"][str(first + second)]:
            rows[f"{first}-{second}"] = row
    if plain_sevens not in {None, chart["pairs"]["7"]}:
        rows["7-7"] = chart["pairs"]["7"]
    return rows


def _chances_of_holding(solution: Solution) -> Floats:
    """By hand that a chart can show and up card, under best play."""
    hands, hits = all_hands(), solution.plays[Role.ORIGINAL].hits
    orders = np.zeros((hands.bust + 1, 10))
    np.add.at(orders, hands.dealt.ravel(), 1)
    for level in hands.of_size[2 : CHARTED_SIZES[-1]]:
        for after in hands.after[level].T:
            orders[after] += orders[level] * np.maximum(hits[level], _TRACE)
    return orders[:-1] * solution.stock.chance_in_order(hands.counts)[:, None]


def usual_row(two_card_row: str, *, may_double: bool) -> str:
    """How a longer hand reads a two-card row."""
    cells = two_card_row.split()
    return " ".join(cell if may_double and cell[0] == "D" else cell[-1].upper() for cell in cells)


def rows_by_cards(solution: Solution, chart: Chart) -> dict[str, Chart]:
    """By number of cards, from "3": the totals that are not played as the two-card row reads.

    Only a premium for length, or a double that differs, earns a row. A cell that no possible hand
    fills, such as 2-2-2-2 against one deck's fifth 2, has the two-card row's play.
    """
    premium, most_doubled = solution.rules.premium_for_length, most_cards_doubled(solution.rules)
    longest = premium.size - 1 if premium and premium.size else most_doubled
    if longest == 2:
        return {}
    weights = _chances_of_holding(solution)
    by_cards: dict[str, Chart] = {}
    for size in CHARTED_SIZES[: longest - 2]:
        for kind, totals in _TOTALS.items():
            for total in totals:
                usual = usual_row(chart[kind][str(total)], may_double=size <= most_doubled)
                best = _best_plays(solution, weights, size, kind, total)
                row = " ".join(
                    play if play and (premium or "D" in play + cell) else cell
                    for play, cell in zip(best, usual.split(), strict=True)
                )
                if row != usual:
                    by_cards.setdefault(str(size), {}).setdefault(kind, {})[str(total)] = row
    return by_cards


def _best_plays(solution: Solution, weights: Floats, size: int, kind: str, total: int) -> list[str]:
    """A row's cells, of which those that no hand fills are empty."""
    hands, play = all_hands(), solution.plays[Role.ORIGINAL]
    is_alike = (hands.size == size) & (hands.best == total) & (hands.is_soft == (kind == "soft"))
    held = np.flatnonzero(is_alike & np.isfinite(play.hit[:, 0]))
    is_possible = (weights[held] * solution.outlook.live[held]).sum(axis=0) > 0
    actions = {Action.STAND: play.stand, Action.HIT: play.hit, Action.DOUBLE: play.double}
    values = {
        action: (weights[held] * value[held]).sum(axis=0)
        for action, value in actions.items()
        if np.isfinite(value[held]).all()
    }
    cells = zip(UP_CARDS, _row(values).split(), strict=True)
    return [cell if is_possible[up] else "" for up, cell in cells]
